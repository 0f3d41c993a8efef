// The fields that a new creature's attack shares with a new power. Each comes with the words that it adds to the line.
import { Select } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { DiceField, dice, Figure, Section, TermSelect, worded } from "../line_form.js";
import { say } from "../view.js";

export const EFFECTS = {
  attack: 4,
  damage: "1d6+2",
  damage_type: "slashing",
  manner: "melee",
  reach: 5,
  range: 30,
  long_range: "",
  poison: "",
  condition: "",
  rounds: "",
  ability: "con",
  dc: 11,
};

export const ToHit = () => html`<${Figure} name="attack" label="to_hit" min=${-30} max=${99} />`;

export const Damage = ({ required }) =>
  html`<${DiceField} name="damage" required=${required} /><${TermSelect} kind="damage_type" name="damage_type" />`;

export const damageWords = (values) => values.damage.trim() && ["damage", dice(values.damage), values.damage_type];

export function Reach({ values: { manner, range } }) {
  const least = Number.parseInt(range, 10) || 5;
  return html`
    <${Select} label=${say("manner")} name="manner" options=${worded("manner", ["melee", "ranged", "thrown"])} />
    ${manner !== "ranged" && html`<${Figure} name="reach" min=${5} max=${9999} />`}
    ${manner !== "melee" && html`<${Figure} name="range" min=${5} max=${9999} />`}
    ${manner !== "melee" && html`<${Figure} name="long_range" min=${least} max=${9999} optional />`}`;
}

export const reachWords = ({ manner, reach, range, long_range: long }) => [
  manner !== "ranged" && ["reach", reach],
  manner !== "melee" && ["range", long ? `${range}/${long}` : range],
];

export const Save = () => html`
  <${TermSelect} kind="ability" name="ability" label=${say("saved_with")} />
  <${Figure} name="dc" min=${0} max=${99} />`;

export const saveWords = ({ ability, dc }) => ["dc", ability, dc];

export const Condition = ({ values, required }) => html`
  <${TermSelect} kind="condition" name="condition" orNone required=${required} />
  ${values.condition && html`<${Figure} name="rounds" min=${1} max=${9999} optional />`}`;

export const conditionWords = ({ condition, rounds }) =>
  condition && ["condition", condition, rounds && [rounds, "rounds"]];

const hasRider = ({ poison, condition }) => Boolean(poison.trim() || condition);

/** Poison or a condition that follows a hit, unless the target saves. */
export const Rider = ({ values }) => html`
  <${Section} name="rider">
    <${DiceField} name="poison" />
    <${Condition} values=${values} />
    ${hasRider(values) && html`<${Save} />`}
  <//>`;

export const riderWords = (values) =>
  hasRider(values) && [
    saveWords(values),
    values.poison.trim() && ["poison", dice(values.poison)],
    conditionWords(values),
  ];
