// Panning and zooming the map, and telling a tap from a drag.
import { svg } from "../dom.js";

const [SMALLEST, USUAL, LARGEST] = [5, innerWidth < 600 ? 31 : 40, 80]; // pixels a square
const DRAG = 7; // pixels
const camera = { x: 0, y: 0, zoom: USUAL, width: 1, height: 1 };
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// These outlive each drawing of the board, so that a frame does not end a drag.
export const world = svg("g");
export const screen = svg("svg", { class: "r-picture", "aria-hidden": true }, svg("svg", { x: "50%", y: "50%", overflow: "visible" }, world));

function aim(x = camera.x, y = camera.y) {
  const box = screen.getBoundingClientRect();
  if (!box.width) return;
  // Stop a square beyond the map's edge; a map smaller than the screen stays in its middle.
  const within = (value, side, pixels) => {
    const half = Math.min(pixels / camera.zoom / 2 - 1, side / 2);
    return clamp(value, half, side - half);
  };
  [camera.x, camera.y] = [within(x, camera.width, box.width), within(y, camera.height, box.height)];
  world.setAttribute("transform", `scale(${camera.zoom}) translate(${-camera.x} ${-camera.y})`);
}

export function setBounds(width, height) {
  Object.assign(camera, { width, height });
  aim();
}

export const centreOn = ([x, y]) => aim(x + 0.5, y + 0.5);

export function zoomBy(factor) {
  camera.zoom = clamp(camera.zoom * factor, SMALLEST, LARGEST);
  aim();
}

/** Pan no more than it takes to show a square with `margin` squares around it. */
export function bringIntoView([x, y], margin) {
  const box = screen.getBoundingClientRect();
  const [across, down] = [box.width, box.height].map((pixels) => Math.max(pixels / camera.zoom / 2 - margin - 0.5, 0));
  aim(clamp(camera.x, x + 0.5 - across, x + 0.5 + across), clamp(camera.y, y + 0.5 - down, y + 0.5 + down));
}

function squareAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(world.getScreenCTM().inverse());
  return x >= 0 && y >= 0 && x < camera.width && y < camera.height ? [Math.floor(x), Math.floor(y)] : null;
}

/** While `isPainting()`, one pointer calls `paint(square)` and then `finish(keep)`. Two always pan and zoom. */
export function listen({ tap, isPainting, paint, finish }) {
  const pointers = new Map();
  let gesture, start;
  const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

  screen.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, (start = event));
    if (gesture === "paint") finish(false);
    gesture = pointers.size > 1 || event.button ? "pan" : isPainting() ? "paint" : "tap";
    if (gesture === "paint") paint(squareAt(event));
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (gesture === "tap" && apart(event, start) < DRAG)) return;
    pointers.set(event.pointerId, event);
    if (gesture === "paint") return paint(squareAt(event));
    gesture = "pan";
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) zoomBy(apart(event, other) / (apart(last, other) || 1));
    const scale = camera.zoom * pointers.size;
    aim(camera.x - (event.clientX - last.clientX) / scale, camera.y - (event.clientY - last.clientY) / scale);
  });
  const release = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    const [ended, lifted] = [gesture, event.type === "pointerup"];
    gesture = null;
    if (ended === "paint") finish(lifted);
    else if (ended === "tap" && lifted && squareAt(event)) tap(squareAt(event));
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  const onWheel = (event) => {
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  };
  screen.addEventListener("wheel", onWheel, { passive: false });
  new ResizeObserver(() => aim()).observe(screen);
}
