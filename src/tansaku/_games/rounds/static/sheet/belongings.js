// A character's gold and items.
import { quoted } from "../../table/quoting.js";
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { Select, TextField } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { List, Row, useSteadyItems } from "../../ui/list.js";
import { Figure, LineForm, lineOf, NOT_BLANK, worded } from "../line_form.js";
import { Target } from "../target.js";
import { creatureOf, say } from "../view.js";

const othersThan = (who) => table.frame.characters.filter((name) => name !== who);

function Gold({ kit: { who, gold } }) {
  const ways = [
    ...worded("gold", ["gain", "pay", ...(table.frame.seat.leads ? ["share"] : [])]),
    ...othersThan(who).map((name) => [table.handle(name), say("hand_to", { name })]),
  ];
  function move({ way, amount }) {
    if (way === "share") return ["gold", "share", amount];
    return ["gold", table.handle(who), { gain: `+${amount}`, pay: `-${amount}` }[way] ?? ["give", way, amount]];
  }
  return html`
    <h3>${say("gold_held", { gold })}</h3>
    <${LineForm} name="note_down" draft="gold/${who}" initial=${{ way: "gain", amount: "" }} move=${move}>
      <${Figure} name="amount" label="gold_amount" min=${1} max=${9999999} />
      <${Select} label=${say("kind")} name="way" options=${ways} />
    <//>`;
}

/** What can be done with one of an item. A potion takes the action, and can be given to an ally to drink. */
function ItemChoices({ who, item: { name, runs }, close }) {
  const line = (verb, ...words) => lineOf(["item", table.handle(who), verb, words]);
  const note = (label, ...words) =>
    html`<${Button} onClick=${() => table.sendAnyTime(line(...words)).then(close)}>${label}<//>`;
  const drinker = (creature) => html`
    <${Button} key=${creature.id} class="row r-target" data-target=${creature.id} onClick=${() => table.send(line("use", name, table.handle(creature.id))).then(closeDialogs)}>
      <${Target} of=${creature} />
    <//>`;
  const drinkers = [who, ...othersThan(who)].map(creatureOf).filter(({ here, dead }) => here && !dead);
  return html`
    ${runs && html`<p class="quiet">${say("who_drinks")}</p>${drinkers.map(drinker)}`}
    <div class="row">
      ${!runs && note(say("use_up"), "use", name)}
      ${othersThan(who).map((other) => note(say("hand_to", { name: other }), "give", table.handle(other), name))}
      ${note(say("throw_away"), "remove", name)}
    </div>`;
}

export function Belongings({ kit }) {
  const { who, potions } = kit;
  const open = (item) =>
    void openDialog(item.name, (close) => html`<${ItemChoices} ...${{ who, item, close }} />`, { kind: "question" });
  const row = (item) => html`
    <${Row} title=${item.name} chips="×${item.count}" isGone=${item.isGone}>
      <${Button} class="small" aria-label=${say("aimed_at", { action: say("item_choices"), target: item.name })} onClick=${() => open(item)}>${say("item_choices")}…<//>
    <//>`;
  const add = ({ name, count }) => ["item", table.handle(who), "add", quoted(name), count];
  return html`
    <${List} items=${useSteadyItems(kit.items, ({ name }) => name)} keyOf=${({ name }) => name} empty=${say("no_items")}>${row}<//>
    <${LineForm} name="add_item" draft="item/${who}" initial=${{ name: "", count: 1 }} move=${add}>
      <${TextField} label=${say("item")} name="name" size="11" maxlength="60" list="r-potions" ...${NOT_BLANK} />
      <${Figure} name="count" label="number" min=${1} max=${9999} />
    <//>
    <datalist id="r-potions">${potions.map((name) => html`<option key=${name} value=${name} />`)}</datalist>
    <${Gold} kit=${kit} />`;
}
