// The GM's brush.
import { table } from "../../table/session.js";
import { useRef } from "../../ui/html.js";
import { useUpdate } from "../../ui/redraw.js";
import { view } from "../view.js";

export const LIGHT_BRUSHES = ["dark", "dim", "bright", "torch", "clear"];
const SQUARES_A_LINE = 100;
const DOUBLE_CLICK_MS = 500;

export const isPlacing = () => ["place", "party"].includes(view.tool);
export const isPainting = () => Boolean(view.tool) && !isPlacing();
export const isPaintingLight = () => LIGHT_BRUSHES.includes(view.tool);

export async function draw(stroke) {
  const { tool } = view;
  const command = isPaintingLight() ? "light" : "draw";
  const squares = tool === "torch" ? stroke.slice(-1) : stroke; // a slip of the finger must not hang a row of them
  for (let first = 0; first < squares.length; first += SQUARES_A_LINE) {
    await table.sendAnyTime(`${command} ${squares.slice(first, first + SQUARES_A_LINE).join(" ")} ${tool}`);
  }
}

/** Lists the squares from one to another, since a quick drag skips some, which would leave gaps in a wall. */
function between(from, to) {
  const count = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  const partWay = (share) => from.map((start, axis) => Math.round(start + (to[axis] - start) * share));
  return Array.from({ length: count }, (_, n) => partWay((n + 1) / count));
}

/** Gives the brush. Its `wet` squares are those of the stroke in hand and of any that the server has yet to draw. */
export function useBrush() {
  const update = useUpdate();
  const { current: state } = useRef({ stroke: [], sent: new Set(), last: null });

  function lift() {
    const squares = [...new Set(state.stroke.map(String))];
    state.stroke = [];
    update();
    return squares;
  }

  function paint(point) {
    if (!point) return;
    const square = point.map(Math.floor);
    state.stroke.push(...between(state.stroke.at(-1) ?? square, square));
    update();
  }

  async function finish() {
    const [squares, before] = [lift(), state.last];
    state.last = { shape: String([view.tool, squares]), at: Date.now() };
    // A double click is two strokes over the same square.
    if (before?.shape === state.last.shape && state.last.at - before.at < DOUBLE_CLICK_MS) return;
    state.sent.add(squares);
    await draw(squares).finally(() => state.sent.delete(squares) && update());
  }

  const wet = new Set([...state.stroke.map(String), ...[...state.sent].flat()]);
  return { paint, finish, cancel: lift, wet: [...wet] };
}
