// Each character's bag and purse, and moving things among them and the party's stock.
// An owner is a character's name, or STOCK.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { NumberField, Select } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { fighter } from "./fighters.js";
import { gold, Items, Price } from "./items.js";
import { LineForm } from "./line_form.js";
import { AnyTimeButton, isMember, MoveButton } from "./moves.js";
import { ItemEffectButton } from "./skill_editor.js";

export const STOCK = "";

/** Gives every owner, as the options of a Select. */
export const owners = () => [[STOCK, t("ui_tower.stock")], ...table.frame.characters.map((name) => [name, name])];

/** Gives those of `owners` whose purse this seat may spend. */
export const ownOwners = () => owners().filter(([owner]) => owner === STOCK || table.plays(owner));

export const itemsOf = (owner) => (owner ? fighter(owner, table.frame).bag : table.frame.board.items);

/** Gives the words that turn `buy`, `sell`, `discard` or `give` to an owner's bag, with a space after them. */
export const ownWords = (owner) => (owner ? `own ${table.handle(owner)} ` : "");

const inHand = (owner) => (owner ? table.handle(owner) : "stock");

export function DiscardButton({ item, owner = STOCK }) {
  async function discard() {
    const lastsWhile = () => itemsOf(owner).some(({ words }) => words === item.words);
    const question = item.value > 0 ? t("ui_tower.confirm_discard_worth", item) : t("ui_tower.confirm_discard", item);
    if (await confirmed(t("ui_tower.discard"), question, { destroys: true, lastsWhile })) {
      await table.sendAnyTime(`discard ${ownWords(owner)}${item.words}`);
    }
  }
  return html`<${Button} class="small ghost" onClick=${discard}>${t("ui_tower.discard")}<//>`;
}

function HandTo({ item, owner }) {
  const label = t("ui_tower.hand_to");
  const takers = owners().filter(([taker]) => taker !== owner);
  const options = [["", `${label}…`], ...takers.map(([taker, name]) => [inHand(taker), name])];
  const hand = (taker) => taker && table.sendAnyTime(`hand ${inHand(owner)} ${taker} ${item.words}`);
  return html`<${Select} class="small for-whom" aria-label=${label} options=${options} value="" onChange=${hand} />`;
}

export function Bag({ name }) {
  const hero = fighter(name, table.frame);
  const equipping = (item) => ({ label: t("ui_tower.equip"), move: `equip ${table.handle(name)} own ${item.words}` });
  const ownControls = (item) => html`
    ${item.slot && html`<${AnyTimeButton} ...${equipping(item)} />`}
    <${ItemEffectButton} item=${item} />
    <${HandTo} item=${item} owner=${name} />
    <${DiscardButton} item=${item} owner=${name} />`;
  const controls = (item) => html`
    ${item.value > 0 && html`<${Price} of=${item.value} />`}
    ${table.plays(name) && ownControls(item)}`;
  return html`
    <div class="bag" data-bag=${name}>
      <div class="row">
        <h3 class="grow">${t("ui_tower.bag_of", { name })}</h3>
        <b class="reward">${gold(hero.gold)}</b>
        <small class=${hero.load > hero.capacity ? "tone-danger" : "quiet"}>${t("ui_tower.load", hero)}</small>
      </div>
      <${Items} items=${hero.bag}>${controls}<//>
    </div>`;
}

function SplitButton() {
  const { state, characters } = table.frame;
  const share = Math.floor(state.gold / characters.length);
  const asking = { label: t("ui_tower.split", { share }), warning: t("ui_tower.confirm_split", { share }) };
  return share > 0 && html`<div><${MoveButton} move="split" ...${asking} /></div>`;
}

export function Money() {
  if (!isMember()) return null;
  const { state, seat, characters } = table.frame;
  const isFighting = state.phase === "combat";
  // From the stock a player takes only for their own character.
  const takersFrom = (giver) => (giver ? owners() : ownOwners()).filter(([taker]) => taker !== giver);
  const takerOf = ({ giver, taker }) => (takersFrom(giver).find(([one]) => one === taker) ?? takersFrom(giver)[0])[0];
  const form = {
    draft: "hand",
    initial: { giver: STOCK, taker: seat.character || characters[0], amount: "" },
    keep: ["giver", "taker"],
    line: (values) => `hand ${inHand(values.giver)} ${inHand(takerOf(values))} gold ${values.amount}`,
  };
  const fields = (values, change) => {
    const taking = { options: takersFrom(values.giver), value: takerOf(values) };
    return html`
      <${Select} name="giver" label=${t("ui_tower.giver")} options=${ownOwners()} />
      <${Select} label=${t("ui_tower.taker")} onChange=${(taker) => change({ taker })} ...${taking} />
      <${NumberField} name="amount" label=${t("ui_tower.gold_amount")} min=${1} required />`;
  };
  return html`
    ${isFighting && html`<p class="quiet">${t("ui_tower.hand_in_fight")}</p>`}
    <${LineForm} submit=${t("ui_tower.hand_gold")} ...${form}>${fields}<//>
    ${seat.leads && !isFighting && html`<${SplitButton} />`}`;
}
