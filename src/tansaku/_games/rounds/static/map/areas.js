// Areas on the map: those that last, and the one that is being aimed.
import { classes, html } from "../../ui/html.js";
import { creatureOf, sizeOf } from "../view.js";
import { aiming } from "./aiming.js";
import { filled, lines, outline, squareOf } from "./shapes.js";

/** Gives where an area's name goes: over the middle of its widest upper row, where it hides no token's face. */
function labelPoint(squares) {
  const rows = [...Map.groupBy(squares.map(squareOf), ([, y]) => y)].sort(([one], [other]) => one - other);
  const widest = Math.max(...rows.map(([, row]) => row.length));
  const [y, row] = rows.find(([, { length }]) => length >= Math.min(widest, 3));
  const xs = row.map(([x]) => x);
  return [(Math.min(...xs) + Math.max(...xs) + 1) / 2, y];
}

export const Zones = ({ zones }) =>
  zones.map(
    ({ squares, hostile, difficult, dark }) => html`
      <g class=${classes("zone", hostile && "hostile", dark && "black")}>
        <path class="inside" d=${filled(squares)} />
        ${difficult && html`<path d=${filled(squares)} fill="url(#r-rough)" />`}
        <path class="rim" d=${outline(squares)} />
      </g>`,
  );

/** Names the areas. Of two names that would lie on each other, the later moves down. */
export function ZoneNames({ zones }) {
  const points = [];
  return zones.map(({ name, squares }) => {
    const point = labelPoint(squares);
    while (points.some(([x, y]) => Math.abs(x - point[0]) < 3 && y === point[1])) point[1] += 0.5;
    points.push(point);
    return html`<text class="zone-name" y="12" transform="translate(${point}) scale(0.01)">${name}</text>`;
  });
}

/** Gives those sides of the square of ground within some feet of a creature that lie on the map. */
function rangeLine({ at, size }, feet, map) {
  const [width, height] = sizeOf(map);
  const [left, top] = at.map((place) => Math.max(place - feet / 5, 0));
  const [right, bottom] = [width, height].map((most, axis) => Math.min(at[axis] + size + feet / 5, most));
  const upright = [left, right].filter((x) => x > 0 && x < width).map((x) => [x, top, x, bottom]);
  const level = [top, bottom].filter((y) => y > 0 && y < height).map((y) => [left, y, right, y]);
  return lines([...upright, ...level]);
}

/** Draws how far the power can be aimed, and the squares that it would cover. */
export function AimedArea({ map }) {
  const { facts, isRefused } = aiming;
  if (!facts) return null;
  const [user, squares] = [creatureOf(facts.user), isRefused ? [] : facts.squares];
  return html`
    ${user?.at && facts.range > 0 && html`<path class="range" d=${rangeLine(user, facts.range, map)} />`}
    <g class=${classes("aimed", facts.hostile && "hostile")} data-squares=${squares.length}>
      <path class="inside" d=${filled(squares)} />
      <path class="rim" d=${outline(squares)} />
    </g>`;
}

/** Marks the square under the finger at once, while its area is still being asked for. */
export function Crosshair() {
  const { square, isRefused } = aiming;
  const shape = "M0 0m.5 -.12v.34m0 .56v.34M-.12 .5h.34m.56 0h.34M.1 .5a.4 .4 0 1 0 .8 0a.4 .4 0 1 0 -.8 0";
  return (
    square &&
    html`<path class=${classes("crosshair", isRefused && "refused")} d=${shape} transform="translate(${square})" />`
  );
}
