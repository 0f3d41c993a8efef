// Quick combat: each player offers HP and MP against a remainder that all see change.
import { h } from "../dom.js";
import { optionButton } from "../table/prompt.js";
import { table } from "../table/session.js";
import { t } from "../words.js";
import { face, fighter } from "./cards.js";

const WORTH = { hp: 1, mp: 2 };

function stepper(hero, pool, offered, short) {
  const most = hero.can_pay[pool];
  const label = `${hero.name} ${pool.toUpperCase()}`;
  // With no stamp, quick taps and other players' offers never cancel one another.
  const offer = (amount) => table.send(`pay ${table.handle(hero.id)} ${pool} ${Math.min(Math.max(amount, 0), most)}`, null);
  const step = (sign, by, disabled) => h("button", { class: "small", disabled, "aria-label": `${label} ${sign}`, "data-key": `${label}${sign}`, "data-repeats": true, onclick: () => offer(offered + by) }, sign);
  const typed = { type: "number", min: 0, max: most, value: offered, "aria-label": label, "data-key": label, onchange: ({ target }) => offer(Math.trunc(target.value)) };
  return h(
    "div",
    { class: ["stepper", pool] },
    h("small", null, h("b", null, pool.toUpperCase()), ` ${hero[pool] - offered}`),
    table.plays(hero.id)
      ? [step("−", -1, offered === 0), h("input", typed), step("+", 1, offered >= most), step(t("ui_tower.pay_rest"), Math.ceil(short / WORTH[pool]), short <= 0 || offered >= most)]
      : h("b", { class: "offered" }, offered ? `−${offered}` : "・"),
  );
}

export function drawPayment(frame) {
  const { value, offers } = frame.state.combat;
  const paid = Object.values(offers).reduce((sum, offer) => sum + offer.hp * WORTH.hp + offer.mp * WORTH.mp, 0);
  const short = Math.max(value - paid, 0);
  const [asked] = frame.prompt.asked;
  const payer = (id) => {
    const hero = fighter(id, frame);
    const steppers = ["hp", "mp"].map((pool) => stepper(hero, pool, offers[id]?.[pool] ?? 0, short));
    return h("div", { class: ["payer", !table.plays(id) && "other"], "data-payer": id }, h("span", { class: "row" }, face(hero), h("b", null, id)), steppers);
  };
  const ownFirst = frame.characters.toSorted((a, b) => table.plays(b) - table.plays(a));
  const choice = (option) => optionButton(option.id === "confirm" ? { ...option, detail: null } : option, `choose ${option.id}`, option.id === frame.prompt.default);
  return h(
    "section",
    { class: "prompt stack payment", "data-prompt": "pay" },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, t("ui_tower.pay", { value })),
      h("b", { class: ["remainder", short === 0 && "tone-good"], role: "status" }, t("ui_tower.short", { short })),
    ),
    h("div", { class: "meter paid", vars: { share: Math.min(paid / value, 1) } }),
    h("div", { class: "payers" }, ownFirst.map(payer)),
    asked.mine && h("div", { class: "options" }, asked.options.map(choice)),
  );
}
