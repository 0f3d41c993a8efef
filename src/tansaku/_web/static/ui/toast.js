// A passing message.
import { html, useLayoutEffect, useRef } from "./html.js";
import { redraw } from "./redraw.js";

let shown = null;
let timer;

export function toast(message, { refusal = false } = {}) {
  shown = { message, refusal };
  clearTimeout(timer);
  timer = setTimeout(hide, (refusal ? 3000 : 1400) + 60 * message.length);
  redraw();
}

function hide() {
  shown = null;
  redraw();
}

function Message({ message, refusal }) {
  const note = useRef();
  useLayoutEffect(() => note.current.showPopover(), []);
  const marks = refusal ? { class: "toast refusal", role: "alert" } : { class: "toast", role: "status" };
  return html`<div popover="manual" ref=${note} ...${marks}>${message}</div>`;
}

export const Toast = () => shown && html`<${Message} key=${shown} ...${shown} />`;
