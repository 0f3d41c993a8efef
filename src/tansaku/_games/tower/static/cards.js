// Characters and enemies as cards, and the dialog behind each.
import { h, meter, select } from "../dom.js";
import { exportButtons } from "../table/exports.js";
import { commandForm } from "../table/menus.js";
import { table } from "../table/session.js";
import { t } from "../words.js";

const MOST_STARS = 8;

/** A fighter's figures from the state, with what the board adds. */
export function fighter(id, { state, board } = table.frame) {
  const place = board.heroes.findIndex((hero) => hero.id === id);
  if (place >= 0) return { ...state.party[id], ...board.heroes[place], isHero: true, hue: 25 + place * 95 };
  const enemy = board.enemies.find((one) => one.id === id);
  return enemy && { ...state.combat.enemies[id], ...enemy };
}

export const labelOf = ({ isHero, name, id }) => (isHero ? name : `${name} ${id}`);

export function face(one) {
  const initial = [...new Intl.Segmenter().segment(one.name)][0].segment;
  return h("span", { class: ["face", one.isHero ? "hero" : "enemy"], vars: { "own-hue": one.hue ?? 25 }, "aria-hidden": true }, one.glyph ?? initial);
}

function fateStars({ fate, max_fate }) {
  const stars = Math.max(fate, max_fate) > MOST_STARS ? `★×${fate}` : "★".repeat(fate) + "☆".repeat(Math.max(max_fate - fate, 0));
  return h("span", { class: "fate", role: "img", "aria-label": `${t("ui_tower.fate")} ${fate}/${max_fate}`, title: t("ui_tower.fate") }, stars);
}

function tags(one, { state, board, delegated }) {
  const fighting = state.phase === "combat";
  const words = [
    one.hp === 0 && "down",
    state.combat?.escaped.includes(one.id) && "escaped",
    (fighting ? board.done.includes(one.id) : one.acted) && "acted",
    one.mob && "mob",
    !state.combat && !board.town && state.lookout === one.id && "lookout",
    delegated.includes(one.id) && "delegated",
  ];
  return [
    words.filter(Boolean).map((word) => h("span", { class: "chip" }, t(`ui_tower.${word}`))),
    one.statuses.map(({ name, effect, harmful }) => h("span", { class: ["chip", harmful ? "tone-warning" : "tone-good"], title: effect }, name)),
  ];
}

/** With `aim`, the card is a target to tap. */
export function drawCard(id, frame, aim) {
  const one = fighter(id, frame);
  const classes = ["fighter", "card", one.isHero ? "ally" : "hostile", one.hp === 0 && "down", frame.state.combat?.turn === id && "on-turn", aim && "aimable", frame.seat.character === id && "own"];
  const kind = one.isHero ? one.classes[0] : id;
  return h(
    "article",
    { class: classes, "data-fighter": id },
    h(
      "button",
      { class: "who", "data-key": `card/${id}`, onclick: aim ?? (() => openFighter(id)) },
      face(one),
      h("span", null, h("b", null, one.name), h("small", { class: "quiet" }, `Lv${one.level} ${kind ?? ""}`)),
    ),
    meter("HP", one.hp, one.max_hp),
    one.isHero && meter("MP", one.mp, one.max_mp, "mp"),
    h("div", { class: "tags" }, one.isHero && fateStars(one), tags(one, frame)),
  );
}

function standingOrders(hero) {
  const who = table.handle(hero.id);
  const orders = [["always", t("ui_tower.ask_always")], ...[90, 60].map((below) => [`below ${below}`, t("ui_tower.ask_below", { below })]), ["never", t("ui_tower.ask_never")]];
  const chosen = typeof hero.asked === "number" ? `below ${hero.asked}` : hero.asked;
  const reactions = ({ target }) => table.send(`ask ${who} reactions ${target.checked ? "off" : "on"}`, null);
  return [
    h("label", { class: "row" }, t("ui_tower.ask_fate"), select(orders, chosen, { "data-key": "order", onchange: ({ target }) => table.send(`ask ${who} ${target.value}`, null) })),
    h("label", { class: "row" }, h("input", { type: "checkbox", checked: hero.reacts_unasked, "data-key": "reactions", onchange: reactions }), t("ui_tower.reacts_unasked")),
    commandForm(`act ${who}`, t("ui_tower.act"), [[t("ui_tower.act_how"), h("input", { required: true })]]),
  ];
}

function overrides(one, dialog) {
  const pools = [["hp", "HP"], ["mp", "MP"], ...(one.isHero ? [["fate", t("ui_tower.fate")]] : [])];
  const damageTypes = ["piercing", "physical", "magic"].map((type) => [type, t(`ui_tower.damage_${type}`)]);
  const amount = () => [t("ui_tower.amount"), h("input", { required: true, size: 6, placeholder: "10, 2D6" })];
  const who = table.handle(one.id);
  return [
    h("h3", null, "GM"),
    commandForm(`set ${who}`, t("ui.change"), [[t("ui_tower.field"), select([...pools, ["level", "Lv"]])], [t("ui_tower.value"), h("input", { type: "number", min: 0, required: true })]]),
    commandForm(`damage ${who}`, t("ui_tower.damage"), [amount(), [t("ui_tower.damage_type"), select([...damageTypes, ["mp", "MP"]])]]),
    commandForm(`heal ${who}`, t("ui_tower.heal"), [amount(), [t("ui_tower.field"), select(pools)]]),
    !one.isHero && h("div", null, h("button", { onclick: () => (dialog.close(), table.send(`enemy remove ${one.id}`)) }, t("ui_tower.remove"))),
  ];
}

function openFighter(id) {
  const title = labelOf(fighter(id));
  table.liveDialog(title, (dialog) => {
    const one = fighter(id);
    if (!one) return dialog.close();
    const mine = one.isHero && table.plays(id);
    const takeOff = (item) => h("button", { class: "small", onclick: () => table.send(`unequip ${table.handle(id)} ${item.name}`) }, t("ui_tower.unequip"));
    return [
      meter("HP", one.hp, one.max_hp),
      meter("MP", one.mp, one.max_mp, "mp"),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: () => table.ask(`sheet ${table.handle(id)}`, title) }, t("ui_tower.sheet")),
        one.isHero && table.frame.seat.leads && h("button", { disabled: table.frame.state.lookout === id, onclick: () => table.send(`lookout ${table.handle(id)}`, null) }, t("ui_tower.make_lookout")),
      ),
      (one.isHero || table.isGm) && h("div", { class: "row" }, exportButtons({ kind: one.isHero ? "character" : "enemy", subject: id, label: title, formats: ["ccfolia", "udonarium"] })),
      one.statuses.map(({ name, effect }) => h("p", null, h("b", null, name), " ", effect)),
      one.isHero && one.gear.map((item) => h("div", { class: "row" }, h("span", { class: "chip" }, item.slot), h("b", null, item.name), h("span", { class: "quiet grow" }, item.effect), mine && takeOff(item))),
      mine && standingOrders(one),
      table.isGm && overrides(one, dialog),
    ];
  });
}
