// The light on the map. A player sees it as their character does, and the GM chooses whose view shades it.
import { Select } from "../../ui/fields.js";
import { html, memo } from "../../ui/html.js";
import { FLAME } from "../flame.js";
import { hand } from "../hand.js";
import { change, creatureOf, isGm, say, termsOf, view } from "../view.js";
import { isPaintingLight } from "./brush.js";
import { outline, runs } from "./shapes.js";

const LEVELS = { "*": "bright", ":": "dim", " ": "dark" };

/** Lists the layers that a map has: the true light, the party's view and a monster's. A player's has only `lit`. */
const lensesOf = (map) => ["light", "lit", "watched"].filter((lens) => map[lens]);

function lensOf(map) {
  if (isPaintingLight()) return "light";
  return [view.lens, hand && "watched", "light", "lit"].find((lens) => map[lens]);
}

export function LensSelect({ board: { map, viewpoint } }) {
  const options = lensesOf(map).map((lens) => [lens, say(`lens_${lens}`, creatureOf(viewpoint))]);
  if (options.length < 2 || isPaintingLight()) return null;
  return html`<${Select} name="lens" class="r-lens" aria-label=${say("lens")} options=${options} value=${lensOf(map)} onChange=${(lens) => change({ lens })} />`;
}

/** Words the light on a square, unless there is nothing to say of it. */
export function describeLight(map, [x, y]) {
  if (/[# ]/.test(map.rows[y][x])) return null;
  if (map.light) return termsOf("light_level")[LEVELS[map.light[y][x]]];
  return !isGm() && map.lit[y][x] !== "*" && say(map.lit[y][x] === ":" ? "clarity_dim" : "remembered");
}

/** `unlit` is the class of ground that the layer leaves blank. */
const Shade = memo(({ plan, layer, unlit }) => {
  const rows = plan.replace(/[^\n]/g, (ground, place) => (/[# ]/.test(ground) ? "*" : layer[place])).split("\n");
  const [dim, blank] = [runs(rows, /:+/g), runs(rows, / +/g)];
  return html`
    ${dim && html`<path class="dim" d=${dim} />`}
    ${blank && html`<path class=${unlit} d=${blank} />`}`;
});

/** Outlines the ground that the party sees, which a stalker keeps out of. */
const PartyView = memo(({ plan, lit }) => {
  const seen = (row, y) => [...row.matchAll(/[^ ]/g)].map(({ index }) => `${index},${y}`);
  const ground = lit.replace(/[^\n]/g, (mark, place) => (plan[place] === "#" ? " " : mark));
  return html`<path class="party-view" d=${outline(ground.split("\n").flatMap(seen))} />`;
});

export function Light({ map, plan }) {
  const lens = lensOf(map);
  const unlit = lens === "light" ? "dark" : "remembered";
  return map[lens] && html`<${Shade} plan=${plan} layer=${map[lens].join("\n")} unlit=${unlit} />`;
}

/** What only the GM's map has, above its walls. */
export const LightMarks = ({ map, plan }) => html`
  ${lensOf(map) !== "lit" && html`<${PartyView} plan=${plan} lit=${map.lit.join("\n")} />`}
  ${map.lamps.map(([x, y]) => html`<path class="lamp" d=${FLAME} transform="translate(${x + 0.5} ${y + 0.5}) scale(0.006)" />`)}`;
