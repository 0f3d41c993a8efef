// The map: choosing squares and tokens by pointer or keyboard, and the GM's brush.
import { h, redraw, svg } from "../dom.js";
import { table } from "../table/session.js";
import { bringIntoView, centreOn, listen, screen, setBounds, world, zoomBy } from "./camera.js";
import { drawPicture } from "./picture.js";
import { TERRAINS, drawTerrain, drawToken, squaresPath } from "./terrain.js";
import { bearing, change, creatureOf, play, say, view } from "./view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SQUARES_A_LINE = 100;
const stroke = new Set();
const wet = svg("path", { class: "wet" });
// Outside the board, since a live region that is replaced is not read out.
const announcer = document.body.appendChild(h("p", { class: "unseen", "aria-live": "polite" }));
let brushAt, followed, lastShape;

const isPainting = () => Boolean(view.tool) && view.tool !== "place";
const focusOf = (board) => creatureOf(board.viewpoint).at ?? [0, 0];

function standingAt([x, y]) {
  const holds = ({ at, size }) => at && x >= at[0] && x < at[0] + size && y >= at[1] && y < at[1] + size;
  return table.frame.board.creatures.find((creature) => !creature.dead && holds(creature));
}

function describeSquare([x, y]) {
  const { rows, steps } = table.frame.board.map;
  const [creature, feet] = [standingAt([x, y]), steps[[x, y]]];
  const ground = say(`terrain_${TERRAINS[rows[y]?.[x] ?? " "]}`);
  return [`${x},${y}`, ground, creature && [creature.name, ...bearing(creature)], feet && `${feet}ft`].flat().filter(Boolean).join(" · ");
}

function point(square) {
  announcer.textContent = describeSquare(square);
  change({ square, selected: view.tool ? view.selected : (standingAt(square)?.id ?? null) });
}

/** A player cannot undo, so the first tap only points, and the second moves. */
async function choose(square) {
  const { steps, move } = table.frame.board.map;
  const again = String(square) === String(view.square);
  if (view.tool === "place") {
    if (await table.send(`place ${table.handle(view.selected)} ${square}`, null)) change({ tool: null, square: null });
  } else if (again && steps[square] <= move && !table.frame.prompt && !table.viewingAs) play({ line: `move ${square}` });
  else if (again) change({ square: null, selected: null });
  else point(square);
}

function paint(square) {
  if (!square) return;
  // A quick drag skips squares, which would leave gaps in a wall.
  const from = brushAt ?? square;
  const count = Math.max(Math.abs(square[0] - from[0]), Math.abs(square[1] - from[1]), 1);
  for (let n = 1; n <= count; n++) stroke.add(String(from.map((start, axis) => Math.round(start + ((square[axis] - start) * n) / count))));
  brushAt = square;
  wet.setAttribute("d", squaresPath([...stroke]));
}

async function finish(keep) {
  const [squares, terrain] = [keep ? [...stroke] : [], view.tool];
  stroke.clear();
  brushAt = null;
  while (squares.length && (await table.send(`draw ${squares.splice(0, SQUARES_A_LINE).join(" ")} ${terrain}`, null)));
  wet.setAttribute("d", squaresPath([...stroke]));
}

function onkeydown(event) {
  const { board } = table.frame;
  const from = view.square ?? focusOf(board);
  const step = ARROWS[event.key];
  if (step) {
    const square = [from[0] + step[0], from[1] + step[1]];
    if (board.map.rows[square[1]]?.[square[0]]) point(square);
    bringIntoView(square, 1);
  } else if (event.key === "Enter" || event.key === " ") {
    if (isPainting()) table.send(`draw ${from} ${view.tool}`, null);
    else choose(from);
  } else if (event.key === "Escape") change({ square: null, selected: null, tool: null });
  else return;
  event.preventDefault();
}

listen({ tap: choose, isPainting, paint, finish });

/** The camera goes after whoever has the turn, or else the viewpoint, and is otherwise left where the user put it. */
function follow(board) {
  const { rows } = board.map;
  const [shape, chosen] = [`${rows[0].length}x${rows.length}`, creatureOf(view.selected)?.at];
  const action = creatureOf(board.turn?.who)?.at ?? focusOf(board);
  const subject = `${board.viewpoint}/${action}/${board.turn?.who}`;
  setBounds(rows[0].length, rows.length);
  if (shape !== lastShape) centreOn(focusOf(board));
  else if (subject !== followed?.subject) bringIntoView(action, 4);
  else if (chosen && view.selected !== followed.selected) bringIntoView(chosen, 0);
  [lastShape, followed] = [shape, { subject, selected: view.selected }];
}

function drawReach({ turn }) {
  const actor = turn?.mine && creatureOf(turn.who);
  if (!actor?.at || view.tool) return null;
  const out = turn.reach / 5;
  return svg("rect", { class: "melee", x: actor.at[0] - out, y: actor.at[1] - out, width: actor.size + 2 * out, height: actor.size + 2 * out, rx: 0.3 });
}

function hintFor(canMove) {
  if (view.tool === "place") return say("hint_place", { name: creatureOf(view.selected).name });
  if (view.tool) return say(view.tool === "erase" ? "hint_erase" : "hint_draw");
  return view.square ? describeSquare(view.square) : canMove && say("hint_move");
}

export function drawMap({ board, actions, prompt }) {
  const actor = creatureOf(board.turn?.who);
  const canStrike = ({ id, hero }) => hero !== actor?.hero && actions.some(({ words }) => ["use", "attack"].includes(words[0]) && words.at(-1) === id);
  const tokens = board.creatures.filter(({ at }) => at).sort((one, other) => other.dead - one.dead);
  const cursor = view.square && svg("rect", { class: "cursor", x: view.square[0], y: view.square[1], width: 1, height: 1, rx: 0.1 });
  redraw(world, drawTerrain(board.map, drawPicture(board.map)), drawReach(board), tokens.map((one) => drawToken(one, { acting: one === actor, targetable: canStrike(one) })), wet, cursor);
  queueMicrotask(() => follow(board));
  const control = (key, sign, onclick) => h("button", { "aria-label": say(key), title: say(key), "data-key": key, onclick }, sign);
  const hint = hintFor(!prompt && Object.keys(board.map.steps).length > 0);
  return h(
    "div",
    { class: ["r-map", board.map.picture && "pictured", view.tool && "editing"] },
    h("div", { class: "r-screen", tabindex: 0, role: "application", "aria-label": say("map_keys"), "data-key": "map", onkeydown }, screen),
    hint && h("p", { class: "r-hint" }, hint),
    h("div", { class: "r-zoom" }, control("zoom_in", "+", () => zoomBy(1.3)), control("zoom_out", "−", () => zoomBy(1 / 1.3)), control("centre", "◎", () => centreOn(focusOf(board)))),
  );
}
