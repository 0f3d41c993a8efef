// A creature's HP, conditions, effects and senses, by the GM's hand.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { Select } from "../../ui/fields.js";
import { Meter } from "../../ui/figures.js";
import { Form } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { List, Row, useSteadyItems } from "../../ui/list.js";
import { DiceField, dice, Figure, LineForm, lineOf, TermSelect } from "../line_form.js";
import { creatureOf, say, termsOf } from "../view.js";
import { ENDING, Ending, endingWords, openNewEffect } from "./named_effect.js";

const LEVELLED = "exhaustion";
const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"];

function Hurt({ who }) {
  const move = ({ amount, type }) => ["damage", who, dice(amount), type];
  return html`
    <${LineForm} name="hurt" draft="hurt/${who}" initial=${{ amount: "", type: "" }} keep=${["type"]} move=${move}>
      <${DiceField} name="amount" required /><${TermSelect} kind="damage_type" name="type" orNone />
    <//>`;
}

function Heal({ who }) {
  const kinds = [
    ["", "HP"],
    ["temp", say("temp_hp")],
  ];
  const move = ({ amount, kind }) => ["heal", who, dice(amount), kind];
  return html`
    <${LineForm} name="heal" draft="heal/${who}" initial=${{ amount: "", kind: "" }} move=${move}>
      <${DiceField} name="amount" required /><${Select} label=${say("kind")} name="kind" options=${kinds} />
    <//>`;
}

const Revive = ({ who }) => html`
  <${LineForm} name="revive" draft="revive/${who}" initial=${{ hp: 1 }} move=${({ hp }) => ["set", who, "hp", hp]}>
    <${Figure} name="hp" min=${1} max=${99999} />
  <//>`;

/** A press puts a condition on, with the end that the fields give, or takes it off. */
function Conditions({ who, creature: { conditions, hp } }) {
  const put = (key, values) => table.sendAnyTime(lineOf(["condition", who, key, endingWords(values, "save")]));
  const toggle =
    (values) =>
    ([key, label]) => {
      const has = conditions.includes(key);
      const onClick = () => (has ? table.sendAnyTime(`condition ${who} off ${key}`) : put(key, values));
      const disabled = key === "unconscious" && hp === 0;
      return html`<${Button} key=${key} class="small" aria-pressed=${has} ...${{ onClick, disabled }}>${label}<//>`;
    };
  const fields = (values) => html`
    <${Ending} values=${values} />
    <div class="row r-toggles">
      ${Object.entries(termsOf("condition")).map(toggle(values))}
      ${conditions.includes(LEVELLED) && html`<${Button} class="small" onClick=${() => put(LEVELLED, values)}>${say("one_more_level", { name: termsOf("condition")[LEVELLED] })}<//>`}
    </div>`;
  return html`
    <h3>${say("conditions")}</h3>
    <${Form} class="row fields r-form" draft="conditions/${who}" initial=${ENDING} enterSubmits=${false}>${fields}<//>
    ${hp === 0 && html`<p class="quiet">${say("out_cold")}</p>`}`;
}

function Effects({ who, creature }) {
  const named = useSteadyItems(
    creature.effects.filter(({ condition }) => !condition),
    ({ word }) => word,
  );
  const row = ({ name, ends, word, isGone }) => html`
    <${Row} title=${name} note=${ends} isGone=${isGone}>
      <${Button} class="small" aria-label=${say("end_named", { name })} onClick=${() => table.sendAnyTime(`effect ${who} off ${word}`)}>${say("end_it")}<//>
    <//>`;
  return html`
    <div class="row"><h3 class="grow">${say("named_effects")}</h3><${Button} class="small" onClick=${() => openNewEffect(creature)}>${say("add_effect")}…<//></div>
    <${List} items=${named} keyOf=${({ word }) => word}>${row}<//>`;
}

function Senses({ who, creature: { senses } }) {
  const initial = Object.fromEntries(SENSES.map((sense) => [sense, senses[sense] ?? 0]));
  async function onSubmit(values) {
    const changed = SENSES.filter((sense) => values[sense] !== initial[sense]);
    for (const sense of changed) await table.sendAnyTime(`set ${who} ${sense} ${values[sense]}`);
  }
  return html`
    <h3>${say("senses")}</h3>
    <${Form} class="row fields r-form" draft="senses/${who}" submit=${say("set_senses")} ...${{ initial, onSubmit }}>
      ${SENSES.map((sense) => html`<${Figure} key=${sense} name=${sense} label="sense_${sense}" min=${0} max=${9999} />`)}
    <//>`;
}

function Editor({ creature }) {
  const { hp, max_hp: most, dead, here, hero } = creature;
  const who = table.handle(creature.id);
  const command = (verb) =>
    html`<${Button} class="small" onClick=${() => table.sendAnyTime(`${verb} ${who}`)}>${say(verb)}<//>`;
  const living = html`<${Hurt} who=${who} /><${Heal} who=${who} /><${Conditions} who=${who} creature=${creature} /><${Effects} who=${who} creature=${creature} /><${Senses} who=${who} creature=${creature} />`;
  return html`
    <${Meter} label="HP" now=${hp} most=${most} />
    ${dead ? html`<${Revive} who=${who} />` : living}
    <div class="row">${!here && command("rejoin")}${!hero && command("remove")}</div>`;
}

export function openEditor({ id, name }) {
  openDialog(name, () => html`<${Editor} creature=${creatureOf(id)} />`, { lastsWhile: () => Boolean(creatureOf(id)) });
}
