// A character's experience, and taking its next level.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { confirmed } from "../../ui/dialog.js";
import { Checkbox, Select } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { Figure, LineForm, lineOf, TermSelect } from "../line_form.js";
import { isGm, say } from "../view.js";

function Award({ who }) {
  const whom = [
    [table.handle(who), who],
    ["all", say("xp_each")],
    ["share", say("xp_split")],
  ];
  return html`
    <${LineForm} name="give_xp" draft="xp/${who}" initial=${{ whom: whom[0][0], amount: "" }} move=${(values) => ["xp", values.whom, values.amount]}>
      <${Figure} name="amount" label="xp" min=${-9999999} max=${9999999} />
      <${Select} label=${say("whom")} name="whom" options=${whom} />
    <//>`;
}

function LevelUp({ kit: { who, level, next_levels: jobs } }) {
  const jobIn = (values) => jobs.find(({ word }) => word === values.job) ?? jobs[0];
  function choicesIn(values, job) {
    const ticked = Object.keys(job.choices).filter((key) => values[`choice/${key}`]);
    const raises = job.improves ? [values.first, values.second].filter(Boolean).map((ability) => [ability, "+1"]) : [];
    const roll = values.roll > 0 && values.roll <= job.hit_die && ["hp", values.roll];
    return [job.word, values.subclass in job.subclasses && values.subclass, ticked, raises, roll];
  }
  async function onSubmit(values) {
    const [job, { stamp }] = [jobIn(values), table.frame];
    if (!(await confirmed(say("level_up"), say("level_up_how", { name: who, level: level + 1 })))) return false;
    await table.send(lineOf(["levelup", table.handle(who), job && choicesIn(values, job)]), stamp);
  }
  function fields(values) {
    const job = jobIn(values);
    if (!job) return null;
    const [paths, choices] = [job.subclasses, job.choices].map(Object.entries);
    const faces = Array.from({ length: job.hit_die }, (_, place) => place + 1);
    return html`
      <${Select} label=${say("class")} name="job" options=${jobs.map((one) => [one.word, `${one.name} ${one.level}`])} />
      <${Select} label=${say("hp_die", job)} name="roll" options=${[[0, say("average")], ...faces]} />
      ${paths.length > 0 && html`<${Select} label=${say("subclass")} name="subclass" options=${[["", "—"], ...paths]} />`}
      ${job.improves && ["first", "second"].map((name) => html`<${TermSelect} key=${name} kind="ability" name=${name} label=${say("raise")} orNone />`)}
      <div class="row r-whole">${choices.map(([key, name]) => html`<${Checkbox} key=${key} name="choice/${key}" label=${name} />`)}</div>`;
  }
  const initial = { job: jobs[0]?.word, roll: 0, subclass: "", first: "", second: "" };
  return html`
    <h3>${say("to_level", { level: level + 1 })}</h3>
    <${Form} class="row fields r-form" draft="levelup/${who}" about=${level} submit="${say("level_up")}…" ...${{ initial, onSubmit }}>${fields}<//>`;
}

export function Growth({ kit }) {
  const { who, level, xp, next_xp: next, unshared } = kit;
  const ahead = next !== null && (xp >= next ? say("level_due") : say("xp_to_go", { xp: next - xp }));
  return html`
    <p><b>${say("xp_held", { level, xp })}</b> ${ahead && html`<span class=${xp >= next ? "tone-good" : "quiet"}>${ahead}</span>`}</p>
    ${unshared > 0 && html`<${Button} onClick=${() => table.send("xp share")}>${say("share_worth", { xp: unshared })}<//>`}
    ${isGm() && html`<${Award} who=${who} />`}
    ${next !== null && html`<${LevelUp} kit=${kit} />`}`;
}
