// Figures that every board shows: a bar, and a chance.
import { classes, html } from "./html.js";

export function Meter({ label, now, most, kind = "hp" }) {
  const share = most ? Math.min(now / most, 1) : 0;
  const range = { "aria-valuemin": 0, "aria-valuemax": most, "aria-valuenow": now };
  const look = { class: classes("meter", kind, share <= 0.25 && "low"), style: { "--share": share } };
  return html`
    <div role="meter" aria-label=${label} ...${range} ...${look}>
      <span><span>${label}</span><span>${now}/${most}</span></span>
    </div>`;
}

/** Only a certainty reads as 0% or 100%. */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  return `${Math.min(Math.max(rounded, chance > 1e-12 ? 1 : 0), chance < 1 - 1e-12 ? 99 : 100)}%`;
}

/** Draws nothing where there is no chance to show. A `rough` one rests on a figure that the reader does not know. */
export const Chance = ({ of, rough }) =>
  of == null ? null : html`<b class="chance">${rough && "≈"}${percent(of)}</b>`;
