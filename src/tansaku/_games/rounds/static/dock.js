// What to do now: the turn's budget, one big button, and every other legal action.
import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { exportButtons } from "../table/exports.js";
import { table } from "../table/session.js";
import { drawTargets, openDeclarations } from "./forms.js";
import { openCreature, openHiddenTurns } from "./gm.js";
import { badge, change, creatureOf, drawChance, isGm, keepScroll, play, say, view } from "./view.js";

const AIMED = ["use", "attack", "capture", "assist", "stabilise", "move", "spend"];
const ARROWS = ["↖↑↗", "←·→", "↙↓↘"];

/** Which way a square beside a creature lies. The map shows no coordinates to name it by. */
function arrowTo(square, { at, size }) {
  const [column, row] = square.split(",").map((place, axis) => (place < at[axis] ? 0 : place < at[axis] + size ? 1 : 2));
  return `${ARROWS[row][column]}\uFE0E`; // as text, where a phone would draw an emoji
}

/** A legal action, with its short name and whom it is aimed at. Those of one `group` differ only in that. */
function offerOf({ id, line, words, label }, { turn, chances }) {
  const [verb, second] = words;
  const target = creatureOf(verb === "pursue" ? second : AIMED.includes(verb) ? words.at(-1) : null);
  const power = verb === "use" && turn.powers.find(({ name }) => name === second);
  const kind = ["move", "search", "rest"].includes(verb) && second ? `${verb}_${second}` : verb;
  const name = power ? second : verb === "round" ? label : verb === "door" ? `${label} ${arrowTo(second, creatureOf(turn.who))}` : say(`do_${kind}`);
  const hostile = power ? power.hostile : ["attack", "capture", "pursue"].includes(verb);
  return { id, line, kind, name, target, power, hostile, chance: chances[line], detail: power ? `${label} · ${power.reach}` : label, group: power ? `use/${second}` : verb === "door" ? line : kind };
}

const aimedName = ({ name, target }) => (target ? say("aimed", { action: name, target: target.name }) : name);

function drawGroup(offers) {
  const [first] = offers;
  const { power, group, detail } = first;
  const chooseTarget = () => openDialog(first.name, (dialog) => drawTargets(offers, dialog));
  return h(
    "button",
    { class: ["r-action", first.hostile && "hostile", power && !first.hostile && "helpful"], "data-key": group, title: detail, onclick: offers.length > 1 ? chooseTarget : () => play(first) },
    offers.length > 1 ? `${first.name}…` : view.selected === first.target?.id ? first.name : [first.name, first.target && [h("span", { class: "unseen" }, first.target.name), badge(first.target)]],
    offers.length === 1 && drawChance(first),
    power?.bonus && h("small", null, say("bonus_short")),
    power?.uses && h("small", null, power.uses.join("/")),
  );
}

function drawBudget(turn) {
  const actor = creatureOf(turn.who);
  const part = (kind, label, left) => h("span", { class: ["r-part", kind, !left && "spent"] }, label, !left && h("span", { class: "unseen" }, say("spent")));
  return h(
    "div",
    { class: "r-budget" },
    h("h2", null, badge(actor), say("turn_of", { name: actor.name })),
    part("action", turn.attacks ? say("attacks", { count: turn.attacks }) : say("action"), turn.action || turn.attacks),
    turn.bonus !== null && part("bonus", say("bonus_short"), turn.bonus),
    part("feet", say("feet", { feet: turn.feet }), turn.feet),
    part("reaction", say("reaction"), turn.reaction),
  );
}

/** The ways to the square under the cursor. */
function movesTo(square, { steps, move, sneak }) {
  const feet = steps[square];
  const way = (verb) => ({ line: `${verb} ${square}`, kind: `${verb}_here`, group: `${verb}_here`, name: say(`do_${verb}_here`, { feet }) });
  return [feet <= move && way("move"), feet <= sneak && way("sneak")].filter(Boolean);
}

function obviousAmong(offers, { board: { turn }, state }) {
  const first = offers[0];
  // The rules' own first choice is to end the turn, but the free search costs nothing.
  const looksFirst = first?.kind === "end" && turn.action && !turn.searched && state.rules.auto_search === "off";
  return (looksFirst && offers.find(({ kind }) => kind === "search")) || first;
}

function offersFor(selected, all, { board }) {
  if (!selected) return view.square && board.map && !view.tool ? movesTo(view.square, board.map) : [];
  const aimed = all.filter(({ target }) => target === selected);
  const canSneak = aimed.some(({ kind }) => kind === "move_toward") && all.some(({ kind }) => kind === "sneak");
  return canSneak ? [...aimed, { line: `sneak toward ${table.handle(selected.id)}`, group: "sneak_toward", name: say("do_sneak_toward"), target: selected }] : aimed;
}

function openPiece({ id, hero, name }) {
  const offer = { kind: hero ? "character" : "enemy", subject: id, label: name, formats: ["ccfolia", "udonarium"] };
  openDialog(name, () => h("div", { class: "row" }, exportButtons(offer)));
}

function drawSelection(creature, { map }) {
  const button = (key, onclick) => h("button", { class: "r-action gm", "data-key": key, onclick }, say(key));
  return [
    isGm() && [button("edit", () => openCreature(creature.id)), map && button("place", () => change({ tool: "place" }))],
    button("sheet", () => table.ask(`sheet ${table.handle(creature.id)}`, creature.name)),
    (creature.hero || (isGm() && creature.here && !creature.dead)) && button("piece", () => openPiece(creature)),
    h("button", { class: "r-action", "data-key": "deselect", onclick: () => change({ selected: null, square: null }) }, say("deselect")),
  ];
}

export function drawDock(frame) {
  const { board } = frame;
  const selected = creatureOf(view.selected);
  const all = frame.actions.map((action) => offerOf(action, board));
  if (frame.seat.leads && board.turn?.mine) {
    // With no foe about, one press should be enough for a round.
    const calm = board.creatures.every(({ hero, hp, here }) => hero || !hp || !here);
    all.splice(calm ? 1 : all.length, 0, { line: "auto round", group: "auto_round", name: say("do_auto_round") });
  }
  const narrowed = offersFor(selected, all, frame);
  const next = narrowed.find(({ kind }) => kind !== "move_away") ?? obviousAmong(all, frame);
  const end = next?.kind !== "end" && all.find(({ kind }) => kind === "end");
  const rest = (narrowed.length ? narrowed : all).filter((offer) => offer !== next && offer !== end);
  // A power's other targets stay together, even when the big button has taken one of them.
  const groups = [...Map.groupBy(narrowed.length ? rest : all.filter((offer) => offer !== end), ({ group }) => group).values()].filter((group) => group.length > 1 || group[0] !== next);
  groups.sort(([one], [other]) => Boolean(other.hostile) - Boolean(one.hostile));
  const declares = !narrowed.length && (frame.seat.leads || frame.seat.character);
  const endsRest = next?.kind === "round" && all.some(({ kind }) => kind === "spend");
  // A dock that shrank on the first tap would shift the map under the second.
  const held = (selected || view.square) && document.querySelector(".r-dock")?.offsetHeight;
  return h(
    "div",
    { class: "r-dock", vars: { held: `${held || 0}px` } },
    board.turn && drawBudget(board.turn),
    isGm() && creatureOf(board.turn?.who)?.secret && h("p", { class: "r-secret" }, say("pause_betrays"), h("button", { class: "small", onclick: openHiddenTurns }, say("avoid_pause"))),
    next
      ? h(
          "div",
          { class: "r-main" },
          h("button", { class: "primary next-step", "data-key": `next/${next.line}`, onclick: () => play(next) }, aimedName(next), (next.power || next.chance !== undefined) && h("small", null, next.power && next.detail, drawChance(next)), endsRest && h("small", null, say("hit_dice_first"))),
          end && h("button", { class: "r-end", "data-key": "end", onclick: () => play(end) }, end.name),
        )
      : h("p", { class: "quiet waiting", role: "status" }, board.turn ? say("waiting_for", { name: creatureOf(board.turn.who).name }) : say(board.in_round ? "waiting" : "waiting_round")),
    keepScroll(
      `actions/${frame.state.round}/${board.turn?.who}/${view.selected}/${narrowed.length}`,
      h(
        "div",
        { class: "r-actions", role: "group", "aria-label": selected?.name ?? say("actions") },
        narrowed.length > 0 && groups.map(drawGroup),
        selected && drawSelection(selected, board),
        narrowed.length === 0 && groups.map(drawGroup),
        declares && h("button", { class: "r-action", "data-key": "declare", onclick: openDeclarations }, `${say("declare")}…`),
      ),
    ),
  );
}
