// A creature that the GM makes up on the spot.
import { quoted } from "../../table/quoting.js";
import { Checkbox, Select, TextField } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { listed } from "../../words.js";
import { Figure, LineForm, NOT_BLANK, Section, worded } from "../line_form.js";
import { say, termsOf } from "../view.js";
import { Damage, damageWords, EFFECTS, Reach, Rider, reachWords, riderWords, ToHit } from "./effects.js";

const DEFENCES = ["resistances", "vulnerabilities", "immunities"];
const MODIFIERS = ["initiative", "perception", "stealth"];
const INITIAL = {
  ...EFFECTS,
  ...Object.fromEntries(MODIFIERS.map((name) => [name, 0])),
  name: "",
  ac: 13,
  hp: 11,
  count: 1,
  size: 1,
  speed: 30,
  attacks: 1,
};

const ticked = (defence, values) => Object.keys(termsOf("damage_type")).filter((type) => values[`${defence}/${type}`]);

function Defence({ defence, values }) {
  const names = termsOf("damage_type");
  const box = ([type, label]) => html`<${Checkbox} key=${type} name="${defence}/${type}" label=${label} />`;
  return html`
    <details class="r-section">
      <summary>${say(defence)} <b>${listed(ticked(defence, values).map((type) => names[type]))}</b></summary>
      <div class="row">${Object.entries(names).map(box)}</div>
    </details>`;
}

const fields = (values) => html`
  <${TextField} label=${say("name")} name="name" size="12" maxlength="60" ...${NOT_BLANK} />
  <${Figure} name="ac" min=${0} max=${99} />
  <${Figure} name="hp" min=${1} max=${99999} />
  <${Figure} name="count" min=${1} max=${60} />
  <${Select} label=${say("size")} name="size" options=${worded("size", [1, 2, 3, 4])} />
  <${Figure} name="speed" min=${0} max=${9999} />
  ${MODIFIERS.map((name) => html`<${Figure} key=${name} name=${name} label="${name}_bonus" min=${-30} max=${99} />`)}
  <${Section} name="do_attack">
    <${ToHit} /><${Damage} required /><${Figure} name="attacks" label="attack_count" min=${1} max=${9} />
    <${Reach} values=${values} />
  <//>
  <${Rider} values=${values} />
  ${DEFENCES.map((defence) => html`<${Defence} key=${defence} defence=${defence} values=${values} />`)}`;

function creatureWords(values) {
  const figures = ["ac", "hp", "count", "size", "speed", "attack", "attacks", ...MODIFIERS];
  const defences = DEFENCES.map((defence) => [defence, ...ticked(defence, values)]).filter((words) => words.length > 1);
  return [
    ["creature", quoted(values.name)],
    figures.map((name) => [name, values[name]]),
    [damageWords(values), reachWords(values), riderWords(values), defences],
  ];
}

/** `place` is the words that say where it comes. */
export function OwnCreature({ place, done }) {
  const move = (values) => [creatureWords(values), place];
  return html`<${LineForm} name="bring_on" initial=${INITIAL} submitClass="primary" ...${{ move, done }}>${fields}<//>`;
}
