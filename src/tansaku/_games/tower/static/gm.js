// The GM's own tools in the tower: noise, charts, enemies, rewards, and fights played elsewhere.

import { quoted } from "../table/quoting.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { Checkbox, NumberField, Select, TextField } from "../ui/fields.js";
import { numberIn } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { listed, t } from "../words.js";
import { TakingsButton } from "./after_play.js";
import { AilmentForms } from "./ailments.js";
import { owners, ownWords, STOCK } from "./bags.js";
import { LineForm } from "./line_form.js";
import { MoveButton, playIfSure } from "./moves.js";
import { LineupSkills } from "./skill_editor.js";

const HIGHEST_EXPORTED_LEVEL = 999;

/** Plays a line and closes the tools, so that the GM sees what came of it. With a `warning`, it asks first. */
function ToolButton({ line, label, warning, close }) {
  async function press() {
    if (await (warning ? playIfSure(line, label, warning) : table.sendAnyTime(line))) close();
  }
  return html`<${Button} data-line=${line} onClick=${press}>${label}<//>`;
}

const FightElsewhere = ({ close }) => html`
  <h3>${t("ui_tower.elsewhere")}</h3>
  <div class="row">
    <${ToolButton} line="cleanup" label=${t("ui_tower.cleanup")} close=${close} />
    <${ToolButton} line="win" label=${t("ui_tower.win")} warning=${t("ui_tower.confirm_win")} close=${close} />
    <${ToolButton} line="lose" label=${t("ui_tower.lose")} warning=${t("ui_tower.confirm_lose")} close=${close} />
  </div>`;

function Events({ charts, close }) {
  const chart = { draft: "chart", initial: { chart: "event" }, keep: ["chart"], line: ({ chart }) => `chart ${chart}` };
  const raise = { draft: "raise", initial: { by: 1 }, line: ({ by }) => `raise ${by}` };
  return html`
    <div class="row fields">
      <${LineForm} submit=${t("ui_tower.roll_chart")} onDone=${close} ...${chart}>
        <${Select} name="chart" label=${t("ui_tower.chart")} options=${charts} />
      <//>
      <${LineForm} submit=${t("ui_tower.raise")} onDone=${close} ...${raise}>
        <${NumberField} name="by" label=${t("ui_tower.intrusion")} required />
      <//>
      <${ToolButton} line="intrude" label=${t("ui_tower.intrude")} close=${close} />
    </div>`;
}

const Count = () => html`<${NumberField} name="count" label=${t("ui_tower.count")} min=${1} required />`;

function EnemyForm({ frame: { board, state, characters }, close }) {
  const initial = { name: "", level: state.party[characters[0]].level, count: 1, mob: false };
  const line = ({ name, level, count, mob }) => `enemy add ${quoted(name)} ${level} ${count} ${mob ? "mob" : ""}`;
  return html`
    <${LineForm} draft="enemy" initial=${initial} line=${line} submit=${t("ui_tower.add_enemy")} onDone=${close}>
      <${TextField} name="name" label=${t("ui_tower.enemy")} list="kinds" required />
      <datalist id="kinds">${board.gm.kinds.map((name) => html`<option value=${name} />`)}</datalist>
      <${NumberField} name="level" label="Lv" min=${1} required />
      <${Count} />
      <${Checkbox} name="mob" class="beside-fields" label=${t("ui_tower.mob")} />
    <//>`;
}

function GiftForm() {
  const line = ({ name, count, value, to }) => `give ${ownWords(to)}${quoted(name)} ${count} ${value ?? ""}`;
  return html`
    <${LineForm} draft="give" initial=${{ name: "", count: 1, value: "", to: STOCK }} line=${line} submit=${t("ui_tower.give")}>
      <${TextField} name="name" label=${t("ui_tower.item")} required />
      <${Count} />
      <${NumberField} name="value" label=${t("ui_tower.item_value")} min=${0} />
      <${Select} name="to" label=${t("ui_tower.taker")} options=${owners()} />
    <//>`;
}

function SetForm() {
  const fields = ["intrusion", "gold", "floor"].map((name) => [name, t(`ui_tower.${name}`)]);
  const [initial, line] = [{ field: "intrusion", value: "" }, ({ field, value }) => `set ${field} ${value}`];
  return html`
    <${LineForm} draft="set" initial=${initial} keep=${["field"]} line=${line} submit=${t("ui.change")}>
      <${Select} name="field" label=${t("ui_tower.field")} options=${fields} />
      <${NumberField} name="value" label=${t("ui_tower.value")} min=${0} required />
    <//>`;
}

export const GmTools = ({ frame, close }) => html`
  ${frame.state.phase === "combat" && html`<${FightElsewhere} close=${close} />`}
  <h3>${t("ui_tower.improvise")}</h3>
  <${Events} charts=${frame.board.gm.charts} close=${close} />
  <${EnemyForm} frame=${frame} close=${close} />
  <${GiftForm} />
  <${SetForm} />
  <${AilmentForms} />
  ${!frame.board.town && html`<div><${TakingsButton} /></div>`}`;

export function Lineup({ enemies }) {
  if (enemies.length === 0) return null;
  const names = listed(enemies.map(({ label, level }) => `${label} Lv${level}`));
  const last = enemies.at(-1);
  return html`
    <section class="lineup card row">
      <span class="chip">${t("ui.secret")}</span>
      <span class="grow">${t("ui_tower.lineup", { names })}</span>
      <${MoveButton} move="fight" label=${t("ui_tower.fight_ordinary")} />
      <${MoveButton} move="fight event" label=${t("ui_tower.fight_event")} />
      <${LineupSkills} enemies=${enemies} />
      <${MoveButton} move="enemy remove ${last.id}" label=${t("ui_tower.remove_named", last)} />
    </section>`;
}

/** Enemies that have not been met are exported at a level of the GM's choice. */
export function ExportControl({ kind, onChange }) {
  const [typed, setTyped] = useState("");
  function type(text) {
    setTyped(text);
    const level = numberIn(text);
    if (level === null) onChange({});
    else if (Number.isInteger(level) && level >= 1 && level <= HIGHEST_EXPORTED_LEVEL) onChange({ level });
  }
  const box = { min: 1, max: HIGHEST_EXPORTED_LEVEL, placeholder: "Lv", "aria-label": t("ui_tower.enemy_level") };
  return kind === "enemy" && html`<${NumberField} value=${typed} onChange=${type} ...${box} />`;
}
