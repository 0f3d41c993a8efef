// The levels of spells, and the slots of one level as pips.
import { classes, html } from "../ui/html.js";
import { say } from "./view.js";

const MOST_PIPS = 6;

export const SPELL_LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

export const levelName = (level) => (level > 0 ? say("level_short", { level }) : say("group_0"));

export function Slots({ level, left, most, bare }) {
  const pips = Array.from({ length: most }, (_, place) => html`<i class=${classes(place < left && "left")} />`);
  const label = say("slots_left", { level, left, most });
  return html`
    <span class="r-pips" role="img" aria-label=${label} title=${label}>
      ${!bare && html`<b>${level}</b>`}${most > MOST_PIPS ? `×${left}` : pips}
    </span>`;
}
