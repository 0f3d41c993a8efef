// The figures that the user of a declared skill gives. They are remembered for its next use.
import { quoted } from "../table/quoting.js";
import { readDraft, useDraft } from "../ui/drafts.js";
import { Select, TextField } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";

const BY_COMMAND = ["hit", "damage", "heal", "restore", "revive", "check", "evade", "pdef", "mdef", "initiative"];
const TYPES = ["physical", "magic", "piercing"];
const FEW = 2;

const keyOf = (who, skill) => `figures/${who}/${skill.key}`;
const typed = (value) => (value ?? "").replace(/\s/g, "");

/** Gives the words for a skill's remembered figures, of those that are `taken`. Only a command takes a type. */
export function givenWords(who, skill, taken = BY_COMMAND) {
  const values = (skill.declared && readDraft(keyOf(who, skill))) || {};
  const words = taken
    .filter((name) => typed(values[name]))
    .flatMap((name) => {
      const type = name === "damage" && taken === BY_COMMAND && values.type;
      return [name, typed(values[name]), type || ""];
    });
  if (skill.isUnentered && typed(values.mp)) words.push("mp", typed(values.mp));
  if (skill.isUnentered) words.push("as", quoted(values.name?.trim() || skill.name));
  return words.filter(Boolean);
}

/** Shows the likely figures and those given before. `onChange` follows each change. */
export function GivenFigures({ who, skill, taken = BY_COMMAND, onChange }) {
  const [values, setValues] = useDraft(keyOf(who, skill), {});
  function set(name, value) {
    setValues({ ...values, [name]: value });
    onChange?.();
  }
  const bound = (name, label) => ({ label, value: values[name] ?? "", onChange: (value) => set(name, value) });
  const shown = taken.filter((name) => taken.length <= FEW || name in values || skill.figures?.includes(name));
  // Beside a bonus to hit, damage is added to an attack's. A spell's is the whole of it.
  const title = (name) =>
    t(`ui_turn.figure_${name === "damage" && skill.figures?.includes("hit") ? "more_damage" : name}`);
  const others = taken.filter((name) => !shown.includes(name)).map((name) => [name, title(name)]);
  const field = (name) =>
    html`<${TextField} key=${name} data-figure=${name} maxlength="30" placeholder="2D+3" ...${bound(name, title(name))} />`;
  const types = [["", t("ui_turn.type_usual")], ...TYPES.map((type) => [type, t(`ui_turn.type_${type}`)])];
  const more = { "aria-label": t("ui_turn.more_figures"), options: [["", t("ui_turn.more_figures")], ...others] };
  return html`
    <div class="row fields given">
      ${skill.isUnentered && html`<${TextField} data-figure="name" maxlength="60" ...${bound("name", t("ui_turn.unentered_name"))} />`}
      ${skill.isUnentered && html`<${TextField} data-figure="mp" maxlength="4" inputmode="numeric" ...${bound("mp", "MP")} />`}
      ${shown.map(field)}
      ${taken === BY_COMMAND && shown.includes("damage") && html`<${Select} options=${types} ...${bound("type", t("ui_turn.damage_type"))} />`}
      ${others.length > 0 && html`<${Select} value="" onChange=${(name) => name && set(name, "")} ...${more} />`}
    </div>`;
}
