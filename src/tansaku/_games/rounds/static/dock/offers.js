// What the dock offers: the frame's legal actions with short names, and the moves to what is chosen on the map.
import { table } from "../../table/session.js";
import { hand, shownFrame } from "../hand.js";
import { doorAt, listedFor, stepBeside } from "../map/doors.js";
import { recentSpells } from "../powers/recent.js";
import { creatureOf, say, view } from "../view.js";

const AIMED = ["attack", "capture", "assist", "stabilise", "move", "spend"];
const PINNED_SPELLS = 3;
const ARROWS = ["↖↑↗", "←·→", "↙↓↘"];

/** Gives the way that a square beside a creature lies. The map shows no coordinates to name it by. */
function arrowTo(square, { at, size }) {
  const [column, row] = square
    .split(",")
    .map((place, axis) => (place < at[axis] ? 0 : place < at[axis] + size ? 1 : 2));
  return `${ARROWS[row][column]}\uFE0E`; // as text, where a phone would draw an emoji
}

const offerOfPower = (power) => ({ name: power.name, power, hostile: power.hostile, group: power.id });

/** Gives a legal action with its short name and whom it is aimed at. Those of one `group` differ only in that. */
function offerOf({ id, line, words, label }, { turn, chances }) {
  const [verb, second] = words;
  const kind = ["move", "search", "rest"].includes(verb) && second ? `${verb}_${second}` : verb;
  const isPower = verb === "use" || verb === "cast";
  const target = creatureOf(
    verb === "pursue" ? second : isPower ? words[2] : AIMED.includes(verb) ? words.at(-1) : null,
  );
  const offer = { id, line, kind, target, group: kind, detail: label, chance: chances[line] };
  if (isPower) {
    const power = turn.powers.find((one) => one.verb === verb && one.name === second);
    return { ...offer, ...offerOfPower(power), rough: power.rough, detail: `${label} · ${power.reach}` };
  }
  if (verb === "door") {
    return { ...offer, name: `${label} ${arrowTo(second, creatureOf(turn.who))}`, group: line, door: second };
  }
  // The party's chance depends on who else will join, so none is shown.
  if (verb === "pursue" && turn.chase_skills)
    return { ...offer, name: say("join_chase"), hostile: true, skill: words[2], chance: undefined };
  const name = verb === "round" ? label : say(`do_${kind}`);
  return { ...offer, name, hostile: ["attack", "capture", "pursue"].includes(verb), closingIn: kind === "move_toward" };
}

/** Gives an offer of a line that the frame does not list. */
const unlisted = (kind, line, values) => ({ line, kind, group: kind, name: say(`do_${kind}`, values) });

/** Leaves out the opening of a turn and the handling of a flame, which have controls of their own. */
export const listedOffers = ({ actions, board } = shownFrame()) =>
  actions
    .filter(({ words: [verb] }) => verb !== "stance" && verb !== "torch")
    .map((action) => offerOf(action, board))
    .flatMap(byHitDie);

/** Gives the few spells of a slot that have a button: those cast last, then any healing, then the highest. */
function pinnedSpells(offers, { turn }) {
  const spells = turn.powers.filter(({ level, group, kept_up: keptUp }) => level > 0 && group === "spell" && !keptUp);
  const recent = recentSpells(turn.who).flatMap((id) => spells.filter((spell) => spell.id === id));
  const useful = spells.filter((spell) => !spell.narrated && offers.some(({ power }) => power === spell));
  useful.sort((one, other) => other.heals - one.heals || other.level - one.level);
  return [...new Set([...recent, ...useful])].slice(0, PINNED_SPELLS);
}

/** Tests whether a power always has a button. The picker has them all. */
function isUsual({ group, level, hostile, narrated }) {
  if (group === "spell") return level === 0 && hostile && !narrated;
  return group !== "feature" || !narrated;
}

/** Gives the listed offers, less the spells that are left to the picker. `keeps` spares more of those. */
function dockOffers(frame, keeps = () => false) {
  const all = listedOffers(frame);
  if (!frame.board.turn?.mine) return all;
  const pinned = pinnedSpells(all, frame.board);
  const usual = all.filter(({ power }) => !power || isUsual(power) || keeps(power));
  const ofPinned = pinned
    .filter((spell) => !keeps(spell))
    .flatMap((spell) => {
      const listed = all.filter(({ power }) => power === spell);
      return listed.length > 0 ? listed : [offerOfPower(spell)];
    });
  return [...usual, ...ofPinned];
}

/** Gives an offer to spend a Hit Die once for each size, where there are several. */
function byHitDie(offer) {
  const pools = offer.kind === "spend" ? offer.target.hit_dice.filter(([left]) => left > 0) : [];
  if (pools.length < 2) return [offer];
  return pools.map(([, , sides]) => {
    const line = `spend ${table.handle(offer.target.id)} 1 d${sides}`;
    return { ...offer, id: null, line, group: `spend/${sides}`, name: `${offer.name} d${sides}` };
  });
}

/** Tests whether the seat knows of an enemy of the one whose turn it is, that is on the scene and on its feet. */
export function hasFoeAbout({ creatures, turn }) {
  const actor = creatureOf(turn.who);
  return creatures.some(({ hero, hp, here }) => hero !== actor.hero && hp > 0 && here);
}

/** Gives the offers for when nothing is chosen. With nobody to flee from, fleeing is among the declarations. */
export function generalOffers(frame) {
  const { board, seat } = frame;
  const all = dockOffers(frame);
  if (!board.turn?.mine) return all;
  const playOut = seat.leads && !hand ? [unlisted("auto_round", "auto round")] : [];
  if (hasFoeAbout(board)) return [...all, ...playOut];
  // With no foe about, one press should be enough for a round.
  return all.filter(({ kind }) => kind !== "flee").toSpliced(1, 0, ...playOut);
}

export function obviousAmong(offers, { board: { turn }, state }) {
  const [first] = offers;
  // The rules' own first choice is to end the turn, but the free search costs nothing.
  const looksFirst = first?.kind === "end" && turn.action && !turn.searched && state.rules.auto_search === "off";
  return (looksFirst && offers.find(({ kind }) => kind === "search")) || first;
}

function offersAimedAt(target, frame) {
  const all = dockOffers(frame, ({ heals }) => heals);
  // Healing comes first, since it is offered only for the hurt. What spends a slot is otherwise last.
  const rank = ({ power }) => (power?.heals ? 0 : power?.level > 0 ? 2 : 1);
  const aimed = all.filter((offer) => offer.target === target).sort((one, other) => rank(one) - rank(other));
  const canSneak = aimed.some(({ kind }) => kind === "move_toward") && all.some(({ kind }) => kind === "sneak");
  if (!canSneak) return aimed;
  return [
    ...aimed,
    { ...unlisted("sneak_toward", `sneak toward ${table.handle(target.id)}`), target, closingIn: true },
  ];
}

function movesTo(square, { steps, move, sneak }) {
  const feet = steps[square];
  const way = (verb) => unlisted(`${verb}_here`, `${verb} ${square}`, { feet });
  return [feet <= move && way("move"), feet <= sneak && way("sneak")].filter(Boolean);
}

/** Gives the offers to head for a square that has not been seen. */
function groping([x, y], { rows, move, sneak }) {
  const way = (verb, feet) => feet > 0 && unlisted(`${verb}_unseen`, `${verb} toward ${x},${y}`, { feet });
  return rows[y][x] === " " ? [way("move", move), way("sneak", sneak)].filter(Boolean) : [];
}

function beamsTo(square, { id, flame, at }) {
  const canPoint = flame?.lit && flame.kind === "bullseye" && String(square) !== String(at);
  return canPoint ? [unlisted("point_beam", `torch ${table.handle(id)} ${square}`)] : [];
}

/** Gives the offer to work a door, or else to walk up to it, or to dash for the movement to do so. */
function offerForDoor(door, frame) {
  const { map, turn } = frame.board;
  const actor = creatureOf(turn.who);
  if (door.isBeside(actor)) return listedFor(door, listedOffers(frame), map);
  const step = stepBeside(door, actor, map);
  if (step) return { ...unlisted("move_to_door", `move ${step}`, { feet: map.steps[step] }), closingIn: true };
  const heading = unlisted("head_for_door", `move toward ${view.square}`, { feet: map.move });
  const onward = map.move > 0 ? heading : listedOffers(frame).find(({ kind }) => kind === "dash");
  return onward && { ...onward, closingIn: true };
}

function waysTo(square, frame) {
  const { map } = frame.board;
  const door = doorAt(square, view.point, map);
  const [moves, work] = [movesTo(square, map), door && offerForDoor(door, frame)];
  if (!work) return moves.length > 0 ? moves : groping(square, map);
  // An open door is more often walked through than shut.
  return door.wasAimedAt && !door.open ? [work, ...moves] : [...moves, work];
}

/** Gives the offers for the square under the cursor. The first is what a second tap does. */
export function squareOffers(frame) {
  const { map, turn } = frame.board;
  if (!view.square || !map || !turn?.mine || view.tool) return [];
  return [...waysTo(view.square, frame), ...beamsTo(view.square, creatureOf(turn.who))];
}

/** Gives the offers for the chosen creature and square. */
export function chosenOffers(frame) {
  const selected = creatureOf(view.selected);
  return [...(selected ? offersAimedAt(selected, frame) : []), ...squareOffers(frame)];
}
