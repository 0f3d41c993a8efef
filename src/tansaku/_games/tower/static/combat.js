// A fight: the order of turns, the engagements, and choosing a power and its target.
import { h, meter, percent } from "../dom.js";
import { table } from "../table/session.js";
import { listed, t } from "../words.js";
import { drawCard, face, fighter, labelOf } from "./cards.js";
import { moveButton } from "./town.js";

let aiming = { stamp: null };

/** The power whose target is being chosen, until the table moves on. */
const aimed = (frame) => (aiming.stamp === frame.stamp && !frame.prompt ? aiming.power : null);

function fire({ move }) {
  aiming = { stamp: null };
  table.send(move);
}

/** Use a power at once if there is one way to aim it, and otherwise ask which. */
function pick(power) {
  const aims = power?.aims.map((aim) => ({ ...aim, move: table.frame.actions[aim.action] }));
  if (aims?.length === 1) return fire(aims[0]);
  aiming = { stamp: table.frame.stamp, power: power && { ...power, aims } };
  table.redraw();
}

export function drawFighter(id, frame) {
  const aim = aimed(frame)?.aims.find(({ ids }) => ids.includes(id));
  return drawCard(id, frame, aim && (() => fire(aim)));
}

function drawOrder(frame) {
  const { order, turn } = frame.state.combat;
  const place = (id) => {
    const one = fighter(id, frame);
    const name = `${labelOf(one)} (${one.initiative})`;
    return h("li", { class: [id === turn && "on-turn", frame.board.done.includes(id) && "done"], title: name, "aria-label": name, "aria-current": id === turn ? "step" : null }, face(one), h("small", null, one.isHero ? one.initiative : id));
  };
  return h("ol", { class: "order", "aria-label": t("ui_tower.order") }, order.map(place));
}

export function drawCombat(frame) {
  const { kind, value, round, engagements, escaped, enemies } = frame.state.combat;
  const standing = [...Object.keys(enemies).filter((id) => enemies[id].hp > 0), ...Object.keys(frame.state.party)];
  const groups = Map.groupBy(standing, (id) => (escaped.includes(id) ? "escaped" : (engagements[id] ?? (id in enemies ? "enemies" : "party"))));
  const drawGroup = ([where, ids]) => {
    const melee = ids.some((id) => id in enemies) && ids.some((id) => !(id in enemies)) && where !== "escaped";
    const title = t(where === "escaped" ? "ui_tower.escaped" : melee ? "ui_tower.melee" : "ui_tower.engagement");
    return h("section", { class: ["engagement", melee && "melee"], vars: { members: ids.length } }, round > 0 && h("small", null, title), h("div", { class: "fighters" }, ids.map((id) => drawFighter(id, frame))));
  };
  return [
    h(
      "section",
      { class: "combat-head" },
      h("h2", null, t(`ui_tower.fight_${kind}`)),
      h("span", { class: "chip" }, t("ui_tower.combat_value", { value })),
      round > 0 && [h("span", { class: "chip" }, t("ui_tower.round", { round })), drawOrder(frame)],
    ),
    h("div", { class: "field-of-battle" }, [...groups].map(drawGroup)),
  ];
}

export function powerButton(power, primary) {
  const [only] = power.aims.length === 1 ? power.aims : [];
  return h(
    "button",
    { class: ["option", "power", primary && "primary"], "data-key": `${power.user}/${power.name}`, "data-power": power.command, onclick: () => pick(power) },
    h("span", null, power.name, power.cost > 0 && h("span", { class: "chip" }, `MP${power.cost}`), power.minor && h("span", { class: "chip" }, t("ui_tower.minor")), only?.chance && h("b", { class: "chance" }, percent(only.chance))),
    h("small", null, power.note),
  );
}

export function drawAiming(frame) {
  const power = aimed(frame);
  if (!power) return null;
  const target = (aim) => {
    const fighters = aim.ids.map((id) => fighter(id, frame));
    const health = fighters.length === 1 && h("small", null, `HP ${fighters[0].hp}/${fighters[0].max_hp}`);
    return h("button", { class: "option target", "data-key": aim.ids.join(), onclick: () => fire(aim) }, h("span", null, listed(fighters.map(labelOf)), aim.chance !== null && h("b", { class: "chance" }, percent(aim.chance))), health);
  };
  return h(
    "section",
    { class: "prompt stack" },
    h("div", { class: "row" }, h("h2", { class: "grow", role: "status" }, t("ui_tower.choose_target", power)), h("button", { class: "small", onclick: () => pick(null) }, t("ui_tower.cancel"))),
    h("div", { class: "options" }, power.aims.map(target)),
  );
}

/** Whose turn it is, and the party's HP: on a phone or before many enemies, its cards are out of sight. */
function drawTurnHeading(actor, { state }) {
  const title = h("h2", { role: "status" }, actor && t("ui_tower.turn_of", { name: labelOf(actor) }));
  const means = actor?.isHero && h("small", { class: "quiet" }, t("ui_tower.means", actor));
  const health = Object.entries(state.party).map(([name, { hp, max_hp }]) => meter(name, hp, max_hp));
  return h("div", { class: "turn-heading" }, title, means, h("div", { class: "party-health" }, health));
}

export function drawTurn(frame) {
  const actor = fighter(frame.state.combat.turn, frame);
  const heading = drawTurnHeading(actor, frame);
  if (frame.actions.length === 0) return h("section", { class: "prompt waiting" }, heading);
  const small = (label, move, title) => moveButton(label, move, { title, "data-line": move.line ?? move });
  const others = frame.actions.filter(({ words }) => ["engage", "withdraw", "flee", "pass"].includes(words[0]));
  const automatic = frame.actions[0].line === "auto";
  const powers = frame.board.powers;
  const handingOver = (key, names) => t(`ui_tower.${key}`) + (names.some((name) => frame.board.unskilled.includes(name)) ? t("ui_tower.without_skills") : "");
  return h(
    "section",
    { class: "prompt stack" },
    heading,
    automatic && h("div", { class: "row" }, h("button", { class: "next-step primary", "data-key": "next", onclick: () => table.send(frame.actions[0]) }, frame.actions[0].label)),
    h("div", { class: "options powers" }, powers.map((power, index) => powerButton(power, !automatic && index === 0))),
    h(
      "div",
      { class: "row lesser" },
      others.map((move) => small(["withdraw", "pass"].includes(move.line) ? t(`ui_tower.${move.line}`) : move.label, move, move.label)),
      !automatic && small(handingOver("auto_turn", [actor.id]), table.listed("auto")),
      automatic && table.isGm && small(t("ui_tower.auto_enemies"), "rule enemy_turns=auto"),
      frame.seat.leads && small(handingOver("auto_fight", frame.characters), "auto fight"),
    ),
  );
}
