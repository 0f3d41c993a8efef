// What the party carries: its purse, its items and its requests.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { TakingsButton } from "./after_play.js";
import { gold, Items, Price } from "./items.js";
import { ForWhom, MoveButton } from "./moves.js";
import { Requests } from "./requests.js";

async function discard(item) {
  const lastsWhile = () => table.frame.board.items.some(({ words }) => words === item.words);
  const question = item.value > 0 ? t("ui_tower.confirm_discard_worth", item) : t("ui_tower.confirm_discard", item);
  if (await confirmed(t("ui_tower.discard"), question, { destroys: true, lastsWhile })) {
    await table.sendAnyTime(`discard ${item.words}`);
  }
}

function Packs() {
  const { state, board, seat } = table.frame;
  const controls = (item) => html`
    ${item.value > 0 && html`<${Price} of=${item.value} />`}
    ${item.slot && html`<${ForWhom} label=${t("ui_tower.equip")} lineFor=${(who) => `equip ${who} ${item.words}`} />`}
    ${seat.leads && html`<${Button} class="small ghost" onClick=${() => discard(item)}>${t("ui_tower.discard")}<//>`}`;
  const finish = ({ finished, words }) =>
    table.isGm && !finished && html`<${MoveButton} label=${t("ui_tower.finish")} move="finish ${words}" />`;
  return html`
    <div class="row">
      <b class="reward grow purse">${t("ui_tower.purse", state)}　${t("ui_tower.load", state)}</b>
      ${!board.town && html`<${TakingsButton} class="small" />`}
    </div>
    <${Items} items=${board.items} empty=${t("ui_tower.no_items")}>${controls}<//>
    <${Requests} requests=${board.errands}>${finish}<//>`;
}

export function PacksButton({ frame: { state, board } }) {
  const errands = { done: board.errands.filter(({ finished }) => finished).length, count: board.errands.length };
  return html`
    <${Button} class="packs card" onClick=${() => openDialog(t("ui_tower.packs"), () => html`<${Packs} />`)}>
      <b class="reward">${gold(state.gold)}</b>
      <small class=${state.load > state.capacity ? "tone-danger" : "quiet"}>
        ${t("ui_tower.packs")} ${state.load}/${state.capacity}
      </small>
      ${errands.count > 0 && html`<small class="quiet">${t("ui_tower.errands_done", errands)}</small>`}
    <//>`;
}
