// The hidden monster that the GM has in hand, to play while the table's turn goes on.
//
// The page is then drawn from that monster's own turn, and what is played goes as `for WHO LINE`.
import { useAnswer } from "../table/answers.js";
import { table } from "../table/session.js";
import { useLayoutEffect } from "../ui/html.js";
import { redraw } from "../ui/redraw.js";

const NO_BEARING = { feet: null, cover: null, clarity: null, unfound: false };
const NO_REACH = { steps: {}, move: 0, sneak: 0, watched: null };

/** The monster's id as `who`, with the last answer to `for WHO`, or null. */
export let hand = null;
let shown = {};

/** Gives what the table says of a monster that can be played outside the order. */
export const asideOf = (who) => table.frame.board.asides.find((aside) => aside.who === who);

/** With null, the page goes back to the table's turn. */
export function takeInHand(who) {
  if (who !== hand?.who) hand = who && { who, facts: null };
}

/** Keeps the answer up to date. One component calls it. */
export function useHand() {
  const who = hand?.who;
  const { facts, refusal, stamp, isFresh } = useAnswer(who && `for ${who}`);
  useLayoutEffect(() => {
    if (!(who && isFresh && hand?.who === who)) return;
    hand = { who, refusal, stamp, facts: refusal ? null : facts };
    redraw();
  }, [who, facts, refusal, isFresh]);
}

const partOf = (whole, keys) => Object.fromEntries(Object.keys(keys).map((key) => [key, (whole ?? keys)[key]]));

/** Takes only what belongs to the turn from the answer, which lags behind the frame and foresees the held lines. */
function inItsTurn(frame, { who, facts, stamp }) {
  const own = facts?.board;
  const foreseen = (id) => own?.creatures.find((creature) => creature.id === id);
  const board = {
    ...frame.board,
    viewpoint: who,
    turn: own?.turn ?? null,
    chances: own?.chances ?? {},
    creatures: frame.board.creatures.map((one) => ({ ...one, ...partOf(foreseen(one.id), NO_BEARING) })),
    map: frame.board.map && { ...frame.board.map, ...partOf(own?.map, NO_REACH), bound_for: foreseen(who)?.at },
  };
  const actions = facts?.actions.map((action) => ({ ...action, id: action.line })) ?? [];
  return { ...frame, board, actions, stamp, prompt: null };
}

/** Gives the frame that the page is drawn from and plays by. */
export function shownFrame() {
  const { frame } = table;
  if (!hand) return frame;
  if (shown.frame !== frame || shown.hand !== hand) shown = { frame, hand, inItsTurn: inItsTurn(frame, hand) };
  return shown.inItsTurn;
}

/** Gives a line or a question about a creature as it must be sent. */
export const lineFor = (who, line) => (who === hand?.who ? `for ${who} ${line}` : line);

/** Plays a listed move or a line in the turn that is shown. No player's move makes a hidden monster's stale. */
export const sendInTurn = (move, stamp) =>
  hand ? table.sendAnyTime(lineFor(hand.who, move.line ?? move)) : table.send(move, stamp);

/** Plays a creature's power. With a `prefix`, such as `react p1`, it is no part of a turn. */
export const sendPower = (who, prefix, line, stamp) =>
  who === hand?.who && !prefix ? sendInTurn(line) : table.send(`${prefix} ${line}`.trim(), stamp);
