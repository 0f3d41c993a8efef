// A card for each creature that the seat knows of.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { Meter } from "../ui/figures.js";
import { classes, html, useLayoutEffect, useRef } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Badge } from "./badge.js";
import { AsideStatus } from "./dock/asides.js";
import { withSkills } from "./dock/chase.js";
import { FlameChip } from "./flame.js";
import { asideOf } from "./hand.js";
import { Slots } from "./slots.js";
import { bearing, creatureOf, isGm, say, toggleSelected, view } from "./view.js";

/** For the GM: the characters whom a monster has discovered. */
function Awareness({ of: { id, hero, here, hp } }) {
  if (hero || !here || !hp || !isGm()) return null;
  const found = table.frame.state.creatures[id].discovered;
  if (found.length === 0) return html`<span>${say("unaware")}</span>`;
  const badges = found.map((who) => html`<${Badge} key=${who} of=${creatureOf(who)} named />`);
  return html`<span class="r-aware tone-danger">${say("aware")}${badges}</span>`;
}

const Effect = ({ of: { name, ends, condition } }) => html`
  <span class=${classes("chip", condition ? "tone-warning" : "r-effect")} title=${ends || null}>${name}${ends && html`<small class="r-ends"> ${ends}</small>`}</span>`;

const sum = (pools, place) => pools.reduce((total, pool) => total + pool[place], 0);

function Facts({ of: creature }) {
  const {
    stealth,
    sneaking,
    notes,
    effects,
    concentration,
    readied,
    speed,
    slots,
    legendary,
    flame,
    hit_dice: hitDice,
  } = creature;
  const [aside, chasers] = [asideOf(creature.id), Object.entries(creature.chasers)];
  return html`
    <p class="r-facts">
      ${aside && html`<${AsideStatus} of=${aside} />`}
      ${flame && html`<${FlameChip} of=${flame} />`}
      ${notes.map((note) => html`<span class="chip tone-warning">${note}</span>`)}
      ${chasers.length > 0 && html`<span class="chip r-focus">${say("chased_by", { names: withSkills(chasers) })}</span>`}
      ${effects.map((effect) => effect.condition && html`<${Effect} of=${effect} />`)}
      ${concentration && html`<span class="chip r-focus">${say("concentrating", { name: concentration })}</span>`}
      ${readied !== null && html`<span class="chip r-focus">${say("readied", { trigger: readied })}</span>`}
      ${effects.map((effect) => !effect.condition && html`<${Effect} of=${effect} />`)}
      ${speed !== null && html`<span class="tone-heading">${say("feet", { feet: speed })}</span>`}
      ${slots.length > 0 && html`<span class="r-slots">${slots.map(([level, left, most]) => html`<${Slots} ...${{ level, left, most }} />`)}</span>`}
      ${legendary && html`<span>${say("legendary_left", { left: legendary[0], most: legendary[1] })}</span>`}
      <${Awareness} of=${creature} />
      ${stealth !== null && html`<span class=${classes(sneaking && "tone-heading")}>${say("stealth", { value: stealth })}</span>`}
      ${hitDice && html`<span title=${say("hit_dice")}>HD ${sum(hitDice, 0)}/${sum(hitDice, 1)}</span>`}
      ${bearing(creature).map((text) => html`<span>${text}</span>`)}
    </p>`;
}

function Card({ creature, acting }) {
  const { id, name, hero, ac, ac_shift: shift, stance } = creature;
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
      <span class=${classes("r-ac", shift > 0 && "raised", shift < 0 && "lowered")} role="img" aria-label="AC ${ac}" title="AC"><small>AC</small>${ac}</span>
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
