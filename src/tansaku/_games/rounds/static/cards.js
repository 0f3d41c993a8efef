// A card for each creature that the seat knows of.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { Meter } from "../ui/figures.js";
import { classes, html, useLayoutEffect, useRef } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Badge } from "./badge.js";
import { bearing, creatureOf, isGm, say, toggleSelected, view } from "./view.js";

/** For the GM: the characters whom a monster has discovered. */
function Awareness({ of: { id, hero, here, hp } }) {
  if (hero || !here || !hp || !isGm()) return null;
  const found = table.frame.state.creatures[id].discovered;
  if (found.length === 0) return html`<span>${say("unaware")}</span>`;
  const badges = found.map((who) => html`<${Badge} key=${who} of=${creatureOf(who)} named />`);
  return html`<span class="r-aware tone-danger">${say("aware")}${badges}</span>`;
}

function Facts({ of: creature }) {
  const { stealth, sneaking, notes, hit_dice: hitDice } = creature;
  return html`
    <p class="r-facts">
      ${notes.map((note) => html`<span class="chip tone-warning">${note}</span>`)}
      <${Awareness} of=${creature} />
      ${stealth !== null && html`<span class=${classes(sneaking && "tone-heading")}>${say("stealth", { value: stealth })}</span>`}
      ${hitDice && html`<span title=${say("hit_dice")}>HD ${hitDice[0]}/${hitDice[1]}</span>`}
      ${bearing(creature).map((text) => html`<span>${text}</span>`)}
    </p>`;
}

function Card({ creature, acting }) {
  const { id, name, hero, ac, stance } = creature;
  const [card, chosen] = [useRef(), view.selected === id];
  useLayoutEffect(
    () => void (chosen && card.current.scrollIntoView({ block: "nearest", inline: "nearest" })),
    [chosen],
  );
  const isOut = creature.dead || !creature.here;
  const kind = classes("r-card", !hero && "foe", creature.secret && "hidden", isOut && "out", acting && "acting");
  return html`
    <li ref=${card} class=${kind} data-card=${id}>
      <${Button} aria-pressed=${chosen} onClick=${() => toggleSelected(id)}>
        <${Badge} of=${creature} />
        <b>${name}</b>
      <//>
      <span class="r-ac" role="img" aria-label="AC ${ac}" title="AC"><small>AC</small>${ac}</span>
      <${Meter} label="HP" now=${creature.hp} most=${creature.max_hp} />
      <${Facts} of=${creature} />
      ${stance && html`<p class="r-stance">${stance}</p>`}
    </li>`;
}

/** One's own character comes first, then the enemies, the rest of the party, beaten enemies, and the dead. */
const rankOf = ({ id, hero, hp, dead }) => (id === table.frame.seat.character ? 0 : dead ? 4 : hero ? 2 : hp ? 1 : 3);

export function Cards({ board: { creatures, turn } }) {
  const ordered = creatures.toSorted((one, other) => rankOf(one) - rankOf(other));
  return html`
    <${List} class="r-cards" aria-label=${say("creatures")} items=${ordered} keyOf=${({ id }) => id}>
      ${(creature) => html`<${Card} creature=${creature} acting=${creature.id === turn?.who} />`}
    <//>`;
}
