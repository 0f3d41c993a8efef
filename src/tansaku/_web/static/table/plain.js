// The table of a game with no board of its own: who is playing, the game's panel, and a button for each legal move.
import { Button } from "../ui/button.js";
import { classes, html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";
import { Face, portraitOf } from "./portraits.js";
import { Reply } from "./reply.js";
import { table } from "./session.js";

export { Prompt } from "./prompt.js";

const say = (key, values) => t(`ui_plain.${key}`, values);

export function Board({ frame: { board, characters, seat, delegated } }) {
  const { blocks = [], actor } = board;
  const character = (name) => html`
    <li aria-current=${name === actor ? "step" : null}>
      ${portraitOf(name) && html`<${Face} name=${name} />`}
      <b>${name}</b>
      ${name === seat.character && html`<span class="chip">${say("you")}</span>`}
      ${delegated.includes(name) && html`<span class="chip">${say("delegated")}</span>`}
    </li>`;
  return html`
    <div class="plain-board stack">
      <${List} class="plain-characters" aria-label=${say("characters")} items=${characters} keyOf=${String}>${character}<//>
      ${blocks.length > 0 && html`<section class="plain-panel card stack"><${Reply} parts=${blocks} /></section>`}
    </div>`;
}

/** Several moves may share a label, so it is followed by any of the move's arguments that it does not name. */
function MoveButton({ move, moves }) {
  const detail = move.words.slice(1).filter((word) => !move.label.includes(word));
  return html`
    <${Button} class=${classes("option", move === moves[0] && "primary")} data-key=${move.line} onClick=${() => table.send(move)}>
      <span>${move.label}</span>
      ${detail.length > 0 && html`<small>${detail.join(" ")}</small>`}
    <//>`;
}

export function Dock({ frame: { board, seat, actions } }) {
  const { actor } = board;
  if (actions.length === 0) {
    return html`<p class="quiet waiting" role="status">${actor ? say("waiting_for", { name: actor }) : say("no_moves")}</p>`;
  }
  const whose = actor === seat.character ? say("your_turn") : say("turn_of", { name: actor });
  return html`
    <section class="prompt stack">
      ${actor && html`<h2><span role="status">${whose}</span></h2>`}
      <div class="options plain-moves" role="group" aria-label=${say("moves")}>
        ${actions.map((move) => html`<${MoveButton} key=${move.line} move=${move} moves=${actions} />`)}
      </div>
    </section>`;
}
