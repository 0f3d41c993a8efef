// The lines that the skill editor sends.
import { t } from "../words.js";

export const say = (key, values) => t(`ui_editor.${key}`, values);

const oneLine = (text) => text.trim().replace(/\s+/g, " ");
const oneWord = (text) => String(text ?? "").replace(/\s+/g, "");
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

function valueWord({ shape }, value) {
  if (shape === "switch") return value ? "on" : "off";
  return shape === "choices" ? (value ?? []).join(",") : oneWord(value);
}

/** An effect of a kind that has no form is kept by its place. */
function effectWords({ kind, values, place }, kinds) {
  const fields = kinds.find(({ id }) => id === kind)?.fields;
  if (!fields) return `keep ${place}`;
  const given = fields.flatMap((field) => {
    const word = valueWord(field, values[field.name]);
    if (word === valueWord(field, field.default)) return [];
    return word || field.if_empty ? [field.name, word || "-"] : [];
  });
  return ["effect", kind, ...given].join(" ");
}

function runWords({ run, effects }, initial, kinds) {
  if (run !== "hand") return run === initial.run && run === "read" ? [] : [run];
  return effects.length > 0 ? effects.map((effect) => effectWords(effect, kinds)) : ["declare"];
}

/** Gives the words of `edit` and `reading` that lead from a row's first values to these. */
export function changeWords(values, initial, { columns, kinds }) {
  const changed = Object.keys(columns).filter((column) => differ(values[column], initial[column]));
  const quoted = (column) => `${column} "${oneLine(values[column]).replace(/["＂]/g, "”")}"`;
  return [
    `adds ${values.adds}`,
    `unasked ${values.unasked ? "on" : "off"}`,
    ...changed.filter((column) => column !== "text").map(quoted),
    values.aim && `aim ${values.aim}`,
    oneWord(values.count) && `count ${oneWord(values.count)}`,
    values.moments && `moments ${values.moments.join(",") || "off"}`,
    ...runWords(values, initial, kinds),
    changed.includes("text") && `text ${oneLine(values.text) || "-"}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Splits pasted text into rows. A line with no name in brackets and few columns goes on with the row above. */
export function rowsIn(pasted) {
  const rows = [];
  for (const line of pasted.split(/\r?\n/).filter((one) => one.trim())) {
    const isRow = /^[\s・*\-●○◆◇■□]*[《≪«]/.test(line) || line.split(/[\t/／|｜]/).length > 4;
    // A line has no tabs, so a spreadsheet's cells are joined as a row's are.
    const text = line.includes("\t") ? line.replace(/[/／]/g, "∕").replaceAll("\t", "/") : line.trim();
    rows.push(isRow || rows.length === 0 ? text : `${rows.pop()} ${text}`);
  }
  return rows;
}
