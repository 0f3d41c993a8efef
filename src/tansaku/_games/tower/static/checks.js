// Making an ability's check or a named one (T37).
import { useAnswer } from "../table/answers.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { useDraft } from "../ui/drafts.js";
import { NumberField, Select } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { LineForm } from "./line_form.js";

const ALL = "all";

function CheckForm({ close }) {
  const { characters, seat } = table.frame;
  const own = characters.filter((name) => table.plays(name)).map((name) => [table.handle(name), name]);
  const rollers = seat.leads ? [...own, [ALL, t("ui_turn.check_all")]] : own;
  const [chosen, choose] = useDraft("roller", null);
  const [roller] = rollers.find(([handle]) => handle === chosen) ?? rollers[0];
  const { facts, refusal } = useAnswer(`sheet ${roller === ALL ? own[0][0] : roller}`);
  if (!facts) return html`<p class="quiet" role="status">${refusal ?? t("ui_turn.loading")}</p>`;
  const checks = facts.checks.map(({ key, name, dice }) => [key, roller === ALL ? name : `${name} ${dice}`]);
  const line = ({ check, target }) => `check ${roller} ${check} ${target ?? ""}`;
  const form = { draft: "check", initial: { check: "sen", target: "" }, keep: ["check"], submitClass: "primary" };
  return html`
    <${LineForm} line=${line} onDone=${close} submit=${t("ui_turn.check_roll")} ...${form}>
      ${rollers.length > 1 && html`<${Select} label=${t("ui_turn.check_who")} options=${rollers} value=${roller} onChange=${choose} />`}
      <${Select} name="check" label=${t("ui_turn.check")} options=${checks} />
      <${NumberField} name="target" label=${t("ui_turn.check_target")} min=${0} />
    <//>`;
}

export function CheckButton({ frame }) {
  const draw = (close) => html`<${CheckForm} close=${close} />`;
  const open = () => void openDialog(t("ui_turn.check"), draw, { lastsWhile: () => !table.frame.prompt });
  const rolls = !frame.prompt && frame.characters.some((name) => table.plays(name));
  return rolls && html`<${Button} class="small" data-key="check" onClick=${open}>${t("ui_turn.check")}<//>`;
}
