// The GM's own named effect: whom it is put on, its modifiers and conditions, and its end.
import { Refused } from "../../api.js";
import { quoted } from "../../table/quoting.js";
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { Checkbox, Select, TextField } from "../../ui/fields.js";
import { numberIn } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { DiceField, dice, Figure, LineForm, NOT_BLANK, Section, TermSelect, worded } from "../line_form.js";
import { creatureOf, say, termsOf } from "../view.js";

const MOST_MODIFIERS = 6;
const SUMS = ["add", "subtract"];
const OF_A_ROLL = [...SUMS, "advantage", "disadvantage"];
/** For each thing that can be modified: the ways, and the kinds of term that can narrow it. */
const SUBJECTS = {
  attack: { ways: OF_A_ROLL, scopes: ["scope"] },
  attacked: { ways: OF_A_ROLL, scopes: ["scope"] },
  save: { ways: OF_A_ROLL, scopes: ["ability", "scope"] },
  check: { ways: OF_A_ROLL, scopes: ["ability", "skill", "scope"] },
  damage: { ways: [...SUMS, "half"], scopes: ["scope"] },
  taken: { ways: ["half", "double", "none", "subtract"], scopes: ["damage_type", "scope"] },
  ac: { ways: SUMS, scopes: [] },
  speed: { ways: [...SUMS, "half", "double"], scopes: [] },
  max_hp: { ways: [...SUMS, "half"], scopes: [] },
};
const UNITS = ["rounds", "minutes", "hours"];

export const ENDING = { unit: "", length: 1, new_save: "", dc: 13 };

/** How long something lasts, and its repeated save. `turns` adds the ends that only an effect can have. */
export const Ending = ({ values: { unit, new_save: save }, turns = [] }) => html`
  <${Select} label=${say("lasts")} name="unit" options=${[["", say("until_ended")], ...worded("unit", [...UNITS, ...turns])]} />
  ${UNITS.includes(unit) && html`<${Figure} name="length" min=${1} max=${9999} />`}
  <${TermSelect} kind="ability" name="new_save" label=${say("new_save")} orNone />
  ${save && html`<${Figure} name="dc" min=${0} max=${99} />`}`;

/** `keyword` is the command's word for the repeated save. */
export function endingWords({ unit, length, new_save: save, dc }, keyword) {
  const figure = (typed, least) => {
    const number = numberIn(typed);
    if (!Number.isInteger(number) || number < least) throw new Refused(say("not_a_count", { text: typed ?? "" }));
    return number;
  };
  const lasts = UNITS.includes(unit) ? [figure(length, 1), unit] : unit && ["until", unit];
  return [lasts, save && [keyword, save, figure(dc, 0)]];
}

const scopesOf = (subject) => Object.assign({}, ...SUBJECTS[subject].scopes.map(termsOf));

/** Gives one row of the form, less any choice that was made for another subject. */
function modifierIn(values, place) {
  const [subject, scope, way, by, type] = ["on", "scope", "way", "by", "type"].map(
    (part) => values[`${part}/${place}`],
  );
  if (!subject) return null;
  const { ways } = SUBJECTS[subject];
  return { subject, scope: scope in scopesOf(subject) ? scope : "", way: ways.includes(way) ? way : ways[0], by, type };
}

function Modifier({ values, change, place }) {
  const { subject, scope, way } = modifierIn(values, place) ?? {};
  const own = (part, value) => ({
    name: `${part}/${place}`,
    value,
    onChange: (next) => change({ [`${part}/${place}`]: next }),
  });
  const parts =
    subject &&
    html`
    ${SUBJECTS[subject].scopes.length > 0 && html`<${Select} label=${say("scope")} options=${[["", say("always")], ...Object.entries(scopesOf(subject))]} ...${own("scope", scope)} />`}
    <${Select} label=${say("change")} options=${worded("way", SUBJECTS[subject].ways)} ...${own("way", way)} />
    ${SUMS.includes(way) && html`<${DiceField} name="by/${place}" label="amount" placeholder="1d4" required />`}
    ${subject === "damage" && way === "add" && html`<${TermSelect} kind="damage_type" name="type/${place}" orNone />`}`;
  return html`<div class="row fields r-whole"><${TermSelect} kind="subject" name="on/${place}" orNone />${parts}</div>`;
}

function modifierWords({ subject, scope, way, by, type }) {
  if (!SUMS.includes(way)) return [subject, scope, way];
  const signed = (way === "add" ? "+" : "-") + dice(by).replace(/^\+|\s/g, "");
  return [subject, scope, signed, subject === "damage" && way === "add" && type];
}

function NewEffect({ id, done }) {
  const living = table.frame.board.creatures.filter(({ here, dead }) => here && !dead);
  const listed = Object.entries(termsOf("effect"));
  const places = ({ rows }) => Array.from({ length: rows }, (_, place) => place);
  function move(values) {
    const targets = living.filter((one) => values[`at/${one.id}`]).map((one) => table.handle(one.id));
    if (targets.length === 0) throw new Refused(say("tick_someone"));
    const modifiers = places(values)
      .map((place) => modifierIn(values, place))
      .filter(Boolean);
    const condition = values.condition && ["condition", values.condition];
    return [
      "effect",
      targets,
      values.listed || quoted(values.name),
      modifiers.map(modifierWords),
      condition,
      endingWords(values, "new_save"),
    ];
  }
  const fields = (values, change) => html`
    ${listed.length > 0 && html`<${Select} label=${say("listed_effect")} name="listed" options=${[["", say("source_own")], ...listed]} />`}
    ${!values.listed && html`<${TextField} label=${say("name")} name="name" size="12" maxlength="60" ...${NOT_BLANK} />`}
    <${TermSelect} kind="condition" name="condition" orNone />
    <${Section} name="modifiers">
      ${places(values).map((place) => html`<${Modifier} key=${place} ...${{ values, change, place }} />`)}
      ${values.rows < MOST_MODIFIERS && html`<${Button} class="small" onClick=${() => change({ rows: values.rows + 1 })}>${say("another_modifier")}<//>`}
    <//>
    <${Section} name="ending"><${Ending} values=${values} turns=${["start", "end"]} /><//>
    <${Section} name="aim">${living.map((one) => html`<${Checkbox} key=${one.id} name="at/${one.id}" label=${one.name} />`)}<//>`;
  const blank = Array.from({ length: MOST_MODIFIERS }, (_, place) => [`by/${place}`, "1"]);
  const initial = {
    ...ENDING,
    ...Object.fromEntries(blank),
    [`at/${id}`]: true,
    name: say("effect"),
    listed: "",
    condition: "",
    rows: 1,
  };
  return html`<${LineForm} name="put_effect" draft="effect/${id}" submitClass="primary" ...${{ initial, move, done }}>${fields}<//>`;
}

export function openNewEffect({ id }) {
  const draw = (close) => html`<${NewEffect} id=${id} done=${close} />`;
  openDialog(say("add_effect"), draw, { kind: "r-tall", lastsWhile: () => Boolean(creatureOf(id)) });
}
