// Bad statuses by hand: putting one on, taking one off, and filling in what a mark does.
import { table } from "../table/session.js";
import { NumberField, Select, TextField } from "../ui/fields.js";
import { html, useState } from "../ui/html.js";
import { t } from "../words.js";
import { fighter } from "./fighters.js";
import { LineForm } from "./line_form.js";
import { AnyTimeButton } from "./moves.js";

/** A fighter's statuses. The GM can take off any bad one, and a player their own character's marks. */
export function Statuses({ one, who }) {
  const mayCure = ({ bad, mark }) => bad && (table.isGm || (mark && one.isHero && table.plays(one.id)));
  const cure = (status) =>
    html`<${AnyTimeButton} label=${t("ui_tower.cure")} aria-label=${t("ui_tower.cure_named", status)} move="cure ${who} ${status.bad}" />`;
  return one.statuses.map(
    (status) => html`
      <div class="row" data-status=${status.name}>
        <span class="grow"><b>${status.name}</b> ${status.effect}</span>
        ${mayCure(status) && cure(status)}
      </div>`,
  );
}

function useChosenStatus(first) {
  const { statuses } = table.frame.board.gm.ailments;
  const [bad, choose] = useState(first);
  const options = statuses.map((status) => [status.bad, status.name]);
  const select = html`<${Select} label=${t("ui_tower.bad_status")} options=${options} value=${bad} onChange=${choose} />`;
  return [statuses.find((status) => status.bad === bad), select];
}

export function InflictForm({ one, who }) {
  const { frame } = table;
  const [status, select] = useChosenStatus("poison");
  const others = one.isHero ? frame.board.enemies.map(({ id }) => id) : frame.characters;
  const causes = others.map((id) => [table.handle(id), fighter(id, frame).label]);
  const asksCause = status.needs_a_cause && causes.length > 0;
  const line = ({ strength, by }) =>
    `inflict ${who} ${status.bad} ${strength ?? ""} ${asksCause ? `by ${by || causes[0][0]}` : ""}`;
  const initial = { strength: "", by: causes[0]?.[0] ?? "" };
  return html`
    <${LineForm} draft="inflict/${who}" about=${one.label} initial=${initial} line=${line} submit=${t("ui_tower.inflict")}>
      ${select}
      <${NumberField} name="strength" label=${t("ui_tower.strength")} min=${1} max=${99} />
      ${asksCause && html`<${Select} name="by" label=${t("ui_tower.caused_by")} options=${causes} />`}
    <//>`;
}

export function AilmentForms() {
  const { stats, ends } = table.frame.board.gm.ailments;
  const [{ bad, name, effect, changed }, select] = useChosenStatus("dazed");
  const modifier = {
    draft: "ailment/modifier",
    initial: { stat: "any_check", by: "" },
    keep: ["stat"],
    line: ({ stat, by }) => `ailment ${bad} ${stat} ${by}`,
  };
  const end = {
    draft: "ailment/end",
    initial: { until: "round" },
    keep: ["until"],
    line: ({ until }) => `ailment ${bad} until ${until}`,
  };
  return html`
    <details class="ailments">
      <summary>${t("ui_tower.ailments")}</summary>
      <div class="stack">
        <small class="quiet">${t("ui_tower.ailments_how")}</small>
        <div class="row fields">
          ${select}
          ${changed && html`<${AnyTimeButton} label=${t("ui_tower.usual_ailment")} move="ailment ${bad} clear" />`}
        </div>
        <p role="status"><b>${name}</b> ${effect}</p>
        <${LineForm} submit=${t("ui.change")} ...${modifier}>
          <${Select} name="stat" label=${t("ui_tower.field")} options=${[...stats, ["hp", t("ui_tower.hp_a_round")]]} />
          <${TextField} name="by" label=${t("ui_tower.modifier")} size="5" placeholder="-1D" required />
        <//>
        <${LineForm} submit=${t("ui.change")} ...${end}>
          <${Select} name="until" label=${t("ui_tower.lasts_until")} options=${ends} />
        <//>
      </div>
    </details>`;
}
