// Giving a creature a weapon, a spell or a feature.
import { quoted } from "../../table/quoting.js";
import { table } from "../../table/session.js";
import { openDialog } from "../../ui/dialog.js";
import { Checkbox, Select, TextField } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { Cost, DiceField, dice, Figure, LineForm, NOT_BLANK, Section, TermSelect, worded } from "../line_form.js";
import { creatureOf, say } from "../view.js";
import * as effects from "./effects.js";

const { Condition, Damage, Reach, Rider, Save, ToHit } = effects;
const INITIAL = {
  ...effects.EFFECTS,
  name: "",
  effect: "attack",
  cost: "",
  amount: "",
  targets: 1,
  uses: "",
  rest: "long",
  shape: "",
  area: 20,
  from: 0,
};

const restoring = (field) => ({
  Fields: () => html`<${DiceField} name="amount" required />`,
  words: ({ amount }) => [field, dice(amount)],
  isFriendly: true,
});

/** Each thing that a power can do: its fields, their words, and whether a creature may do it to itself. */
const EFFECTS = {
  attack: {
    Fields: ({ values }) => html`
      <${ToHit} /><${Damage} /><${Checkbox} name="spell" label=${say("spell")} /><${Rider} values=${values} />`,
    words: (values) => [
      "attack",
      values.attack,
      effects.damageWords(values),
      effects.riderWords(values),
      values.spell && "spell",
    ],
  },
  save: {
    Fields: ({ values }) => html`
      <${Save} /><${Damage} /><${Checkbox} name="half" label=${say("half")} /><${Condition} values=${values} />`,
    words: (values) => [
      effects.saveWords(values),
      effects.damageWords(values),
      effects.conditionWords(values),
      values.half && "half",
    ],
  },
  heal: restoring("heal"),
  temp: restoring("temp_hp"),
  condition: {
    Fields: ({ values }) => html`<${Condition} values=${values} required />`,
    words: effects.conditionWords,
    isFriendly: true,
  },
};

const isOnSelf = (values) => EFFECTS[values.effect].isFriendly && values.self;
const hasArea = (values) => values.effect !== "attack" && values.shape;

const AreaSize = () => html`
  <${Figure} name="area" label="area_size" min=${5} max=${1000} />
  <${Figure} name="from" label="area_range" min=${0} max=${9999} />`;

const Aim = ({ values }) => html`
  ${values.effect !== "attack" && html`<${TermSelect} kind="shape_name" name="shape" orNone />`}
  ${hasArea(values) ? html`<${AreaSize} />` : html`<${Reach} values=${values} /><${Figure} name="targets" min=${1} max=${60} />`}`;

function aimWords(values) {
  if (isOnSelf(values)) return "self";
  if (hasArea(values)) return ["area", values.shape, values.area, values.from > 0 && ["range", values.from]];
  return [effects.reachWords(values), "targets", values.targets];
}

function fields(values) {
  const { Fields, isFriendly } = EFFECTS[values.effect];
  const rests = ["long", "short"].map((rest) => [rest, say(`do_rest_${rest}`)]);
  return html`
    <${TextField} label=${say("name")} name="name" size="12" maxlength="60" ...${NOT_BLANK} />
    <${Cost} />
    <${Figure} name="uses" min=${1} max=${99} optional />
    ${values.uses && html`<${Select} label=${say("back_on")} name="rest" options=${rests} />`}
    <${Section} name="effect">
      <${Select} label=${say("kind")} name="effect" options=${worded("effect", Object.keys(EFFECTS))} />
      <${Fields} values=${values} />
    <//>
    <${Section} name="aim">
      ${isFriendly && html`<${Checkbox} name="self" label=${say("self_only")} />`}
      ${!isOnSelf(values) && html`<${Aim} values=${values} />`}
    <//>`;
}

function NewPower({ id, done }) {
  const move = (values) => [
    ["power", table.handle(id), quoted(values.name), values.cost],
    EFFECTS[values.effect].words(values),
    aimWords(values),
    values.uses && ["uses", values.uses, values.rest],
  ];
  return html`
    <p class="quiet">${say("power_how")}</p>
    <${LineForm} name="give_power" draft="power/${id}" initial=${INITIAL} submitClass="primary" ...${{ move, done }}>${fields}<//>`;
}

export function openNewPower({ id, name }) {
  const draw = (close) => html`<${NewPower} id=${id} done=${close} />`;
  openDialog(say("power_of", { name }), draw, { lastsWhile: () => Boolean(creatureOf(id)) });
}
