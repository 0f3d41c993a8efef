// What is the page's alone (the selection and the GM's tool), and small readings of the frame.
import { table } from "../table/session.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";

export const NOTHING_CHOSEN = { selected: null, square: null, point: null };

export const view = {
  /** A creature's id. */
  selected: null,
  /** The map's cursor, as [x, y]. */
  square: null,
  /** Where in that square the tap fell, which tells a thin door from the floor beside it. */
  point: null,
  /** For the GM: null, "place", or a terrain to draw. */
  tool: null,
};

export function change(changes) {
  Object.assign(view, changes);
  redraw();
}

export const say = (key, values) => t(`ui_rounds.${key}`, values);
export const creatureOf = (id) => table.frame.board.creatures.find((creature) => creature.id === id);
export const termsOf = (kind) => table.frame.board.terms[kind];
export const isGm = () => table.isGm && !table.viewingAs;
/** Tests whether this seat may act for a creature. */
export const runs = ({ id, hero }) => isGm() || (hero && table.plays(id));
export const toggleSelected = (id) => change({ ...NOTHING_CHOSEN, selected: view.selected === id ? null : id });

/** Gives a value that is another one in each turn. */
export const turnKey = ({ state } = table.frame) => `${state.round}/${state.turn}`;

/** Gives a test of whether it is still the present turn, for a dialog that acts for whoever has it. */
export function thisTurn() {
  const turn = turnKey();
  return () => turnKey() === turn && !table.frame.prompt;
}

/** Plays one of the frame's actions, or else `{line}`. What it was aimed at stays chosen while one is `closingIn`. */
export async function play(move) {
  const { square, selected } = view;
  await table.send(move.id ? move : move.line);
  if (!move.closingIn && view.square === square && view.selected === selected) change(NOTHING_CHOSEN);
}

/** Lists how a creature stands to the viewpoint: distance, cover, and whether it has been discovered. */
export function bearing({ feet, cover, unfound }) {
  const covered = cover && cover !== "none";
  return [feet !== null && `${feet}ft`, covered && termsOf("cover")[cover], unfound && say("unfound")].filter(Boolean);
}

export const sizeOf = (map) => [map.rows[0].length, map.rows.length];

let lastFrame = table.frame;

table.onUpdate(({ frame }) => {
  const [before, after] = [lastFrame, frame].map(({ board }) => board.map && String(sizeOf(board.map)));
  // The GM's choice outlasts the players' turns, since it is often the start of an edit.
  if (before !== after || (!isGm() && turnKey(lastFrame) !== turnKey(frame))) Object.assign(view, NOTHING_CHOSEN);
  if (!creatureOf(view.selected)) view.selected = null;
  if (!isGm() || !after || (view.tool === "place" && !view.selected)) view.tool = null;
  lastFrame = frame;
});
