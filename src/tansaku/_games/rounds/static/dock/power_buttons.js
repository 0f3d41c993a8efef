// The dock's ways into the picker: for one's own spells and features, and for acting in another's turn.
import { Button } from "../../ui/button.js";
import { html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { openPicker } from "../powers/picker.js";
import { openSheet } from "../sheet/sheet.js";
import { creatureOf, runs, say } from "../view.js";

/** Gives the creature whose powers the dock offers: the one that this seat is moving, or else its own. */
export const userOf = ({ board: { turn }, seat }) => creatureOf(turn?.mine ? turn.who : seat.character);

export function PickerButton({ of: creature, named }) {
  const { has, slots, concentration } = creature;
  if (!has.includes("spells") && !has.includes("features") && !concentration) return null;
  return html`
    <${Button} class="r-action r-book" data-picker=${creature.id} onClick=${() => openPicker(creature)}>
      ${named && html`<${Badge} of=${creature} named />`}
      ${say(has.includes("spells") ? "spells" : "features")}…
      ${slots.length > 0 && html`<small>${slots.map(([, left]) => left).join("·")}</small>`}
    <//>`;
}

export const PotionsButton = ({ of: creature }) =>
  creature.has.includes("potions") &&
  html`<${Button} class="r-action helpful" onClick=${() => openSheet(creature, "belongings")}>${say("potions")}…<//>`;

/** Gives what a creature could do in another's turn, in a word. */
function interruptionOf({ readied, legendary, has }) {
  if (readied !== null) return say("set_off");
  if (legendary?.[0] > 0) return say("legendary_left", { left: legendary[0], most: legendary[1] });
  return has.includes("reactions") && say("reaction");
}

export function Interruptions({ board: { creatures, turn, in_round: inRound } }) {
  const button = (creature) => html`
    <${Button} key=${creature.id} class="r-action r-interrupt" title=${creature.readied} onClick=${() => openPicker(creature, { usableOnly: true })}>
      <${Badge} of=${creature} named />${interruptionOf(creature)}…
    <//>`;
  const mayAct = (one) => one.id !== turn?.who && one.here && one.hp > 0 && runs(one) && interruptionOf(one);
  return inRound && creatures.filter(mayAct).map(button);
}
