// Which door a tap means, and how to come to it. A door is a whole square, or on an imported map a line.
import { holds } from "./placement.js";
import { squareOf } from "./shapes.js";

// In squares. A tap this near a line is aimed at it.
const ON_THE_LINE = 0.3;

const isDoorSquare = ([x, y], { rows }) => ["+", "/"].includes(rows[y]?.[x]);
const nearest = (items, distanceOf) => items.toSorted((one, other) => distanceOf(one) - distanceOf(other))[0];

function distanceToLine([x, y], [x1, y1, x2, y2]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.min(Math.max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(x - x1 - along * dx, y - y1 - along * dy);
}

/** Gives the door at or beside a tapped point, or null. `isBeside({at, size})` tests whether a body can work it. */
export function doorAt(square, point, map) {
  if (isDoorSquare(square, map)) {
    const isBeside = ({ at, size }) => holds({ at: [at[0] - 1, at[1] - 1], size: size + 2 }, square);
    return { square, isBeside, open: map.rows[square[1]][square[0]] === "/", wasAimedAt: true };
  }
  const door = nearest(map.doors, ({ line }) => distanceToLine(point, line));
  const wasAimedAt = door && distanceToLine(point, door.line) <= ON_THE_LINE;
  if (!wasAimedAt && !door?.sides.includes(String(square))) return null;
  return { ...door, wasAimedAt, isBeside: (body) => door.sides.some((side) => holds(body, squareOf(side))) };
}

/** Gives the offer that works a door. One that is a line is listed under the square beyond it. */
export function listedFor(door, offers, map) {
  const doors = offers.filter((offer) => offer.door);
  if (door.square) return doors.find((offer) => offer.door === String(door.square));
  const middleOf = (offer) => squareOf(offer.door).map((place) => place + 0.5);
  const beyondLines = doors.filter((offer) => !isDoorSquare(squareOf(offer.door), map));
  return nearest(beyondLines, (offer) => distanceToLine(middleOf(offer), door.line));
}

/** Gives the square beside a door that a creature can reach soonest in this turn, as `x,y`, if there is one. */
export function stepBeside(door, { size }, { steps, move }) {
  const ends = Object.keys(steps).filter((end) => steps[end] <= move && door.isBeside({ at: squareOf(end), size }));
  // Of those that are as near, the one in front of the door has the best view through it.
  const middle = door.square ?? [0, 1].map((axis) => (door.line[axis] + door.line[axis + 2] - 1) / 2);
  const offset = (end) => Math.hypot(...squareOf(end).map((place, axis) => place - middle[axis]));
  return nearest(ends, (end) => steps[end] + offset(end));
}
