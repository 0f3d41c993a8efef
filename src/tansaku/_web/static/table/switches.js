// ルール設定: each switch with its name, its sentence and its present value. Only the GM can change one.
import { api } from "../api.js";
import { openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { SwitchField } from "../ui/fields.js";
import { Form, Problem } from "../ui/form.js";
import { html } from "../ui/html.js";
import { List, Row } from "../ui/list.js";
import { toast } from "../ui/toast.js";
import { t } from "../words.js";
import { table } from "./session.js";

function Shown({ switches }) {
  const nameOf = ({ choices, value, unit }) =>
    choices.find((one) => one.value === value)?.name ?? `${value}${unit ?? ""}`;
  return html`
    <${List} items=${switches} keyOf=${({ key }) => key}>
      ${(one) => html`<${Row} title=${one.name} note=${one.help}><b class="tone-heading">${nameOf(one)}</b><//>`}
    <//>`;
}

function Changeable({ switches, close }) {
  const present = Object.fromEntries(switches.map(({ key, value }) => [key, value]));
  async function change(values) {
    const changed = Object.entries(values).filter(([key, value]) => String(value) !== present[key]);
    for (const [key, value] of changed) await table.sendAnyTime(`rule ${key}=${value}`);
    close();
    if (changed.length > 0) toast(t("ui.done"));
  }
  return html`
    <${Form} draft="switches" class="stack" initial=${present} submit=${t("ui.change")} submitClass="primary pinned" onSubmit=${change}>
      <div>${switches.map((one) => html`<${SwitchField} key=${one.key} name=${one.key} setting=${one} />`)}</div>
    <//>`;
}

function Switches({ close }) {
  const { value: switches, problem } = useFetched(() => api("table/switches"), [table.frame.stamp]);
  if (!switches) return html`<${Problem}>${problem}<//>`;
  return html`<${table.isGm ? Changeable : Shown} switches=${switches} close=${close} />`;
}

export const openSwitches = () => openDialog(t("ui.switches"), (close) => html`<${Switches} close=${close} />`);
