// Forms that send one command, their fields, and the parts that its line is made of.
import { Refused } from "../api.js";
import { table } from "../table/session.js";
import { NumberField, Select, TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { sendInTurn } from "./hand.js";
import { say, termsOf } from "./view.js";

const DICE = /^\+? *(\d* *d\d*|\d+)( *[-+−] *\d+)*$/i;

/** Joins words in lists of any depth, of which the blank are left out. */
export const lineOf = (words) =>
  words
    .flat(Number.POSITIVE_INFINITY)
    .filter((word) => word || word === 0)
    .join(" ");

/**
 * `move(values)` gives a listed move, or a line's words as for `lineOf`.
 * A form `inTurn` acts for whoever has the turn, so it is refused if the table has moved on unseen.
 */
export function LineForm({ name, draft = name, move, inTurn, done, ...props }) {
  async function onSubmit(values) {
    const made = move(values);
    const sent = Array.isArray(made) ? lineOf(made) : made;
    await (inTurn ? sendInTurn(sent) : table.sendAnyTime(sent));
    done?.();
  }
  return html`<${Form} class="row fields r-form" draft=${draft} submit=${say(name)} onSubmit=${onSubmit} ...${props} />`;
}

/** Gives dice as a command takes them. Anything else is refused here, or its words would be read as other fields. */
export function dice(typed) {
  const text = typed.normalize("NFKC").trim();
  if (!DICE.test(text)) throw new Refused(say("not_dice", { text: typed }));
  return text;
}

/** Gives a text field's props for one that needs more than spaces. */
export const NOT_BLANK = { required: true, pattern: ".*\\S.*" };

export const Figure = ({ name, label = name, min, max, optional }) =>
  html`<${NumberField} label=${say(label)} name=${name} min=${min} max=${max} required=${!optional} />`;

export const DiceField = ({ name, label = name, ...props }) =>
  html`<${TextField} label=${say(label)} name=${name} class="r-dice" placeholder="2d6+3" ...${props} />`;

/** A titled group of a form's fields. */
export const Section = ({ name, children }) =>
  html`<fieldset class="r-section"><legend>${say(name)}</legend><div class="row fields">${children}</div></fieldset>`;

/** Gives a select's options: each of `values`, under the wording `PREFIX_value`. */
export const worded = (prefix, values) => values.map((value) => [value, say(`${prefix}_${value}`)]);

/** Chooses among the game's terms of one kind. With `orNone`, it may be left blank. */
export function TermSelect({ kind, orNone, ...props }) {
  const options = [...(orNone ? [["", "—"]] : []), ...Object.entries(termsOf(kind))];
  return html`<${Select} label=${say(kind)} options=${options} ...${props} />`;
}

/** Chooses between the action and the bonus action. Its value is the command's word for that. */
export function Cost() {
  const options = [
    ["", say("action")],
    ["bonus", say("bonus_short")],
  ];
  return html`<${Select} label=${say("cost")} name="cost" options=${options} />`;
}
