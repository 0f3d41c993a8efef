// Enemies that the party has yet to identify: what shows of them, and the buttons that try.
import { table } from "../table/session.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { AnyTimeButton, MoveButton } from "./moves.js";

/** Stands in for the HP meter of an enemy whose figures this seat does not have. */
export function Condition({ one }) {
  const state = one.hp === 0 ? "down" : one.hurt ? "hurt" : "unhurt";
  return html`<div class="condition ${state}">${t(`ui_tower.${state}`)}</div>`;
}

/** On a card, a player's own try. */
export function IdentifyButton({ one, frame }) {
  const own = frame.seat.character;
  if (frame.prompt || !one.may_identify?.includes(own)) return null;
  const move = `identify ${table.handle(own)} ${one.id}`;
  const name = t("ui_tower.identify_named", one);
  return html`<${MoveButton} class="small identify" move=${move} label=${t("ui_tower.identify")} aria-label=${name} />`;
}

/** In an enemy's dialog: what is known of it, each character's try, and the GM's reveal. */
export function Identification({ one, frame }) {
  const isOn = frame.state.rules.identify === "on";
  const attempt = (who, label) =>
    html`<${MoveButton} key=${who} class="small" move="identify ${who} ${one.id}" label=${label} />`;
  const able = frame.prompt ? [] : one.may_identify;
  const reveal = one.identified
    ? { move: `reveal ${one.id} off`, label: t("ui_tower.conceal") }
    : { move: `reveal ${one.id}`, label: t("ui_tower.reveal") };
  return html`
    ${!one.identified && !table.isGm && html`<p class="quiet">${t("ui_tower.identify_how")}</p>`}
    ${
      (isOn || one.element) &&
      html`
        <div class="row">
          ${one.element && html`<span class="chip">${t("ui_tower.element")} ${one.element}</span>`}
          ${isOn && one.identify_target !== null && html`<span class="chip">${t("ui_tower.identify_target")} ${one.identify_target}</span>`}
          ${able.map((name) => attempt(table.handle(name), t("ui_tower.identify_by", { name })))}
          ${able.length > 1 && attempt("all", t("ui_tower.identify_all"))}
          ${isOn && table.isGm && html`<${AnyTimeButton} ...${reveal} />`}
        </div>`
    }`;
}
