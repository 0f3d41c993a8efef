// Telling a tap on the map from a drag, a pinch, a stroke of the GM's brush and the aiming of an area.
import { useRef } from "../../ui/html.js";
import { aimAt, aiming } from "./aiming.js";
import { isPainting } from "./brush.js";

const DRAG_PIXELS = 7;
const AIM_MARGIN = 2; // squares, so that aiming at the screen's edge shows what lies beyond
const WHEEL_ZOOM = 1.1;

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function gestureOfOne() {
  if (aiming) return aiming.facts?.aimed === false ? "pan" : "aim";
  return isPainting() ? "paint" : "tap";
}

/** Gives the picture's event handlers. One pointer taps, pans, paints or aims, and two always pan and zoom. */
export function useGestures(camera, brush, onTap) {
  const { current: state } = useRef({ pointers: new Map(), gesture: null });
  const { pointers } = state;

  function aim(event) {
    const point = camera.pointAt(event);
    if (point) aimAt(point.map(Math.floor));
  }

  function onPointerDown(event) {
    pointers.set(event.pointerId, event);
    camera.letGo();
    event.currentTarget.setPointerCapture(event.pointerId);
    if (state.gesture === "paint") brush.cancel();
    state.gesture = pointers.size > 1 || event.button ? "pan" : gestureOfOne();
    if (state.gesture === "paint") brush.paint(camera.pointAt(event));
  }

  function onPointerMove(event) {
    const last = pointers.get(event.pointerId);
    if (!last || (["tap", "aim"].includes(state.gesture) && apart(event, last) < DRAG_PIXELS)) return;
    pointers.set(event.pointerId, event);
    if (state.gesture === "aim") return aim(event);
    if (state.gesture === "paint") return brush.paint(camera.pointAt(event));
    state.gesture = "pan";
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) camera.zoomBy(apart(event, other) / (apart(last, other) || 1));
    camera.panBy([event.clientX - last.clientX, event.clientY - last.clientY].map((pixels) => pixels / pointers.size));
  }

  function release(event) {
    if (!pointers.delete(event.pointerId)) return;
    // Not as the finger comes down, or the first of two that pan would move the aim.
    if (state.gesture === "aim" && event.type === "pointerup") {
      aim(event);
      if (aiming?.square) camera.bringIntoView(aiming.square, AIM_MARGIN);
    }
    if (state.gesture !== "paint") return;
    state.gesture = null;
    return event.type === "pointerup" ? brush.finish() : brush.cancel();
  }

  // A tap is taken as a click, so that the second half of a double click elsewhere is dropped like any other.
  function onClick(event) {
    const point = state.gesture === "tap" && camera.pointAt(event);
    return point && onTap(point);
  }

  function onWheel(event) {
    event.preventDefault();
    camera.zoomBy(event.deltaY < 0 ? WHEEL_ZOOM : 1 / WHEEL_ZOOM);
  }

  // Chromium takes a quick drag for a fling, and then spends the next tap on stopping it.
  const onTouchMove = (event) => state.gesture !== "tap" && event.cancelable && event.preventDefault();

  const pointer = { onPointerDown, onPointerMove, onPointerUp: release, onPointerCancel: release };
  return { ...pointer, onTouchMove, onClick, onWheel };
}
