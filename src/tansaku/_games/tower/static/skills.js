// The list of a character's skills, which is within reach at any time, and declaring one while a prompt waits.
import { useAnswer } from "../table/answers.js";
import { table } from "../table/session.js";
import { Button, Tabs } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { classes, html, useState } from "../ui/html.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";
import { AimPicker } from "./aiming.js";
import { openBuilder } from "./builder.js";
import { CheckButton } from "./checks.js";
import { fighter } from "./fighters.js";
import { GivenFigures } from "./given.js";
import { buildWith } from "./kit_buttons.js";
import { choicesOf, lineOf } from "./picks.js";
import { openSkillEditor } from "./skill_editor.js";

const runs = (id) => table.plays(id) || (table.isGm && !table.viewingAs);

function Declaring({ who, skill, close }) {
  const [aim, setAim] = useState("");
  async function declare() {
    await table.sendAnyTime(lineOf(who, [{ ...skill, kind: "skill" }], { waves: aim ? [[aim]] : [] }));
    close(true);
  }
  return html`
    <p>${skill.does ?? skill.text}</p>
    ${skill.aims && html`<${AimPicker} who=${who} choice=${skill} value=${aim} onChange=${setAim} />`}
    ${skill.declared && html`<${GivenFigures} who=${who} skill=${skill} />`}
    <div class="row end">
      <span class="quiet">${skill.cost} ${skill.uses}</span>
      <${Button} class="primary" data-key="send" onClick=${declare}>${t("ui_turn.declare")}<//>
    </div>`;
}

/** Gives why a skill cannot be used from the list now, if it cannot. */
function obstacle(skill) {
  if (!table.frame.prompt || !skill.slot) return skill.why;
  return skill.at_a_prompt ? null : (skill.why ?? t("ui_turn.after_the_prompt"));
}

function SkillRow({ kit, skill, close }) {
  const { who } = kit;
  const why = obstacle(skill);
  function use() {
    const { frame } = table;
    if (frame.prompt) {
      const draw = (done) => html`<${Declaring} who=${who} skill=${skill} close=${done} />`;
      const lastsWhile = () => Boolean(table.frame.prompt && fighter(who, table.frame));
      return void openDialog(skill.name, draw, { kind: "question", lastsWhile }).closed.then((sent) => sent && close());
    }
    close();
    const [id, choices] = [`skill/${skill.key}`, choicesOf(kit, frame)];
    if (skill.slot === "major" || skill.slot === "check") return buildWith(who, { ...skill, id }, choices);
    openBuilder(who, { ids: [id], aims: {} });
  }
  const isUsable = runs(who) && skill.slot && (skill.slot !== "check" || table.frame.state.combat);
  const chips = [skill.level && `SL${skill.level}`, skill.timing, skill.cost, skill.uses].filter(Boolean);
  return html`
    <li class="skill" data-skill=${skill.key}>
      <div class="row">
        <b class="grow">${skill.name}</b>
        ${skill.own && html`<${Button} class="small ghost" data-key="edit" onClick=${() => openSkillEditor(who, skill.key)}>${t(runs(who) ? "ui_turn.edit" : "ui_turn.view")}<//>`}
        ${isUsable && html`<${Button} class="small" data-key="use" disabled=${Boolean(why)} onClick=${use}>${t(skill.declared ? "ui_turn.declare" : "ui_turn.use")}<//>`}
      </div>
      <div class="tags">
        ${chips.map((words) => html`<span class="chip">${words}</span>`)}
        <span class=${classes("chip", skill.declared ? "tone-warning" : "tone-good")}>${t(skill.declared ? "ui_turn.declared" : "ui_turn.runs")}</span>
      </div>
      ${skill.text && html`<p>${skill.text}</p>`}
      ${skill.does && html`<p class="tone-good does">→ ${skill.does}</p>`}
      ${why && runs(who) && html`<small class="quiet">${why}</small>`}
    </li>`;
}

function Skills({ who, close }) {
  const { facts: kit, refusal } = useAnswer(`sheet ${table.handle(who)}`);
  if (kit?.who !== who) return html`<p class="quiet" role="status">${refusal ?? t("ui_turn.loading")}</p>`;
  // Those that can be used now come first, and the passive ones last.
  const rank = (skill) => (skill.passive ? 2 : Number(Boolean(obstacle(skill))));
  const skills = kit.skills.toSorted((one, other) => rank(one) - rank(other));
  return html`
    <${List} class="skill-list" items=${skills} keyOf=${({ key }) => key} empty=${t("ui_turn.no_skills")}>
      ${(skill) => html`<${SkillRow} kit=${kit} skill=${skill} close=${close} />`}
    <//>
    <div class="row">
      ${runs(who) && html`<${Button} class="small" onClick=${() => openSkillEditor(who)}>${t("ui_turn.add_skill")}<//>`}
      <${CheckButton} frame=${table.frame} />
    </div>`;
}

function SkillsOfAll({ first, close }) {
  const [chosen, choose] = useState(first);
  const { frame } = table;
  const enemies = table.isGm ? frame.board.enemies.filter(({ id }) => fighter(id, frame).hp !== 0) : [];
  const tabs = [...frame.characters.map((name) => [name, name]), ...enemies.map(({ id, label }) => [id, label])];
  const who = fighter(chosen, frame) ? chosen : frame.characters[0];
  return html`
    <${Tabs} class="strip" tabs=${tabs} value=${who} onChange=${choose} />
    <${Skills} key=${who} who=${who} close=${close} />`;
}

export const openSkills = (first) =>
  void openDialog(t("ui_turn.skills_of"), (close) => html`<${SkillsOfAll} first=${first} close=${close} />`, {
    kind: "skills",
  });

/** It opens at the seat's own character, or else at whomever the table waits for. */
export function SkillsButton({ frame: { seat, characters, board } }) {
  const open = () => openSkills(seat.character || board.kit?.who || characters[0]);
  return html`<${Button} class="small to-skills" data-key="skills" onClick=${open}>${t("ui_turn.skills")}<//>`;
}
