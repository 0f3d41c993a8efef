// When the camera moves by itself. At all other times it stays where the user put it.
import { useLayoutEffect, useRef } from "../../ui/html.js";
import { creatureOf, sizeOf, view } from "../view.js";

export const homeOf = (board) => creatureOf(board.viewpoint).at ?? [0, 0];

/** Gives a monster that this seat has just been shown, or that a character has just found. */
function newcomer(before, now) {
  const isNews = ({ id, secret, unfound }) => {
    const was = before.creatures.find((creature) => creature.id === id);
    return !was?.at || (was.secret && !secret) || (was.unfound && !unfound && before.viewpoint === now.viewpoint);
  };
  return now.creatures.find((creature) => !creature.hero && creature.at && !creature.dead && isNews(creature));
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
  // The map must not slide under the GM's brush.
  const show = (square, margin) => void (square && !view.tool && camera.bringIntoView(square, margin));
  useLayoutEffect(() => show(action, 4), [String(action), board.viewpoint, board.turn?.who]);
  useLayoutEffect(() => show(!view.square && chosen, 0), [view.selected]);
  useLayoutEffect(() => {
    show(newcomer(before.current, board)?.at, 1);
    before.current = board;
  }, [board]);
}
