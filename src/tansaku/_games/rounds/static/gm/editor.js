// A creature's HP and conditions, by the GM's hand.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { Select } from "../../ui/fields.js";
import { Meter } from "../../ui/figures.js";
import { html } from "../../ui/html.js";
import { dice, LineForm, TermSelect } from "../line_form.js";
import { creatureOf, say, termsOf } from "../view.js";
import { DiceField, Figure } from "./effects.js";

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

function Conditions({ who, creature: { conditions, hp } }) {
  function toggle([key, label]) {
    const has = conditions.includes(key);
    const onClick = () => table.sendAnyTime(has ? `condition ${who} off ${key}` : `condition ${who} ${key}`);
    const disabled = key === "unconscious" && hp === 0;
    return html`<${Button} key=${key} class="small" aria-pressed=${has} ...${{ onClick, disabled }}>${label}<//>`;
  }
  return html`
    <h3>${say("conditions")}</h3>
    <div class="row">${Object.entries(termsOf("condition")).map(toggle)}</div>
    ${hp === 0 && html`<p class="quiet">${say("out_cold")}</p>`}`;
}

function Editor({ creature }) {
  const { hp, max_hp: most, dead, here, hero } = creature;
  const who = table.handle(creature.id);
  const command = (verb) =>
    html`<${Button} class="small" onClick=${() => table.sendAnyTime(`${verb} ${who}`)}>${say(verb)}<//>`;
  const living = html`<${Hurt} who=${who} /><${Heal} who=${who} /><${Conditions} who=${who} creature=${creature} />`;
  return html`
    <${Meter} label="HP" now=${hp} most=${most} />
    ${dead ? html`<${Revive} who=${who} />` : living}
    <div class="row">${!here && command("rejoin")}${!hero && command("remove")}</div>`;
}

export function openEditor({ id, name }) {
  openDialog(name, () => html`<${Editor} creature=${creatureOf(id)} />`, { lastsWhile: () => Boolean(creatureOf(id)) });
}
