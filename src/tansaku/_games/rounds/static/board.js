// The board of exploration rounds: the clock and the order, the map or the distances, and the cards.
import { h } from "../dom.js";
import { table } from "../table/session.js";
import { drawCards } from "./cards.js";
import { drawGmBar, openNewMap } from "./gm.js";
import { drawLanes } from "./lanes.js";
import { drawMap } from "./map.js";
import { badge, creatureOf, isGm, say, toggleSelected, view } from "./view.js";

export { drawDock } from "./dock.js";

const SHORT_RESTS = 3;
let lastTurn;

function drawClock({ day, minutes, round, short_rests: rests }, inRound) {
  const time = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  const pips = Array.from({ length: SHORT_RESTS }, (_, n) => h("i", { class: n < SHORT_RESTS - rests && "left" }));
  return h(
    "div",
    { class: "r-clock" },
    h("h2", null, inRound ? say("round", { round }) : say("between")),
    h("span", null, say("clock", { day, time })),
    h("span", { class: "r-rests", role: "img", "aria-label": say("rests_left", { count: Math.max(SHORT_RESTS - rests, 0) }) }, say("short_rest"), pips),
  );
}

function drawOrder({ order, turn }) {
  const drawPlace = (creature) =>
    h(
      "li",
      { "aria-current": creature.id === turn, class: order.indexOf(creature.id) < order.indexOf(turn) && "past" },
      h(
        "button",
        { "data-key": `order/${creature.id}`, "aria-label": `${creature.name} ${creature.initiative}`, title: creature.name, onclick: () => toggleSelected(creature.id) },
        badge(creature),
        creature.id === turn ? h("b", null, creature.name) : h("small", null, creature.initiative),
      ),
    );
  const creatures = order.map(creatureOf).filter((creature) => creature && !creature.dead);
  return creatures.length > 0 && h("ol", { class: "r-order", "aria-label": say("order") }, creatures.map(drawPlace));
}

function dropStaleSelection({ state, board }) {
  const turn = `${state.round}/${state.turn}/${Boolean(board.map)}`;
  if (turn !== lastTurn) Object.assign(view, { selected: null, square: null });
  lastTurn = turn;
  if (!creatureOf(view.selected)) view.selected = null;
  if (!isGm() || !board.map || (view.tool === "place" && !view.selected)) view.tool = null;
}

export function drawBoard(frame) {
  const { state, board } = frame;
  dropStaleSelection(frame);
  const mayMoveOn = !table.isGm && frame.seat.leads && !board.in_round;
  return h(
    "div",
    { class: "rounds" },
    h("div", { class: "r-top" }, drawClock(state, board.in_round), drawOrder(state), mayMoveOn && h("button", { class: "small", onclick: openNewMap }, say("new_map"))),
    h("div", { class: "r-stage" }, isGm() && drawGmBar(board), board.map ? drawMap(frame) : drawLanes(frame)),
    drawCards(board),
  );
}
