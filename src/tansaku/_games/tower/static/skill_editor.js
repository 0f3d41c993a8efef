// The skill editor's dialogs: an owner's rows with a box for pasting more, and one row.
// An owner is a fighter, the guild or the items: `{word, label}`, where `word` names it in a line.
import { Refused } from "../api.js";
import { useAnswer } from "../table/answers.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { forgetDrafts, writeDraft } from "../ui/drafts.js";
import { Select, TextArea } from "../ui/fields.js";
import { Form, Problem } from "../ui/form.js";
import { classes, html, useState } from "../ui/html.js";
import { Row, SearchedList } from "../ui/list.js";
import { toast } from "../ui/toast.js";
import { fighter } from "./fighters.js";
import { isMember } from "./moves.js";
import { columnsLine, MarkedText, Reading, SkillForm } from "./skill_editor_form.js";
import { rowsIn, say } from "./skill_editor_lines.js";

const guild = () => ({ word: "guild", label: say("supports") });
const ITEMS = { word: "item" };

function CopyTo({ owner, subject }) {
  const others = table.frame.characters.filter((name) => table.plays(name) && table.handle(name) !== owner.word);
  async function copy(name) {
    await table.sendAnyTime(`teach ${subject} ${table.handle(name)}`);
    toast(say("copied", { name }));
  }
  const look = { class: "small", "aria-label": say("copy"), options: [["", `${say("copy")}…`], ...others] };
  return others.length > 0 && html`<${Select} value="" onChange=${(name) => name && copy(name)} ...${look} />`;
}

function OneRow({ owner, name, close }) {
  const subject = `${owner.word} 《${name}》`;
  const [isCopied, setCopied] = useState(false);
  const { facts, refusal } = useAnswer(`reading ${subject}`);
  if (!facts) return html`<${Problem}>${refusal}<//>`;

  const isItem = owner === ITEMS;
  const mayChange = facts.may_change && !table.viewingAs;
  const isShown = !mayChange || (facts.state === "built_in" && !isCopied);
  async function afterAsking(action, question, line) {
    if (!(await confirmed(action, question, { destroys: true }))) return false;
    await table.sendAnyTime(line);
    forgetDrafts(`skill/${subject}`);
    return true;
  }
  const reset = () => afterAsking(say("reset"), say("confirm_reset", facts), `edit ${subject} reset`);
  async function forget() {
    const question = isItem ? say("confirm_forget_item", facts) : say("confirm_forget", facts);
    const whose = facts.of_guild ? `guild 《${name}》` : subject;
    if (await afterAsking(say("forget"), question, `forget ${whose}`)) close();
  }
  function saved() {
    close();
    toast(say("saved", facts));
  }
  const shown = html`
    <div class="stack skill-editor">
      <p class="quiet">${columnsLine(facts.columns)}</p>
      <${MarkedText} reading=${facts.reading} />
      <${Reading} reading=${facts.reading} />
      ${mayChange && html`<div><${Button} onClick=${() => setCopied(true)}>${say("make_own")}<//></div>`}
    </div>`;
  return html`
    ${isItem && html`<p class="quiet">${say("item_how")}</p>`}
    ${isShown ? shown : html`<${SkillForm} onSaved=${saved} ...${{ subject, facts, isItem }} />`}
    <div class="row">
      ${!isItem && !facts.of_guild && html`<${CopyTo} owner=${owner} subject=${subject} />`}
      ${mayChange && facts.may_reset && html`<${Button} class="small" onClick=${reset}>${say("reset")}<//>`}
      ${mayChange && facts.may_forget && html`<${Button} class="small ghost" onClick=${forget}>${say("forget")}<//>`}
    </div>`;
}

function Paste({ owner }) {
  const draft = `skill-paste/${owner.word}`;
  // The rows that were refused stay in the box, each with its reason.
  async function learn({ rows }) {
    const refused = [];
    const given = rowsIn(rows);
    for (const row of given) {
      try {
        await table.sendAnyTime(`learn ${owner.word} ${row}`);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        refused.push({ row, reason: error.message });
      }
    }
    if (refused.length < given.length) toast(say("learnt", { count: given.length - refused.length }));
    if (refused.length === 0) return;
    writeDraft(draft, { rows: refused.map(({ row }) => row).join("\n") });
    throw new Refused([...new Set(refused.map(({ reason }) => reason))].join("\n"), 422);
  }
  return html`
    <${Form} class="stack skill-editor" draft=${draft} initial=${{ rows: "" }} onSubmit=${learn} submit=${say("add")}>
      <${TextArea} name="rows" rows="3" required label=${say("paste")} hint=${say("paste_how")} placeholder=${say("row_example")} />
    <//>`;
}

function Rows({ owner }) {
  const { facts, refusal } = useAnswer(`reading ${owner.word}`);
  if (!facts) return html`<${Problem}>${refusal}<//>`;
  const mayChange = facts.may_change && !table.viewingAs;
  const row = ({ key, name, timing, text, runs, state }) => {
    const chips = html`<span class="chip">${timing}</span> <span class=${classes("chip", !runs && "tone-warning")}>${state}</span>`;
    return html`
      <${Row} title=${name} chips=${chips} note=${text} data-row=${name}>
        <${Button} class="small" onClick=${() => openRow(owner, key, name)}>${mayChange ? say("edit") : say("view")}<//>
      <//>`;
  };
  const list = { items: facts.rows, keyOf: ({ key }) => key, textOf: ({ name, text }) => `${name} ${text}` };
  return html`
    ${owner.word === "guild" && html`<p class="quiet">${say("supports_how")}</p>`}
    ${mayChange && html`<${Paste} owner=${owner} />`}
    ${facts.rows.length > 0 && html`<${SearchedList} class="rows skill-rows" ...${list}>${row}<//>`}`;
}

function openRow(owner, name, title = name) {
  const draw = (close) => html`<${OneRow} owner=${owner} name=${name} close=${close} />`;
  openDialog(`《${title}》`, draw, { lastsWhile: owner.lastsWhile });
}

const openRows = (owner) => openDialog(owner.label, () => html`<${Rows} owner=${owner} />`, owner);

/** Opens one of a fighter's skills by its name, or with none the list of them. */
export function openSkillEditor(who, name) {
  const labelNow = () =>
    (fighter(who, table.frame) ?? table.frame.board.gm?.lineup.find(({ id }) => id === who))?.label;
  const label = labelNow();
  // A later fight uses an enemy's id again.
  const owner = {
    word: table.handle(who),
    label: say("skills_of", { name: label }),
    lastsWhile: () => labelNow() === label,
  };
  return name ? openRow(owner, name) : openRows(owner);
}

export const SupportsButton = () =>
  html`<${Button} class="small" onClick=${() => openRows(guild())}>${say("supports")}<//>`;

export function ItemEffectButton({ item }) {
  const label = item.effect ? say("item_effect") : say("give_effect");
  const open = () => openRow(ITEMS, item.name);
  return isMember() && !item.slot && html`<${Button} class="small ghost" onClick=${open}>${label}<//>`;
}

/** Opens the skills of one of the enemies that the GM has lined up. */
export function LineupSkills({ enemies }) {
  const options = [["", `${say("enemy_skills")}…`], ...enemies.map(({ id, label }) => [id, label])];
  const open = (id) => id && openSkillEditor(id);
  return html`<${Select} class="small" aria-label=${say("enemy_skills")} options=${options} value="" onChange=${open} />`;
}
