// Each player's own after-play lines, which the GM ticks or types.
import { table } from "../table/session.js";
import { Checkbox, NumberField, Select, TextField } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { LineForm } from "./line_form.js";
import { AnyTimeButton } from "./moves.js";

const isTicked = ({ awards }, merit) => awards.some(({ key }) => key === merit.key);

function Ticks({ merits, own }) {
  const tick = (merit, who, label, value) => {
    const send = (on) => table.sendAnyTime(`xp ${who} ${on ? "" : "remove "}${merit.key}`);
    return html`<${Checkbox} key=${who} label=${label} value=${value} onChange=${send} />`;
  };
  const group = (merit) => {
    const allHaveIt = own.every((one) => isTicked(one, merit));
    return html`
      <fieldset class="ticks" key=${merit.key} data-merit=${merit.key}>
        <legend>${t("ui_tower.merit", merit)}</legend>
        ${tick(merit, "all", t("ui_tower.everyone"), allHaveIt)}
        ${own.map((one) => tick(merit, table.handle(one.name), one.name, isTicked(one, merit)))}
      </fieldset>`;
  };
  return merits.map(group);
}

function TypedLine() {
  const whom = [...table.frame.characters.map((name) => [table.handle(name), name]), ["all", t("ui_tower.everyone")]];
  const form = {
    draft: "merit",
    initial: { who: whom[0][0], points: 1, reason: "" },
    keep: ["who"],
    line: ({ who, points, reason }) => `xp ${who} ${points} ${reason}`,
  };
  return html`
    <${LineForm} submit=${t("ui_tower.add_merit")} ...${form}>
      <${Select} name="who" label=${t("ui_tower.merit_for")} options=${whom} />
      <${NumberField} name="points" label=${t("ui_tower.merit_points")} min=${0} required />
      <${TextField} name="reason" label=${t("ui_tower.merit_reason")} required />
    <//>`;
}

function Total({ name, awards, total }) {
  const removal = ({ points, reason }) => `xp ${table.handle(name)} remove ${points} ${reason}`;
  const removable = (award, place) => html`
    <div class="row" key="${place} ${award.reason}">
      <small class="grow">${t("ui_tower.merit", award)}</small>
      <${AnyTimeButton} class="small ghost" label=${t("ui_tower.remove_merit")} move=${removal(award)} />
    </div>`;
  const hasButton = ({ key }) => table.isGm && !key;
  const said = awards.filter((award) => !hasButton(award)).map((award) => t("ui_tower.merit", award));
  return html`
    <li data-total=${name}>
      <div class="row"><b class="grow">${name}</b><b class="reward">${t("ui_tower.merit_total", { total })}</b></div>
      ${said.length > 0 && html`<small class="quiet">${listed(said)}</small>`}
      ${awards.filter(hasButton).map(removable)}
    </li>`;
}

/** The totals come last, since they grow with each tick and would push the boxes from under the GM's finger. */
export function Merits({ sheet: { merits, own } }) {
  const hasLines = own.some(({ awards }) => awards.length > 0);
  const giving = html`
    <details>
      <summary>${t("ui_tower.give_merits")}</summary>
      <div class="stack"><${Ticks} merits=${merits} own=${own} /><${TypedLine} /></div>
    </details>`;
  const totals = html`
    <ul aria-label=${t("ui_tower.merits")}>${own.map((one) => html`<${Total} key=${one.name} ...${one} />`)}</ul>`;
  return (table.isGm || hasLines) && html`<div class="merits">${table.isGm && giving}${hasLines && totals}</div>`;
}
