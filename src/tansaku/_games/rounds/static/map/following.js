// When the camera moves by itself. At all other times it stays where the user put it.
import { useLayoutEffect, useRef } from "../../ui/html.js";
import { creatureOf, sizeOf, view } from "../view.js";
import { aiming } from "./aiming.js";
import { squareOf } from "./shapes.js";

// How far off a foe is still shown, for an area that starts from its user.
const FROM_USER_FEET = 60;

export const homeOf = (board) => creatureOf(board.viewpoint).at ?? [0, 0];

/** Gives a monster that this seat has just been shown, or that a character has just found. */
function newcomer(before, now) {
  const isNews = ({ id, secret, unfound }) => {
    const was = before.creatures.find((creature) => creature.id === id);
    return !was?.at || (was.secret && !secret) || (was.unfound && !unfound && before.viewpoint === now.viewpoint);
  };
  return now.creatures.find((creature) => !creature.hero && creature.at && !creature.dead && isNews(creature));
}

/** Gives a creature that a won pursuit has brought back to the scene. */
function runDown(before, now) {
  const wasAway = ({ id }) => before.creatures.some((creature) => creature.id === id && !creature.here);
  return now.creatures
    .filter((creature) => creature.at && wasAway(creature))
    .sort((one, other) => one.hero - other.hero)[0];
}

/** Lists the squares of a power's user and of the foes that it could be aimed at. */
function worthSeeing({ user, range, squares }, { creatures }) {
  const { at, hero } = creatureOf(user);
  const apart = (other) => Math.max(...other.at.map((place, axis) => Math.abs(place - at[axis])));
  const foes = creatures.filter((other) => other.at && other.hp > 0 && other.hero !== hero);
  const inRange = foes.filter((foe) => apart(foe) * 5 <= (range ?? FROM_USER_FEET));
  return [at, ...inRange.map((foe) => foe.at), ...squares.map(squareOf)];
}

export function useFollowing(camera, board) {
  const before = useRef(board);
  const [size, chosen] = [sizeOf(board.map), creatureOf(view.selected)?.at];
  const action = creatureOf(board.turn?.who)?.at ?? homeOf(board);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => camera.refit());
    observer.observe(camera.screen.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => camera.open(size, homeOf(board)), size);
  // The map must not slide under the GM's brush, or under an aim.
  const show = (square, margin) => void (square && !view.tool && !aiming && camera.bringIntoView(square, margin));
  useLayoutEffect(() => show(action, 4), [String(action), board.viewpoint, board.turn?.who]);
  useLayoutEffect(() => show(!view.square && chosen, 0), [view.selected]);
  // An aim starts with its user and the foes in range on screen, since one finger no longer pans.
  useLayoutEffect(() => void (aiming?.facts && camera.takeIn(worthSeeing(aiming.facts, board))), [aiming?.facts?.user]);
  useLayoutEffect(() => {
    const quarry = runDown(before.current, board);
    if (quarry && !view.tool && !aiming) camera.takeIn([quarry.at, homeOf(board)]);
    show((quarry ?? newcomer(before.current, board))?.at, 1);
    before.current = board;
  }, [board]);
}
