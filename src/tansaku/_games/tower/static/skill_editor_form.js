// One row in the skill editor: its columns, its text, its effects, and what will be run as they change.
import { useAnswer } from "../table/answers.js";
import { table } from "../table/session.js";
import { Tabs } from "../ui/button.js";
import { Checkbox, Select, TextArea, TextField } from "../ui/fields.js";
import { Form, Submit } from "../ui/form.js";
import { classes, html, useEffect, useState } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Effects } from "./skill_editor_effects.js";
import { changeWords, say } from "./skill_editor_lines.js";

const ITEM_COLUMNS = ["timing", "check", "target", "range"];
const TYPING_MS = 250;

/** Gives a value as it was when the typing last paused. */
function useAfterPause(value) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Gives the text with each of `words` marked, in whatever width they were typed. */
function marked(text, words) {
  const letters = [...text];
  const folds = letters.map((letter) => letter.normalize("NFKC").toLowerCase().trim());
  const owners = folds.flatMap((fold, place) => fold.split("").map(() => place));
  const isMarked = letters.map(() => false);
  for (const word of words.map((one) => one.normalize("NFKC").toLowerCase().replace(/\s/g, ""))) {
    const start = word ? folds.join("").indexOf(word) : -1;
    if (start >= 0) isMarked.fill(true, owners[start], owners[start + word.length - 1] + 1);
  }
  const starts = [...isMarked.keys()].filter((place) => isMarked[place] !== isMarked[place - 1]);
  return starts.map((start, run) => {
    const part = letters.slice(start, starts[run + 1]).join("");
    return isMarked[start] ? html`<mark>${part}</mark>` : part;
  });
}

export const MarkedText = ({ reading: { text, unread } }) => html`<p data-marked>${marked(text, unread)}</p>`;

export function Reading({ reading: { runs, lines, faults }, problem }) {
  const wrong = problem ? [problem] : faults;
  return html`
    <section class=${classes("skill-reading", (!runs || wrong.length > 0) && "declared")} aria-live="polite">
      <h3>${say("will_run")}</h3>
      <${List} class="sentences" items=${problem ? [] : [...lines.entries()]} keyOf=${([place]) => place}>
        ${([, line]) => html`<li>${line}</li>`}
      <//>
      ${wrong.map((fault) => html`<p class="tone-danger">${fault}</p>`)}
    </section>`;
}

function Columns({ offers, isItem }) {
  const shown = isItem ? ITEM_COLUMNS : Object.keys(offers.columns).filter((column) => column !== "text");
  const input = (column) => {
    const own = { name: column, label: offers.columns[column], required: column === "name" };
    return html`<${TextField} key=${column} list=${column === "timing" ? "skill-timings" : undefined} ...${own} />`;
  };
  return html`
    <div class="skill-fields">${shown.map(input)}</div>
    <datalist id="skill-timings">${offers.timings.map((timing) => html`<option value=${timing} />`)}</datalist>`;
}

function Moments({ chosen, offers, change }) {
  const tick = ([moment, label]) => {
    const set = (on) => change({ moments: on ? [...chosen, moment] : chosen.filter((one) => one !== moment) });
    return html`<${Checkbox} key=${moment} label=${label} value=${chosen.includes(moment)} onChange=${set} />`;
  };
  return html`
    <details>
      <summary>${say("moments")}</summary>
      <div class="stack">
        <fieldset><legend>${say("moments_how")}</legend>${offers.moments.map(tick)}</fieldset>
        <${Checkbox} name="unasked" label=${say("unasked")} />
      </div>
    </details>`;
}

function Fields({ subject, facts, initial, values, change, isItem }) {
  const { offers } = facts;
  const live = useAnswer(useAfterPause(`reading ${subject} ${changeWords(values, initial, offers)}`));
  const reading = live.facts ?? facts.reading;
  const [startsOpen] = useState(() => matchMedia("(min-width: 600px)").matches);
  const ways = [
    ["read", say("run_read")],
    ["hand", say("run_hand")],
    ["declare", say("run_declare")],
  ];
  const understood = reading.from_text.filter(({ kind }) => offers.kinds.some(({ id }) => id === kind));
  const choose = (run) =>
    change(run === "hand" && values.effects.length === 0 ? { run, effects: understood } : { run });
  const aim = values.aim ?? reading.aim;
  const counting = { value: values.count ?? reading.count, onChange: (count) => change({ count }) };
  const effects = { effects: values.effects, offers, onChange: (next) => change({ effects: next }) };
  return html`
    <details open=${startsOpen}>
      <summary>${say("columns")} <small class="quiet">${columnsLine(values)}</small></summary>
      <${Columns} offers=${offers} isItem=${isItem} />
    </details>
    <${TextArea} name="text" label=${offers.columns.text} rows="3" maxlength=${offers.longest_text} placeholder=${isItem ? say("item_example") : ""} />
    ${facts.sheet_text && html`<p class="quiet">${say("sheet_text", { text: facts.sheet_text })}</p>`}
    ${reading.unread.length > 0 && html`<div><small class="tone-warning">${say("unread")}</small><${MarkedText} reading=${reading} /></div>`}
    <${Tabs} tabs=${ways} value=${values.run} onChange=${choose} />
    ${values.run === "hand" && html`<${Effects} ...${effects} />`}
    <${Reading} reading=${reading} problem=${live.refusal} />
    <div class="skill-fields">
      <${Select} label=${say("aim")} options=${offers.aims} value=${aim} onChange=${(next) => change({ aim: next })} />
      ${["enemy", "ally", "anyone"].includes(aim) && html`<${TextField} label=${say("count")} ...${counting} />`}
    </div>
    ${reading.has_switch && html`<${Select} name="adds" label=${say("adds")} hint=${say("adds_how")} options=${offers.adding} />`}
    ${reading.has_moments && html`<${Moments} chosen=${values.moments ?? reading.moments} offers=${offers} change=${change} />`}
    <div class="row end saving"><${Submit} class="primary">${say("save")}<//></div>`;
}

export function columnsLine({ level, timing, check, target, range, cost, limit }) {
  return [level && `SL${level}`, timing, check, target, range, cost, limit].filter(Boolean).join("／");
}

/** `subject` names the row in a line. An aim, a count or moments that are null follow the text. */
export function SkillForm({ subject, facts, isItem, onSaved }) {
  const { columns, run, effects, adds, unasked, offers } = facts;
  const initial = { ...columns, run, effects, adds, unasked, aim: null, count: null, moments: null };
  async function save(values) {
    await table.sendAnyTime(`edit ${subject} ${changeWords(values, initial, offers)}`);
    onSaved();
  }
  const form = { draft: `skill/${subject}`, about: JSON.stringify(initial), initial, enterSubmits: false };
  return html`
    <${Form} class="stack skill-editor" onSubmit=${save} ...${form}>
      ${(values, change) => html`<${Fields} ...${{ subject, facts, initial, values, change, isItem }} />`}
    <//>`;
}
