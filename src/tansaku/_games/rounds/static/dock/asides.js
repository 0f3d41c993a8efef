// For the GM: the hidden monsters that are played outside the order, and the way back to the table's turn.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { classes, html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { asideOf, hand } from "../hand.js";
import { creatureOf, say, switchTo } from "../view.js";

const isUnplayed = ({ played, held }) => !played && held.length === 0;

export function AsideStatus({ of: aside }) {
  const count = aside.held.length;
  const text = count > 0 ? say("aside_held", { count }) : say(aside.played ? "aside_played" : "aside_unplayed");
  return html`<span class=${classes("chip r-status", isUnplayed(aside) && "unplayed")}>${text}</span>`;
}

function Aside({ aside }) {
  const [creature, isInHand] = [creatureOf(aside.who), aside.who === hand?.who];
  return html`
    <${Button} class="r-action gm" data-aside=${aside.who} aria-pressed=${isInHand} onClick=${() => switchTo(isInHand ? null : aside.who)}>
      <${Badge} of=${creature} />${creature.name}<${AsideStatus} of=${aside} />
    <//>`;
}

function Back({ frame: { board, awaited } }) {
  const actor = creatureOf(board.turn.who);
  return html`
    <${Button} class=${classes("r-action", awaited && "primary")} data-key="back" onClick=${() => switchTo(null)}>
      ←<${Badge} of=${actor} named />${say(awaited ? "aside_awaited" : "aside_back")}
    <//>`;
}

/** Tests whether the round will end with the present turn, and with it the hidden monsters' own. */
function isLastTurn({ order, turn }) {
  const stops = (id) => creatureOf(id)?.here && !creatureOf(id).dead && !(asideOf(id) && creatureOf(id).secret);
  return !order.slice(order.indexOf(turn) + 1).some(stops);
}

export function Asides() {
  const { frame } = table;
  const { asides } = frame.board;
  if (asides.length === 0) return null;
  const isLastChance = asides.some(isUnplayed) && isLastTurn(frame.state);
  return html`
    <div class="r-actions r-asides" role="group" aria-label=${say("asides")}>
      ${hand ? html`<${Back} frame=${frame} />` : html`<b>${say("asides")}</b>`}
      ${isLastChance && html`<small class="tone-warning">${say("aside_last_turn")}</small>`}
      ${asides.map((aside) => html`<${Aside} key=${aside.who} aside=${aside} />`)}
    </div>`;
}

/** Lists what the monster in hand will do when the table's turn ends. */
export function Held() {
  const { who, held } = asideOf(hand.who);
  if (held.length === 0) return null;
  return html`
    <p class="r-secret r-held">
      <span>${say("held_lines", { lines: held.join(" → ") })}</span>
      <${Button} class="small" onClick=${() => table.sendAnyTime(`for ${who} clear`)}>${say("held_clear")}<//>
    </p>`;
}
