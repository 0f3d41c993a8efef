// What a tap or a key on the map does.
import { table } from "../../table/session.js";
import { squareOffers } from "../dock/offers.js";
import { shownFrame } from "../hand.js";
import { bearing, change, creatureOf, NOTHING_CHOSEN, play, say, view } from "../view.js";
import { aimAt, aiming, confirmAim, stopAiming } from "./aiming.js";
import { draw, isPainting, isPlacing } from "./brush.js";
import { doorAt } from "./doors.js";
import { homeOf } from "./following.js";
import { describeLight } from "./light.js";
import { creatureAt } from "./placement.js";

const TERRAINS = {
  "#": "wall",
  ".": "floor",
  "~": "difficult",
  o: "half",
  O: "three-quarters",
  "+": "door",
  "/": "open_door",
  " ": "unseen",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const middleOf = (square) => square.map((place) => place + 0.5);

export function describeCursor({ map }) {
  const { square, point } = view;
  const [creature, feet, door] = [creatureOf(view.selected), map.steps[square], doorAt(square, point, map)];
  const ground = door?.wasAimedAt ? (door.open ? "/" : "+") : map.rows[square[1]][square[0]];
  const parts = [String(square), say(`terrain_${TERRAINS[ground]}`), creature && [creature.name, ...bearing(creature)]];
  const zones = map.zones.filter(({ squares }) => squares.includes(String(square))).map(({ name }) => name);
  return [...parts.flat(), !creature && describeLight(map, square), ...zones, feet && `${feet}ft`]
    .filter(Boolean)
    .join(" · ");
}

function pointAt(point) {
  const selected = view.tool ? view.selected : (creatureAt(point, shownFrame().board.creatures)?.id ?? null);
  change({ square: point.map(Math.floor), point, selected });
}

/** Does what the big button offers for the square, but never spends the action or aims at the living. */
function confirm() {
  const frame = shownFrame();
  const [offer] = frame.prompt || table.viewingAs ? [] : squareOffers(frame);
  const isFree =
    offer && !["sneak_here", "sneak_unseen", "dash"].includes(offer.kind) && !(creatureOf(view.selected)?.hp > 0);
  return isFree ? play(offer) : change(NOTHING_CHOSEN);
}

async function place(square) {
  await table.sendAnyTime(`place ${view.tool === "party" ? "all" : table.handle(view.selected)} ${square}`);
  change({ tool: null, square: null, point: null });
}

/** A player cannot undo, so the first tap only points, and the second acts. */
export function tap(point) {
  const { creatures, map } = shownFrame().board;
  const square = point.map(Math.floor);
  if (isPlacing()) return place(square);
  const isOnDoor = (at) => Boolean(doorAt(square, at, map)?.wasAimedAt);
  const isAgain =
    String(square) === String(view.square) &&
    (creatureAt(point, creatures)?.id ?? null) === view.selected &&
    isOnDoor(point) === isOnDoor(view.point);
  return isAgain ? confirm() : pointAt(point);
}

function aimByKey({ key, repeat }, camera, board) {
  if (key === "Escape") return stopAiming();
  if (!ARROWS[key]) return !repeat && confirmAim();
  const from = aiming.square ?? creatureOf(aiming.facts?.user)?.at ?? homeOf(board);
  const square = from.map((place, axis) => place + ARROWS[key][axis]);
  if (board.map.rows[square[1]]?.[square[0]]) aimAt(square);
  camera.bringIntoView(square, 2);
}

/** Gives the map's key handler. Enter is a tap, which `onTap` carries out. */
export const keysFor = (camera, onTap) => (event) => {
  const { board } = shownFrame();
  const [from, step] = [view.square ?? homeOf(board), ARROWS[event.key]];
  if (!step && !["Enter", " ", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (aiming) return aimByKey(event, camera, board);
  if (step) {
    const square = from.map((place, axis) => place + step[axis]);
    if (board.map.rows[square[1]]?.[square[0]]) pointAt(middleOf(square));
    return camera.bringIntoView(square, 1);
  }
  if (event.key === "Escape") return change({ ...NOTHING_CHOSEN, tool: null });
  if (event.repeat) return;
  return isPainting() ? draw([from]) : onTap(view.point ?? middleOf(from));
};
