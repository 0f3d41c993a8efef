// What is the page's alone (the selection and the GM's tool), and small readings of the frame.
import { listedIn, table } from "../table/session.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";
import { asideOf, hand, sendInTurn, shownFrame, takeInHand } from "./hand.js";

export const NOTHING_CHOSEN = { selected: null, square: null, point: null };

export const view = {
  /** A creature's id. */
  selected: null,
  /** The map's cursor, as [x, y]. */
  square: null,
  /** Where in that square the tap fell, which tells a thin door from the floor beside it. */
  point: null,
  /** For the GM: null, "place", "party", or a brush. */
  tool: null,
  /** For the GM: what the map is shaded by, or null for the usual. */
  lens: null,
};

/** To select a monster that is played outside the order is to take it in hand. */
export function change(changes) {
  Object.assign(view, changes);
  if (asideOf(changes.selected) && !view.tool) takeInHand(changes.selected);
  redraw();
}

/** Takes a hidden monster in hand, or with null goes back to the table's turn. */
export function switchTo(who) {
  takeInHand(who);
  change({ ...NOTHING_CHOSEN, tool: null, lens: null });
}

export const say = (key, values) => t(`ui_rounds.${key}`, values);
export const creatureOf = (id) => shownFrame().board.creatures.find((creature) => creature.id === id);
export const termsOf = (kind) => table.frame.board.terms[kind];
export const isGm = () => table.isGm && !table.viewingAs;
/** Tests whether this seat may act for a creature. */
export const runs = ({ id, hero }) => isGm() || (hero && table.plays(id));
export const toggleSelected = (id) => change({ ...NOTHING_CHOSEN, selected: view.selected === id ? null : id });

/** Gives a value that is another one in each turn. */
export function turnKey({ state, board } = table.frame) {
  return `${state.round}/${hand ? `for ${hand.who}` : `${board.turn?.who}/${state.turn}`}`;
}

/** Gives the one listed move that has exactly these words, if there is one. */
export const listedMove = (...words) => listedIn(shownFrame(), words);

/** Gives a test of whether it is still the present turn, for a dialog that acts for whoever has it. */
export function thisTurn() {
  const turn = turnKey();
  return () => turnKey() === turn && !shownFrame().prompt;
}

/** Plays one of the frame's actions, or else `{line}`. What it was aimed at stays chosen while one is `closingIn`. */
export async function play(move) {
  const { square, selected } = view;
  await sendInTurn(move.id ? move : move.line);
  if (!move.closingIn && view.square === square && view.selected === selected) change(NOTHING_CHOSEN);
}

/** Lists how a creature stands to the viewpoint: distance, cover, light, and whether it has been discovered. */
export function bearing({ feet, cover, clarity, unfound }) {
  const covered = cover && cover !== "none" && termsOf("cover")[cover];
  return [feet !== null && `${feet}ft`, covered, gloomOf(clarity), unfound && say("unfound")].filter(Boolean);
}

/** Names the want of light on a creature that is not seen clearly. */
export const gloomOf = (clarity) => clarity && clarity !== "clear" && say(`clarity_${clarity}`);

export const sizeOf = (map) => [map.rows[0].length, map.rows.length];

let lastFrame = table.frame;

table.onUpdate(({ frame }) => {
  // A square that was chosen for the monster must not be taken for the next creature's move.
  if (hand && (!asideOf(hand.who) || frame.state.round !== lastFrame.state.round)) switchTo(null);
  const [before, after] = [lastFrame, frame].map(({ board }) => board.map && String(sizeOf(board.map)));
  // The GM's choice outlasts the players' turns, since it is often the start of an edit.
  if (before !== after || (!isGm() && turnKey(lastFrame) !== turnKey(frame))) Object.assign(view, NOTHING_CHOSEN);
  if (!creatureOf(view.selected)) view.selected = null;
  if (!isGm() || !after || (view.tool === "place" && !view.selected)) view.tool = null;
  if (view.tool === "party" && frame.board.in_round) view.tool = null;
  lastFrame = frame;
});
