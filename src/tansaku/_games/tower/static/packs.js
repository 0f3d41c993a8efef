// What the party carries: its purse, its items, each character's own, and its requests.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { TakingsButton } from "./after_play.js";
import { Bag, DiscardButton, Money } from "./bags.js";
import { gold, Items, Price } from "./items.js";
import { ForWhom, MoveButton } from "./moves.js";
import { Requests, StoryRequest } from "./requests.js";
import { ItemEffectButton, SupportsButton } from "./skill_editor.js";

function Packs() {
  const { state, board, seat, characters } = table.frame;
  const taking = t(seat.role === "player" ? "ui_tower.take" : "ui_tower.take_for");
  const ownFirst = characters.toSorted((a, b) => (b === seat.character) - (a === seat.character));
  const controls = (item) => html`
    ${item.value > 0 && html`<${Price} of=${item.value} />`}
    ${item.slot && html`<${ForWhom} label=${t("ui_tower.equip")} lineFor=${(who) => `equip ${who} stock ${item.words}`} />`}
    <${ForWhom} label=${taking} lineFor=${(who) => `hand stock ${who} ${item.words}`} />
    <${ItemEffectButton} item=${item} />
    ${seat.leads && html`<${DiscardButton} item=${item} />`}`;
  const finish = ({ finished, words }) =>
    table.isGm && !finished && html`<${MoveButton} label=${t("ui_tower.finish")} move="finish ${words}" />`;
  return html`
    <div class="row">
      <b class="reward grow purse">${t("ui_tower.purse", state)}　${t("ui_tower.load", state)}</b>
      <${SupportsButton} />
      ${!board.town && html`<${TakingsButton} class="small" />`}
    </div>
    <${Items} items=${board.items} empty=${t("ui_tower.no_items")}>${controls}<//>
    <${Money} />
    ${ownFirst.map((name) => html`<${Bag} key=${name} name=${name} />`)}
    <${StoryRequest} request=${board.story} />
    ${board.quarry?.known.length > 0 && html`<p>${t("ui_tower.habits_known", { habits: listed(board.quarry.known) })}</p>`}
    <${Requests} requests=${board.errands}>${finish}<//>`;
}

export function PacksButton({ frame: { state, board } }) {
  const errands = { done: board.errands.filter(({ finished }) => finished).length, count: board.errands.length };
  return html`
    <${Button} class="packs card" onClick=${() => openDialog(t("ui_tower.packs"), () => html`<${Packs} />`)}>
      <b class="reward">${gold(state.gold)}</b>
      <small class=${state.load > state.capacity ? "tone-danger" : "quiet"}>
        ${t("ui_tower.packs_load", state)}
      </small>
      ${errands.count > 0 && html`<small class="quiet">${t("ui_tower.errands_done", errands)}</small>`}
    <//>`;
}
