// The dialog behind a card: gear, statuses, a player's standing orders, and the GM's hand on the figures.
import { ExportButtons } from "../table/exports.js";
import { PortraitButtons } from "../table/portraits.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { Checkbox, NumberField, Select, TextField } from "../ui/fields.js";
import { Meter } from "../ui/figures.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { InflictForm, Statuses } from "./ailments.js";
import { Bag } from "./bags.js";
import { fighter } from "./fighters.js";
import { Condition, Identification } from "./identifying.js";
import { Items } from "./items.js";
import { LineForm } from "./line_form.js";
import { AnyTimeButton, MoveButton } from "./moves.js";
import { openSkills } from "./skills.js";

function StandingOrders({ hero, who }) {
  const chosen = typeof hero.asked === "number" ? hero.asked : null;
  const chances = [...new Set([90, 60, chosen ?? 60])].sort((a, b) => b - a);
  const orders = [
    ["always", t("ui_tower.ask_always")],
    ["crucial", t("ui_tower.ask_crucial")],
    ...chances.map((below) => [`below ${below}`, t("ui_tower.ask_below", { below })]),
    ["never", t("ui_tower.ask_never")],
  ];
  const order = (words) => table.sendAnyTime(`ask ${who} ${words}`);
  const reactUnasked = (unasked) => order(`reactions ${unasked ? "off" : "on"}`);
  return html`
    <label class="row">
      ${t("ui_tower.ask_fate")}
      <${Select} options=${orders} value=${chosen === null ? hero.asked : `below ${chosen}`} onChange=${order} />
    </label>
    <${Checkbox} label=${t("ui_tower.reacts_unasked")} value=${hero.reacts_unasked} onChange=${reactUnasked} />`;
}

const ActForm = ({ who }) => html`
  <${LineForm} draft="act/${who}" initial=${{ text: "" }} submit=${t("ui_tower.act")} line=${({ text }) => `act ${who} ${text}`}>
    <${TextField} name="text" label=${t("ui_tower.act_how")} required />
  <//>`;

const Amount = () =>
  html`<${TextField} name="amount" label=${t("ui_tower.amount")} size="5" placeholder="2D6+3" required />`;

/** A later fight uses an enemy's id again, so each draft is about the one that it was begun for. */
function Overrides({ one, who }) {
  const pools = [["hp", "HP"], ["mp", "MP"], ...(one.isHero ? [["fate", t("ui_tower.fate")]] : [])];
  const fields = [
    ...pools,
    ["level", "Lv"],
    one.isHero ? ["gold", t("ui_tower.gold")] : ["identify_target", t("ui_tower.identify_target")],
  ];
  const types = [
    ["piercing", t("ui_tower.damage_piercing")],
    ["physical", t("ui_tower.damage_physical")],
    ["magic", t("ui_tower.damage_magic")],
    ["mp", "MP"],
  ];
  const byAmount = (command, kind) => ({
    draft: `${command}/${who}`,
    initial: { amount: "", kind },
    keep: ["kind"],
    line: (values) => `${command} ${who} ${values.amount} ${values.kind}`,
  });
  const setting = {
    draft: `set/${who}`,
    initial: { field: "hp", value: "" },
    keep: ["field"],
    line: ({ field, value }) => `set ${who} ${field} ${value}`,
  };
  const removal = { move: `enemy remove ${who}`, warning: t("ui_tower.confirm_remove", one) };
  return html`
    <${LineForm} about=${one.label} submit=${t("ui_tower.damage")} ...${byAmount("damage", "piercing")}>
      <${Amount} />
      <${Select} name="kind" label=${t("ui_tower.damage_type")} options=${types} />
    <//>
    <${LineForm} about=${one.label} submit=${t("ui_tower.heal")} ...${byAmount("heal", "hp")}>
      <${Amount} />
      <${Select} name="kind" label=${t("ui_tower.field")} options=${pools} />
    <//>
    <${LineForm} about=${one.label} submit=${t("ui.change")} ...${setting}>
      <${Select} name="field" label=${t("ui_tower.field")} options=${fields} />
      <${NumberField} name="value" label=${t("ui_tower.value")} min=${0} required />
    <//>
    <${InflictForm} one=${one} who=${who} />
    ${!one.isHero && html`<div><${MoveButton} label=${t("ui_tower.remove")} ...${removal} /></div>`}`;
}

const Gauges = ({ one }) => html`
  <div class="gauges">
    <${Meter} label="HP" now=${one.hp} most=${one.max_hp} />
    <${Meter} label="MP" now=${one.mp} most=${one.max_mp} kind="mp" />
  </div>`;

function FighterDetails({ id }) {
  const { frame } = table;
  const [one, who] = [fighter(id, frame), table.handle(id)];
  const isOwn = one.isHero && table.plays(id);
  const piece = {
    kind: one.isHero ? "character" : "enemy",
    subject: id,
    label: one.label,
    formats: ["ccfolia", "udonarium"],
  };
  const lookout = { label: t("ui_tower.make_lookout"), move: `lookout ${who}`, disabled: frame.state.lookout === id };
  const takeOff = (item) =>
    isOwn && html`<${AnyTimeButton} label=${t("ui_tower.unequip")} move="unequip ${who} ${item.words}" />`;
  return html`
    ${one.max_hp === null ? html`<${Condition} one=${one} />` : html`<${Gauges} one=${one} />`}
    ${!one.isHero && html`<${Identification} one=${one} frame=${frame} />`}
    <${Statuses} one=${one} who=${who} />
    ${table.isGm && html`<${Overrides} one=${one} who=${who} />`}
    <div class="row">
      <${Button} class="small" onClick=${() => table.ask(`sheet ${who}`, one.label)}>${t("ui_tower.sheet")}<//>
      ${!one.isHero && table.isGm && html`<${Button} class="small" onClick=${() => openSkills(id)}>${t("ui_tower.declare_skill")}<//>`}
      ${one.isHero && frame.seat.leads && html`<${AnyTimeButton} ...${lookout} />`}
    </div>
    ${one.isHero && html`<${Items} items=${one.gear}>${takeOff}<//><${Bag} name=${id} />`}
    ${isOwn && html`<${StandingOrders} hero=${one} who=${who} /><${ActForm} who=${who} />`}
    <div class="row">
      ${isOwn && html`<${PortraitButtons} name=${id} />`}
      ${(one.isHero || table.isGm) && html`<${ExportButtons} offer=${piece} />`}
    </div>`;
}

export function openFighter({ id, label }) {
  const lastsWhile = () => fighter(id, table.frame)?.label === label;
  openDialog(label, () => html`<${FighterDetails} id=${id} />`, { lastsWhile });
}
