// The tower's board, and its dock of what to do now.
import { h, select } from "../dom.js";
import { drawPrompt as drawPlainPrompt } from "../table/prompt.js";
import { table } from "../table/session.js";
import { t } from "../words.js";
import { drawAiming, drawCombat, drawFighter, drawTurn, powerButton } from "./combat.js";
import { drawLineup } from "./gm.js";
import { drawPayment } from "./payment.js";
import { announce, drawIntrusion, drawScene } from "./place.js";
import { drawTown, forWhom, gold, hear, itemRow, moveButton, requestCard } from "./town.js";

export { gmTools } from "./gm.js";

const TOWN_HUE = 265;
const FOE_HUE = 22;
const PARTY_AS_ONE = ["fate", "reroll", "foe", "encounter", "direction", "spring", "reaction", "faces"];

function openPacks() {
  table.liveDialog(t("ui_tower.packs"), () => {
    const { state, board, seat } = table.frame;
    const controls = (item) => [
      item.value > 0 && h("span", { class: "price" }, gold(item.value)),
      item.slot && forWhom(t("ui_tower.equip"), (who) => table.listed("equip", who, item.name) ?? `equip ${table.handle(who)} ${item.name}`),
      seat.leads && moveButton(t("ui_tower.discard"), `discard ${item.name}`, { class: "small ghost" }),
    ];
    return [
      h("b", { class: "reward" }, t("ui_tower.purse", state), "　", t("ui_tower.load", state)),
      board.items.length ? h("ul", { class: "wares" }, board.items.map((item) => itemRow(item, controls(item)))) : h("p", { class: "quiet" }, t("ui_tower.no_items")),
      h("div", { class: "requests" }, board.errands.map((errand) => requestCard(errand, table.isGm && !errand.finished && moveButton(t("ui_tower.finish"), `finish ${errand.name}`)))),
    ];
  });
}

function openMending() {
  table.liveDialog(t("ui_tower.mend"), (dialog) => {
    const users = Map.groupBy(table.frame.board.powers, ({ user }) => user);
    const button = (power) => h("div", { class: "options", onclick: () => dialog.close() }, powerButton(power));
    return [h("p", { class: "quiet" }, t("ui_tower.mend_how")), [...users].map(([user, powers]) => [h("h3", null, user), h("div", { class: "options" }, powers.map(button))])];
  });
}

function drawPacks({ state, board }) {
  return h(
    "button",
    { class: "packs card", "data-key": "packs", onclick: openPacks },
    h("b", { class: "reward" }, gold(state.gold)),
    h("small", { class: state.load > state.capacity ? "tone-danger" : "quiet" }, t("ui_tower.packs"), ` ${state.load}/${state.capacity}`),
    board.errands.length > 0 && h("small", { class: "quiet" }, t("ui_tower.errands_done", { done: board.errands.filter((errand) => errand.finished).length, count: board.errands.length })),
  );
}

export function drawBoard(frame) {
  const { state, board, prompt } = frame;
  const hunted = state.combat?.kind === "foe" || prompt?.id === "foe";
  document.documentElement.style.setProperty("--hue", hunted ? FOE_HUE : board.town ? TOWN_HUE : board.stratum.hue);
  return [
    drawScene(frame),
    h("div", { class: "vitals" }, !board.town && drawIntrusion(frame), drawPacks(frame)),
    drawLineup(frame),
    board.town && !state.combat && drawTown(frame),
    state.combat ? drawCombat(frame) : h("section", { class: "fighters party", "aria-label": t("ui_tower.party") }, frame.characters.map((id) => drawFighter(id, frame))),
  ];
}

export function drawDock(frame) {
  const { actions, board, state } = frame;
  const aiming = drawAiming(frame);
  if (aiming || state.phase === "combat") return aiming ?? drawTurn(frame);
  const [next, ...others] = actions.filter(({ line }) => ["next", "supplement", "stay", "back", "return"].includes(line));
  const mend = board.powers.length > 0 && h("button", { class: "small", "data-key": "mend", onclick: openMending }, t("ui_tower.mend"));
  if (!next) return h("div", { class: "row" }, h("p", { class: "quiet grow" }, t("ui_tower.waiting")), mend);
  const strata = board.town?.strata.map(([stratum, name]) => [stratum, t("ui_tower.stratum", { stratum, name })]) ?? [];
  const start = { "aria-label": t("ui_tower.start"), "data-key": "start", onchange: ({ target }) => table.send(table.listed("start", target.value) ?? `start ${target.value}`) };
  const leaving = (move) => (move.line === "return" ? { onclick: () => confirm(t("ui_tower.confirm_return", move)) && table.send(move) } : {});
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "row" }, strata.length > 1 && select(strata, state.stratum, start), h("button", { class: "next-step primary", "data-key": "next", onclick: () => table.send(next) }, next.label)),
    h("div", { class: "row lesser" }, mend, others.map((action) => moveButton(action.label, action, leaving(action))), moveButton(t("ui_tower.auto_step"), "auto")),
  );
}

export function drawPrompt(frame) {
  return frame.prompt.id === "pay" ? drawPayment(frame) : drawPlainPrompt(frame.prompt, { hasActor: !PARTY_AS_ONE.includes(frame.prompt.id) });
}

/** Enemies that have not been met are exported at a level of the GM's choice. */
export function exportControl(kind, change) {
  const oninput = ({ target }) => target.checkValidity() && change(target.value ? { level: target.valueAsNumber } : {});
  return kind === "enemy" && h("input", { type: "number", min: 1, max: 999, placeholder: "Lv", "aria-label": t("ui_tower.enemy_level"), oninput });
}

export function onNews(entries) {
  const arrival = entries.findLast(({ kind }) => kind === "foe.appears" || kind === "boss.appears");
  if (arrival) announce(arrival.kind.split(".")[0], arrival.text);
  if (hear(entries).length > 0) table.redraw();
}
