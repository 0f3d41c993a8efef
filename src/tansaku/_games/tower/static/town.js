// The town: the after-play sheet, the shop, the tavern and the temple.
// Only a leader has the town's business among the frame's actions, so a player's buttons send lines.
import { h, select } from "../dom.js";
import { exportButtons } from "../table/exports.js";
import { commandForm } from "../table/menus.js";
import { drawReply } from "../table/reply.js";
import { table } from "../table/session.js";
import { t } from "../words.js";
import { face, fighter } from "./cards.js";

const SIGNS = { shop: "🐰", tavern: "🦆", temple: "🏛️" };
const XP_PARTS = ["floors", "bosses", "requests", "enemies", "extra"];

export const isMember = () => !table.viewingAs && (table.frame.seat.leads || table.frame.seat.role === "player");
export const gold = (amount) => `${amount.toLocaleString("en")} G`;
/** `move` is one of the frame's actions, or a line. */
export const moveButton = (label, move, props) => h("button", { class: "small", "data-key": move.line ?? move, onclick: () => table.send(move), ...props }, label);

export function itemRow(item, ...controls) {
  const name = h("b", { class: item.legendary && "legendary" }, item.name, item.count > 1 && ` ×${item.count}`);
  return h("li", { class: "row" }, h("div", { class: "grow" }, name, " ", item.slot && h("span", { class: "chip" }, item.slot), h("small", { class: "quiet" }, item.effect)), controls);
}

/** One's own character at a tap, or a choice among several. `moveFor` gives the move for a character's name. */
export function forWhom(label, moveFor, disabled) {
  const own = table.frame.characters.filter((name) => table.plays(name));
  if (own.length === 1) return moveButton(label, moveFor(own[0]), { disabled });
  const onchange = ({ target }) => target.value && table.send(moveFor(target.value));
  return own.length > 0 && select([["", `${label}…`], ...own], "", { class: "small", onchange, disabled, "aria-label": label });
}

export function requestCard(request, ...controls) {
  const [done, needed] = request.progress ?? [];
  const standing = request.finished ? t("ui_tower.finished") : request.progress && `${done}/${needed}`;
  return h(
    "article",
    { class: "request card stack" },
    h("div", { class: "row" }, h("h3", { class: "grow" }, request.name), standing && h("span", { class: "chip tone-good" }, standing)),
    h("b", null, request.goal),
    !request.progress && h("small", { class: "quiet" }, request.text),
    h("div", { class: "row" }, h("span", { class: "grow reward" }, t("ui_tower.reward", request)), controls),
  );
}

function drawShop({ state, board }) {
  const buy = (ware) => {
    const disabled = ware.price > state.gold;
    return ware.slot ? forWhom(t("ui_tower.buy_and_wear"), (who) => `buy ${ware.name} ${table.handle(who)}`, disabled) : moveButton(t("ui_tower.buy"), table.listed("buy", ware.name) ?? `buy ${ware.name}`, { disabled });
  };
  const held = (ware) => ({ ...ware, count: 0, name: ware.name, effect: [ware.effect, ...board.items.filter((item) => item.name === ware.name).map(({ count }) => t("ui_tower.held", { count }))].join(" ") });
  // A sale of one item gives its count, so that an item called "loot" is not read as all the loot.
  const sellable = board.items.filter((item) => item.value > 0);
  return [
    h("div", { class: "row" }, h("b", { class: "grow reward" }, t("ui_tower.purse", state)), isMember() && board.town.loot > 0 && moveButton(t("ui_tower.sell_loot", board.town), table.listed("sell", "loot") ?? "sell loot", { class: "primary" })),
    h("ul", { class: "wares" }, board.town.stock.map((ware) => itemRow(held(ware), h("span", { class: "price" }, gold(ware.price)), isMember() && buy(ware)))),
    sellable.length > 0 && [
      h("h3", null, t("ui_tower.sell")),
      h("ul", { class: "wares" }, sellable.map((item) => itemRow(item, h("span", { class: "price" }, gold(item.value)), isMember() && moveButton(t("ui_tower.sell"), `sell ${item.name} 1`)))),
    ],
  ];
}

function drawTavern({ board: { errands, town } }) {
  const accept = ({ name, number }) => isMember() && moveButton(t("ui_tower.accept"), table.listed("accept", name) ?? `accept ${number}`, { class: "small primary", disabled: errands.length >= town.most_errands });
  return [
    errands.length > 0 && [
      h("h3", null, t("ui_tower.errands", { count: errands.length, most: town.most_errands })),
      h("div", { class: "requests" }, errands.map((errand) => requestCard(errand, isMember() && moveButton(t("ui_tower.abandon"), `abandon ${errand.name}`)))),
    ],
    h("h3", null, t("ui_tower.notice_board")),
    h("div", { class: "requests" }, town.board.map((request) => requestCard(request, accept(request)))),
  ];
}

let templeRecord = { stamp: null, parts: [] };

function drawTemple(frame) {
  if (templeRecord.stamp !== frame.stamp) {
    templeRecord.stamp = frame.stamp;
    // The bosses away are in the guild's ledger, which only a question reads.
    table.send("temple", null).then((accepted) => {
      const isPresent = ([name]) => frame.characters.includes(name.text); // their rows are drawn above, with buttons
      const parts = accepted?.reply.slice(2) ?? [];
      templeRecord.parts = parts.map((part) => (part.rows && !part.header ? { ...part, rows: part.rows.filter((row) => !isPresent(row)) } : part));
      table.redraw();
    });
  }
  const growth = (id) => {
    const hero = fighter(id, frame);
    const button = table.plays(id) && moveButton(t("ui_tower.level_up"), table.listed("levelup", id) ?? `levelup ${table.handle(id)}`, { class: "small primary", disabled: !hero.can_level_up });
    return h("li", { class: "row" }, face(hero), h("div", { class: "grow" }, h("b", null, `${id} Lv${hero.level}`), h("small", { class: "quiet" }, t("ui_tower.xp_held", hero))), button);
  };
  return [
    h("ul", { class: "wares" }, frame.characters.map(growth)),
    !frame.state.guild && frame.seat.leads && commandForm("guild", t("ui_tower.register"), [[t("ui_tower.guild_name"), h("input", { required: true, maxlength: 60 })]]),
    drawReply(templeRecord.parts),
  ];
}

function visit(key) {
  const draw = { shop: drawShop, tavern: drawTavern, temple: drawTemple }[key];
  templeRecord.stamp = null;
  table.liveDialog(table.frame.board.town.places[key].place, (dialog) => {
    const place = table.frame.board.town?.places[key];
    if (!place) return dialog.close();
    const keeper = h("div", { class: "keeper" }, h("span", { class: "sign", "aria-hidden": true }, SIGNS[key]), h("p", null, h("small", { class: "quiet" }, place.keeper), lastWords(place)));
    return [keeper, draw(table.frame)];
  });
}

let heard = [];
export const hear = (entries) => (heard = entries.filter(({ kind }) => kind === "town.says"));
const lastWords = ({ keeper, greeting }) => heard.findLast(({ text }) => text.startsWith(keeper))?.text.slice(keeper.length).replace(/^(「|: ")|[」"]$/g, "") ?? greeting;

function drawAfterPlay({ xp }, sheet) {
  const lines = XP_PARTS.filter((part) => xp[part] || part !== "extra").map((part) => [t(`ui_tower.xp_${part}`), xp[part]]);
  const summary = t("ui_tower.after_play_summary", sheet);
  return h(
    "section",
    { class: "after-play card" },
    h("div", { class: "stack" }, h("h2", null, t("ui_tower.after_play")), h("p", { class: "quiet" }, summary), h("div", { class: "row" }, exportButtons({ kind: "afterplay", label: t("ui_tower.after_play"), formats: ["text", "csv"] }))),
    h("dl", null, lines.map(([name, points]) => h("div", null, h("dt", null, name), h("dd", null, points)))),
    h("div", { class: "xp-total" }, h("small", null, t("ui_tower.xp_total")), h("b", null, xp.total)),
  );
}

export function drawTown({ state, board }) {
  const news = { shop: board.town.loot > 0, temple: board.heroes.some((hero) => hero.can_level_up), tavern: board.errands.length === 0 && board.town.board.length > 0 };
  const door = (key) =>
    h(
      "button",
      { class: "door card", "data-key": key, "data-door": key, onclick: () => visit(key) },
      h("span", { class: "sign", "aria-hidden": true }, SIGNS[key]),
      h("b", null, board.town.places[key].place),
      h("small", { class: news[key] ? "tone-good" : "quiet" }, t(`ui_tower.${key}_${news[key] ? "news" : "does"}`)),
    );
  return [h("nav", { class: "doors" }, Object.keys(SIGNS).filter((key) => key in board.town.places).map(door)), board.town.after_play && drawAfterPlay(state, board.town.after_play)];
}
