// The business of the shop, the tavern and the temple.
// Only a leader has it among the frame's actions, so a player's buttons send lines.
import { Face } from "../table/portraits.js";
import { Reply } from "../table/reply.js";
import { table } from "../table/session.js";
import { Tabs } from "../ui/button.js";
import { useFetched } from "../ui/fetching.js";
import { Select, TextField } from "../ui/fields.js";
import { Problem } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { List, Row } from "../ui/list.js";
import { listed, t } from "../words.js";
import { itemsOf, ownOwners, ownWords, STOCK } from "./bags.js";
import { fighter } from "./fighters.js";
import { Items, Price } from "./items.js";
import { Offers, Supports } from "./lessons.js";
import { LineForm } from "./line_form.js";
import { AnyTimeButton, ForWhom, isMember, MoveButton } from "./moves.js";
import { RecruitButton } from "./recruiting.js";
import { Requests } from "./requests.js";

function Buy({ ware, owner, wearer, disabled }) {
  const line = `buy ${ownWords(owner)}${ware.name}`;
  const wearing = { label: t("ui_tower.buy_and_wear"), disabled };
  const who = wearer || owner;
  if (ware.slot && who) return html`<${AnyTimeButton} move="${line} ${table.handle(who)}" ...${wearing} />`;
  if (ware.slot) return html`<${ForWhom} lineFor=${(who) => `${line} ${who}`} ...${wearing} />`;
  const move = (!owner && table.listed("buy", ware.name)) || line;
  return html`<${AnyTimeButton} label=${t("ui_tower.buy")} move=${move} disabled=${disabled} />`;
}

/** With class gear, the shelves are parted: one of tools, and one of what suits each character. */
function Shelves({ frame: { board, characters }, wearer, onChange }) {
  const own = characters.filter((name) => table.plays(name)).map((name) => [name, name]);
  const worn = board.heroes
    .find(({ id }) => id === wearer)
    ?.gear.map(({ name, effect }) => t("ui_tower.worn_piece", { name, effect }));
  return html`
    <${Tabs} tabs=${[["", t("ui_tower.tools")], ...own]} value=${wearer} onChange=${onChange} />
    ${worn && html`<small class="quiet">${worn.length > 0 ? t("ui_tower.wearing", { gear: listed(worn) }) : t("ui_tower.wearing_nothing")}</small>`}`;
}

function Recipes({ recipes }) {
  const row = ({ name, effect, needs }) => html`<${Row} title=${name} note="${effect}　${needs}" />`;
  return (
    recipes.length > 0 &&
    html`<h3>${t("ui_tower.recipes")}</h3><${List} items=${recipes} keyOf=${({ name }) => name}>${row}<//>`
  );
}

export function Shop({ frame }) {
  const { state, board } = frame;
  const [owner, setOwner] = useState(STOCK);
  const [wearer, setWearer] = useState("");
  const isParted = board.town.classes.length > 0;
  const shelved = board.town.stock.filter((ware) => !isParted || (wearer ? ware.suits.includes(wearer) : !ware.slot));
  // The newest gear is the dearest, and comes first of its kind.
  const stock = wearer
    ? shelved.toSorted((a, b) => a.shelf - b.shelf || b.price - a.price)
    : shelved.toSorted((a, b) => b.bait - a.bait);
  const { gold } = owner ? state.party[owner] : state;
  const [held, loot] = [itemsOf(owner), owner ? board.town.own_loot[owner] : board.town.loot];
  const withHeld = (ware) => {
    const count = held.reduce((sum, item) => sum + (item.name === ware.name ? item.count : 0), 0);
    return count > 0 ? { ...ware, effect: `${ware.effect} ${t("ui_tower.held", { count })}` } : ware;
  };
  const buying = (ware) => html`
    <${Price} of=${ware.price} />
    ${isMember() && html`<${Buy} ware=${ware} owner=${owner} wearer=${wearer} disabled=${ware.price > gold} />`}`;
  const selling = (item) => html`
    <${Price} of=${item.value} />
    ${isMember() && html`<${AnyTimeButton} label=${t("ui_tower.sell")} move="sell ${ownWords(owner)}${item.words}" />`}`;
  const sellable = held.filter(({ value }) => value > 0);
  const allLoot = {
    label: t("ui_tower.sell_loot", { loot }),
    move: (!owner && table.listed("sell", "loot")) || `sell ${ownWords(owner)}loot`,
  };
  const purses = { "aria-label": t("ui_tower.whose_purse"), options: ownOwners(), value: owner, onChange: setOwner };
  return html`
    <div class="row">
      ${isMember() && html`<${Select} class="for-whom" ...${purses} />`}
      <b class="grow reward purse">${t("ui_tower.purse", { gold })}</b>
      ${isMember() && loot > 0 && html`<${MoveButton} class="primary" ...${allLoot} />`}
    </div>
    ${isParted && html`<${Shelves} frame=${frame} wearer=${wearer} onChange=${setWearer} />`}
    <${Items} key="shelf/${wearer}" items=${stock.map(withHeld)}>${buying}<//>
    <${Recipes} recipes=${board.town.recipes} />
    <h3>${t("ui_tower.sell")}</h3>
    <${Items} key=${owner} items=${sellable} empty=${t("ui_tower.nothing_to_sell")}>${selling}<//>`;
}

export function Tavern({ frame: { board } }) {
  const taken = { count: board.errands.length, most: board.town.most_errands };
  const accepting = { class: "small primary", label: t("ui_tower.accept"), disabled: taken.count >= taken.most };
  const accept = ({ name, number }) =>
    isMember() && html`<${AnyTimeButton} move=${table.listed("accept", name) ?? `accept ${number}`} ...${accepting} />`;
  const abandon = (errand) => {
    const asking = { label: t("ui_tower.abandon"), warning: t("ui_tower.confirm_abandon", errand) };
    return isMember() && html`<${MoveButton} move="abandon ${errand.words}" ...${asking} />`;
  };
  return html`
    ${taken.count > 0 && html`<h3>${t("ui_tower.errands", taken)}</h3>`}
    <${Requests} requests=${board.errands}>${abandon}<//>
    <h3>${t("ui_tower.notice_board")}</h3>
    <${Requests} requests=${board.town.board}>${accept}<//>`;
}

/** The bosses away are in the guild's ledger, which only a question reads. */
function Annals({ frame }) {
  const { value, problem } = useFetched(() => table.sendAnyTime("temple"), [frame.stamp]);
  const isAbsent = ([name]) => !frame.characters.includes(name.text); // the party's own rows have buttons
  const parts = (value?.reply.slice(2) ?? []).map((part) => ({ ...part, rows: part.rows?.filter(isAbsent) }));
  return html`<${Problem}>${problem}<//><${Reply} parts=${parts.filter(({ rows }) => rows?.length !== 0)} />`;
}

const GuildForm = () => html`
  <${LineForm} draft="guild" initial=${{ name: "" }} submit=${t("ui_tower.register")} line=${({ name }) => `guild ${name}`}>
    <${TextField} name="name" label=${t("ui_tower.guild_name")} maxlength="60" required />
  <//>`;

export function Temple({ frame }) {
  const growth = (id) => {
    const hero = fighter(id, frame);
    const raising = {
      label: t("ui_tower.level_up"),
      move: `levelup ${table.handle(id)}`,
      disabled: !hero.can_level_up,
    };
    return html`
      <li class="row">
        <${Face} name=${id} />
        <div class="grow"><b>${id} Lv${hero.level}</b><small class="quiet">${t("ui_tower.xp_held", hero)}</small></div>
        ${table.plays(id) && html`<${MoveButton} class="small primary" ...${raising} />`}
        <${Offers} hero=${hero} />
      </li>`;
  };
  return html`
    <${List} items=${frame.characters} keyOf=${(id) => id}>${growth}<//>
    <${Supports} frame=${frame} />
    <${RecruitButton} frame=${frame} />
    ${!frame.state.guild && frame.seat.leads && html`<${GuildForm} />`}
    <${Annals} frame=${frame} />`;
}
