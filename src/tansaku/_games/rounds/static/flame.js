// How a torch or a lantern is shown on a card, a token and a button.
import { classes, html } from "../ui/html.js";
import { say } from "./view.js";

/** It is 100 units wide, about its middle. */
export const FLAME =
  "M4 -48C10 -22 36 -12 36 16A36 34 0 0 1 -36 16C-36 0 -26 -10 -20 -20C-16 -10 -12 -8 -8 -6C-12 -22 -8 -36 4 -48z";

export const FlameSign = ({ isLit = true }) =>
  html`<svg class=${classes("r-flame-sign", isLit && "lit")} viewBox="-50 -50 100 100" aria-hidden="true"><path d=${FLAME} /></svg>`;

export function FlameChip({ of: flame }) {
  const { lit, low, hooded } = flame;
  const state = !lit ? "flame_out" : low ? "flame_low" : hooded ? "flame_hooded" : "flame_lit";
  return html`<span class=${classes("chip r-flame", lit && low && "low")}><${FlameSign} isLit=${lit} />${say(state, flame)}</span>`;
}
