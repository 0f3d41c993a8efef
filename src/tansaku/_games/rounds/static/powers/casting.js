// One spell or feature: what it does, its level, option and amount, and whom it is used on.
import { table } from "../../table/session.js";
import { Tabs } from "../../ui/button.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { Checkbox, Select } from "../../ui/fields.js";
import { html, useState } from "../../ui/html.js";
import { sendPower } from "../hand.js";
import { lineOf } from "../line_form.js";
import { startAiming } from "../map/aiming.js";
import { Orders } from "../sheet/orders.js";
import { change, NOTHING_CHOSEN, say } from "../view.js";
import { Aims } from "./aims.js";
import { Loading, obstacleTo, Tags, untilAsked, useKit } from "./kit.js";
import { rememberSpell } from "./recent.js";

const MOST_TABS = 6;

/** Sends a power's line, or hands it to the map to be aimed. `choices` are the words that follow its targets. */
async function use({ who, way, stamp }, targets, choices) {
  const { verb, word, name, occasion } = way;
  const prefix = occasion === "react" ? `react ${table.handle(who)}` : "";
  const named = [occasion === "between" && table.handle(who), word];
  if (way.aim === "square") {
    startAiming({ who, prefix, verb, name, words: [named, choices], teleport: way.teleports });
  } else {
    await sendPower(who, prefix, lineOf([verb, named, targets.map((id) => table.handle(id)), choices]), stamp);
    change(NOTHING_CHOSEN);
  }
  if (way.level > 0) rememberSpell(who, way.id);
  closeDialogs();
}

function Levels({ levels, value, onChange }) {
  if (!levels[0].level) return null;
  const tabs = levels.map((one) => [one.level, say("level_with_slots", one)]);
  return html`<${Tabs} class="row r-levels" ...${{ tabs, value, onChange }} />`;
}

function Options({ options, value, onChange }) {
  const pairs = options.map(({ word, name }) => [word, name]);
  if (options.length <= MOST_TABS) return html`<${Tabs} tabs=${pairs} ...${{ value, onChange }} />`;
  return html`<${Select} label=${say("option")} name="option" options=${pairs} ...${{ value, onChange }} />`;
}

function Amount({ way: { pool, heals }, value, onChange }) {
  const amounts = Array.from({ length: pool }, (_, place) => place + 1);
  const options = heals ? [[0, say("as_needed")], ...amounts] : amounts;
  return html`<${Select} label=${say("amount_of_pool", { pool })} name="amount" ...${{ options, value, onChange }} />`;
}

function Choices({ who, way, stamp }) {
  const [chosen, setChosen] = useState({});
  const set = (name) => (value) => setChosen({ ...chosen, [name]: value });
  const ritual = way.as_ritual && (Boolean(way.why) || (chosen.ritual ?? true));
  const at = (!ritual && way.levels.find(({ level }) => level === chosen.level)) || way.levels[0];
  const option = at.options.find(({ word }) => word === chosen.option) ?? at.options[0];
  const amount = way.pool && Math.min(chosen.amount ?? (way.heals ? 0 : 1), way.pool);
  const words = [option?.word, ritual ? "ritual" : at.level > 0 && ["level", at.level], amount > 0 && amount];
  const onUse = (targets) => use({ who, way, stamp }, targets, words);
  const figures = option ? option.figures : at.figures;
  return html`
    ${way.ends && html`<p class="r-warning" role="note">${say("ends_concentration", { name: way.ends })}</p>`}
    ${way.as_ritual && html`<${Checkbox} name="ritual" label=${say("as_ritual")} value=${ritual} disabled=${Boolean(way.why)} onChange=${set("ritual")} />`}
    ${!ritual && html`<${Levels} levels=${way.levels} value=${at.level} onChange=${set("level")} />`}
    ${option && html`<${Options} options=${at.options} value=${option.word} onChange=${set("option")} />`}
    ${figures && html`<p class="r-figures">${figures}</p>`}
    ${way.pool > 0 && html`<${Amount} way=${way} value=${amount} onChange=${set("amount")} />`}
    <${Aims} most=${at.targets} verb=${say(`do_${way.verb}`)} ...${{ who, way, onUse }} />`;
}

function Casting({ who, id, word }) {
  const { kit, refusal, stamp } = useKit(who, word);
  const way = kit?.ways.find((one) => one.id === id);
  if (!way) return html`<${Loading} refusal=${kit ? say("no_longer") : refusal} />`;
  const why = obstacleTo(way);
  const unusable = html`
    ${way.figures && html`<p class="r-figures">${way.figures}</p>`}
    <p class="r-warning" role="note">${why}</p>
    ${way.triggered && html`<${Orders} who=${who} only=${[way.word]} />`}`;
  return html`
    <${Tags} of=${way} />
    ${way.text && html`<p class="r-line">${way.text}</p>`}
    ${way.by_hand && html`<p class="r-line quiet">${say("by_hand", { note: way.by_hand })}</p>`}
    ${why ? unusable : html`<${Choices} ...${{ who, way, stamp }} />`}`;
}

/** Opens the choices for one of a creature's powers. Using it closes the picker too. */
export function openCasting(who, { id, word, name }) {
  const draw = () => html`<${Casting} ...${{ who, id, word }} />`;
  openDialog(name, draw, { kind: "r-casting", lastsWhile: untilAsked(who) });
}
