// The form for one character: a field for each cell of its rows in the sheet.
import { newId } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { writeDraft } from "../ui/drafts.js";
import { Select, TextArea, TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { List } from "../ui/list.js";
import { listed, t } from "../words.js";
import { forClasses, ManyOffers, OneOffer } from "./offers.js";
import { DialogButtons, Folded, wordsFor } from "./parts.js";

const say = (key, values) => t(`ui_lobby_character.${key}`, values);
const isFigure = (text) => /^[+-]?\d+$/.test(text);
const isOfPower = ({ section }) => section === "powers";

/** Gives the form's values: the character's own cells by key, and `powers`, each with the cells of its row. */
function valuesOf(fields, rows = [[]]) {
  const byKey = (row) => Object.fromEntries(fields.map(({ key }, place) => [key, row[place] ?? ""]));
  return { ...byKey(rows[0]), powers: rows.map((row, place) => ({ id: `${place}`, cells: byKey(row) })) };
}

/** Gives the rows for those values. The first holds the character and its first power. */
function rowsOf(fields, values) {
  const isUsed = ({ cells }) => fields.some((field) => isOfPower(field) && cells[field.key]);
  const [first = {}, ...later] = values.powers.filter(isUsed).map(({ cells }) => cells);
  const ownCell = (field) => (isOfPower(field) ? first : values)[field.key] ?? "";
  const laterCell = (cells, field) => cells[field.key] ?? "";
  return [fields.map(ownCell), ...later.map((cells) => fields.map((field) => laterCell(cells, field)))];
}

const suggestionsId = (key) => `examples-${encodeURIComponent(key)}`;
const isShown = ({ role }) => role !== "data";
const namesOf = (offers) => offers.map(({ name }) => name);
const picksOf = ({ entries, offers, is_list }) => (is_list ? [...entries, ...namesOf(offers)] : entries);
const suggests = (field) =>
  picksOf(field).length === 0 && (field.offers.length > 0 || (!field.role && !field.examples.every(isFigure)));

/** A list whose entries may each take a line. One that is picked goes on a line of its own. */
function Lines({ field: { key, label, entries }, value = "", hint, onChange }) {
  const id = `lines-${encodeURIComponent(key)}`;
  const prompt = say("pick", { heading: label });
  const pick = (entry) => onChange([value.trimEnd(), entry].filter(Boolean).join("\n"));
  const rows = Math.min(value.split("\n").length * 2 + 1, 14);
  if (entries.length === 0)
    return html`<div class="listing lines"><${TextArea} ...${{ label, value, rows, onChange }} /></div>`;
  return html`
    <div class="listing lines">
      <label class="field" for=${id}>${label}</label>
      <${TextArea} aria-describedby="${id}-how" ...${{ id, value, rows, onChange }} />
      <small id="${id}-how" class="quiet">${hint}</small>
      <${Select} aria-label=${prompt} options=${[["", prompt], ...entries]} value="" onChange=${pick} />
    </div>`;
}

function Cell({ field, value = "", onChange }) {
  const { key, label, required, role } = field;
  const [example] = [...field.examples, ...namesOf(field.offers)];
  const entries = picksOf(field);
  const oneLine = value.replaceAll("\n", "; ");
  const input = html`
    <${TextField}
      label="${label || "—"}${required ? " *" : ""}"
      value=${oneLine}
      onChange=${onChange}
      required=${required}
      autofocus=${role === "name"}
      placeholder=${example ? say("example", { example }) : undefined}
      list=${suggests(field) ? suggestionsId(key) : undefined}
    />`;
  if (entries.length === 0)
    return html`<div class=${classes(["name", "address"].includes(role) && "double")}>${input}</div>`;
  const prompt = say("pick", { heading: label });
  const pick = (entry) => onChange(listed([oneLine, entry].filter(Boolean)));
  return html`
    <div class="listing">
      ${input}
      <${Select} aria-label=${prompt} options=${[["", prompt], ...entries]} value="" onChange=${pick} />
    </div>`;
}

function Cells({ section, fields, values, change, linesHint, classText }) {
  function cell(field) {
    const { key, role } = field;
    const set = (text) => change({ [key]: text });
    const Kind = { class: OneOffer, search: ManyOffers }[role] ?? (field.has_lines ? Lines : Cell);
    const own = role === "search" ? field : { ...field, offers: forClasses(field.offers, classText) };
    return html`<${Kind} key=${key} field=${own} value=${values[key]} hint=${linesHint} classText=${classText} onChange=${set} />`;
  }
  return html`<div class="cells ${section}">${fields.filter(isShown).map(cell)}</div>`;
}

function Power({ fields: inSheetOrder, cells, number, isNew, change, remove }) {
  const element = useRef();
  const names = inSheetOrder.filter(({ role }) => role === "power_name");
  const fields = [...new Set([...names, ...inSheetOrder])];
  // Any one of several columns may name a power, and a second name would be ignored.
  const [spareNames] = useState(() => {
    const blank = names.filter(({ key }) => !cells[key]);
    return blank.length === names.length ? blank.slice(1) : blank;
  });
  useLayoutEffect(() => void (isNew && element.current.querySelector("input").focus()), []);
  const shown = fields.filter(({ key }) => !spareNames.some((spare) => spare.key === key));
  const filled = fields
    .filter(isShown)
    .map(({ key }) => cells[key])
    .filter(Boolean);
  const [open] = useState(isNew || filled.length === 0);
  return html`
    <li ref=${element}>
      <${Folded} class="power" open=${open} title=${filled.slice(0, 4).join(" · ") || say("power", { number })}>
        <${Cells} section="powers" fields=${shown} values=${cells} change=${change} />
        <${Button} class="small" onClick=${remove}>${say("remove_power")}<//>
      <//>
    </li>`;
}

function Powers({ fields, powers, setPowers }) {
  const [added, setAdded] = useState(null);
  const adder = useRef();

  function add() {
    const id = newId();
    setAdded(id);
    setPowers([...powers, { id, cells: {} }]);
  }

  function row(power) {
    const { id, cells } = power;
    const place = powers.indexOf(power);
    const change = (changes) => setPowers(powers.with(place, { id, cells: { ...cells, ...changes } }));
    function remove() {
      setPowers(powers.toSpliced(place, 1));
      adder.current.focus();
    }
    return html`<${Power} number=${place + 1} isNew=${id === added} ...${{ fields, cells, change, remove }} />`;
  }
  return html`
    <div class="stack">
      <${List} class="stack" items=${powers} keyOf=${({ id }) => id}>${row}<//>
      <button type="button" ref=${adder} onClick=${add}>${say("add_power")}</button>
    </div>`;
}

function Section({ game, section, fields, values, change, classText }) {
  if (fields.length === 0) return null;
  const title = wordsFor(game, `section_${section}`) ?? section;
  const content =
    section === "powers"
      ? html`<${Powers} fields=${fields} powers=${values.powers} setPowers=${(powers) => change({ powers })} />`
      : html`<${Cells} linesHint=${wordsFor(game, "lines_how")} ...${{ section, fields, values, change, classText }} />`;
  if (section !== "other" && !game.hooks.foldedSections?.includes(section)) {
    return html`<fieldset><legend>${title}</legend>${content}</fieldset>`;
  }
  const isUnread = fields.every(({ role }) => role === "unread");
  return html`<${Folded} title=${title}>${isUnread && html`<p class="quiet">${say("unread")}</p>`}${content}<//>`;
}

function CharacterForm({ game, party, id, close }) {
  const { fields, sections } = party.preview;
  const draft = party.formKey(id);
  const initial = valuesOf(fields, party.characters.find((one) => one.id === id)?.rows);
  const save = (values) => party.save(id, (present) => rowsOf(present, values)).then(close);

  function cancel() {
    writeDraft(draft, undefined);
    close();
  }

  function suggestions({ key, examples, offers }) {
    const texts = offers.length > 0 ? namesOf(offers) : examples;
    return html`<datalist id=${suggestionsId(key)}>${texts.map((value) => html`<option value=${value} />`)}</datalist>`;
  }

  const classKey = fields.find(({ role }) => role === "class")?.key;
  const draw = (values, change) => html`
    <p class="quiet">${wordsFor(game, "character_how") ?? say("how")}</p>
    ${sections.map((section) => {
      const own = fields.filter((field) => field.section === section);
      return html`<${Section} key=${section} fields=${own} classText=${values[classKey]} ...${{ game, section, values, change }} />`;
    })}
    ${fields.filter(suggests).map(suggestions)}
    <${DialogButtons} onCancel=${cancel} submit=${say("save")} />`;
  return html`<${Form} class="stack character" ...${{ draft, initial }} onSubmit=${save} placesProblem>${draw}<//>`;
}

/** Opens the form of the party's character with this id, or with none a new character's. */
export function editCharacter(game, party, id) {
  const title = party.characters.find((one) => one.id === id)?.member.name ?? say("new");
  openDialog(title, (close) => html`<${CharacterForm} ...${{ game, party, id, close }} />`);
}
