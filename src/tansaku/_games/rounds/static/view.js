// What is the page's alone (the selection and the GM's tool), and small readings of the frame.
import { h, percent } from "../dom.js";
import { table } from "../table/session.js";
import { t } from "../words.js";

export const view = {
  /** A creature's id. */
  selected: null,
  /** The map's cursor, as [x, y]. */
  square: null,
  /** For the GM: null, "place", or a terrain to draw. */
  tool: null,
};

export function change(changes) {
  Object.assign(view, changes);
  table.redraw();
}

export const say = (key, values) => t(`ui_rounds.${key}`, values);
export const creatureOf = (id) => table.frame.board.creatures.find((creature) => creature.id === id);
export const termsOf = (kind) => table.frame.board.terms[kind];
export const isGm = () => table.isGm && !table.viewingAs;

export const toggleSelected = (id) => change({ selected: view.selected === id ? null : id, square: null });

/** For a line that means the same whatever has happened since the last frame. */
export const send = (line) => table.send(line, null);

/** Plays one of the frame's actions, or else `{line}`. A target stays chosen only while one is closing in on it. */
export async function play(move) {
  const [{ square, selected }, closingIn] = [view, /^(move|sneak) toward /.test(move.line)];
  const accepted = await table.send(move.id ? move : move.line);
  const untouched = view.square === square && view.selected === selected;
  if (accepted && untouched && (square || selected)) change({ square: null, selected: closingIn ? selected : null });
}

const HERO_HUES = [250, 150, 305, 85, 200, 345, 120, 275];
const FOE_HUE = 25;
export const hueOf = ({ hero, id }) => (hero ? HERO_HUES[table.frame.characters.indexOf(id) % HERO_HUES.length] : FOE_HUE);

export const badge = (creature) =>
  h("span", { class: ["r-badge", !creature.hero && "foe", creature.secret && "hidden"], vars: { tint: hueOf(creature) }, "aria-hidden": true }, creature.mark);

/** Nothing where no d20 decides, or the GM has turned odds off. */
export const drawChance = ({ chance }) => chance !== undefined && h("b", { class: "chance" }, percent(chance));

/** How a creature stands to the viewpoint: distance, cover, and whether it has been discovered. */
export function bearing({ feet, cover, unfound }) {
  return [feet !== null && `${feet}ft`, cover && cover !== "none" && termsOf("cover")[cover], unfound && say("unfound")].filter(Boolean);
}

const scrolls = {};

/** The board is drawn whole on each frame, which would send a scrolling part back to its start. */
export function keepScroll(key, element) {
  element.addEventListener("scroll", () => element.isConnected && (scrolls[key] = [element.scrollLeft, element.scrollTop]));
  if (scrolls[key]) queueMicrotask(() => element.scrollTo(...scrolls[key]));
  return element;
}
