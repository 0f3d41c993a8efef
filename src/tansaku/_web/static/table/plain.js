// The table of a game with no board of its own: who is playing, the game's panel, and a button for each legal move.
import { h } from "../dom.js";
import { t } from "../words.js";
import { drawReply } from "./reply.js";
import { table } from "./session.js";

const say = (key, values) => t(`ui_plain.${key}`, values);

function drawCharacter(name, { board, seat, delegated }) {
  return h(
    "li",
    { "aria-current": name === board.actor ? "step" : null },
    h("b", null, name),
    name === seat.character && h("span", { class: "chip" }, say("you")),
    delegated.includes(name) && h("span", { class: "chip" }, say("delegated")),
  );
}

export function drawBoard(frame) {
  const { blocks = [] } = frame.board;
  return h(
    "div",
    { class: "plain-board stack" },
    h("ul", { class: "plain-characters", "aria-label": say("characters") }, frame.characters.map((name) => drawCharacter(name, frame))),
    blocks.length > 0 && h("section", { class: "plain-panel card stack" }, drawReply(blocks)),
  );
}

/** A label that several moves share cannot tell them apart, so their words come first. */
function drawMove(move, index, moves) {
  const isShared = moves.some((other) => other !== move && other.label === move.label);
  const [title, detail] = isShared ? [move.line, move.label] : [move.label, move.words.length > 1 && move.line];
  return h(
    "button",
    { class: ["option", index === 0 && "primary"], "data-key": move.line, onclick: () => table.send(move) },
    h("span", null, title),
    detail && h("small", null, detail),
  );
}

export function drawDock({ board: { actor }, seat, actions }) {
  if (actions.length === 0) return h("p", { class: "quiet waiting", role: "status" }, actor ? say("waiting_for", { name: actor }) : say("no_moves"));
  return h(
    "section",
    { class: "prompt stack" },
    actor && h("h2", { role: "status" }, actor === seat.character ? say("your_turn") : say("turn_of", { name: actor })),
    h("div", { class: "options plain-moves", role: "group", "aria-label": say("moves") }, actions.map(drawMove)),
  );
}
