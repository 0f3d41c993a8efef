// A card for each creature that the seat knows of.
import { h, meter } from "../dom.js";
import { table } from "../table/session.js";
import { badge, bearing, creatureOf, isGm, keepScroll, say, toggleSelected, view } from "./view.js";

/** For the GM: the characters whom a monster has discovered. */
function drawAwareness({ id, hero, here, hp }) {
  if (hero || !here || !hp || !isGm()) return null;
  const found = table.frame.state.creatures[id].discovered;
  return h("span", { class: found.length > 0 && "tone-danger" }, found.length > 0 ? say("aware", { marks: found.map((who) => creatureOf(who).mark).join(" ") }) : say("unaware"));
}

function drawCard(creature, turn) {
  const { id, name, hero, stealth, stance, notes, hit_dice: hitDice } = creature;
  const facts = [
    stealth !== null && h("span", { class: creature.sneaking && "tone-heading" }, say("stealth", { value: stealth })),
    hitDice && h("span", { title: say("hit_dice") }, `HD ${hitDice[0]}/${hitDice[1]}`),
    bearing(creature).map((text) => h("span", null, text)),
    drawAwareness(creature),
  ];
  return h(
    "li",
    { class: ["r-card", !hero && "foe", creature.secret && "hidden", (creature.dead || !creature.here) && "out", turn?.who === id && "acting"], "data-card": id },
    h(
      "button",
      { "aria-pressed": view.selected === id, "data-key": `card/${id}`, onclick: () => toggleSelected(id) },
      badge(creature),
      h("b", null, name, isGm() && !hero && !name.includes(id) && h("small", { class: "quiet" }, ` ${id}`)),
    ),
    h("span", { class: "r-ac", role: "img", "aria-label": `AC ${creature.ac}`, title: "AC" }, h("small", null, "AC"), creature.ac),
    meter("HP", creature.hp, creature.max_hp),
    h("p", { class: "r-facts" }, facts, notes.map((note) => h("span", { class: "chip tone-warning" }, note))),
    stance && h("p", { class: "r-stance" }, stance),
  );
}

/** One's own character, then the enemies, the rest of the party, and the dead. */
const rankOf = ({ id, hero, dead }) => (id === table.frame.seat.character ? 0 : dead ? 3 : hero ? 2 : 1);

export function drawCards({ creatures, turn }) {
  const ordered = creatures.toSorted((one, other) => rankOf(one) - rankOf(other));
  const list = h("ul", { class: "r-cards", "aria-label": say("creatures") }, ordered.map((creature) => drawCard(creature, turn)));
  return keepScroll("cards", list);
}
