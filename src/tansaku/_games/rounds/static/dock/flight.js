// Fleeing, which takes a character off the scene and so is asked about first.
import { table } from "../../table/session.js";
import { confirmed } from "../../ui/dialog.js";
import { creatureOf, play, say, thisTurn } from "../view.js";
import { hasFoeAbout } from "./offers.js";

/** Gives whether it went ahead. */
export async function flee(action) {
  const { board } = table.frame;
  const warning = say("flee_how", creatureOf(board.turn.who));
  const text = hasFoeAbout(board) ? warning : `${say("calm")} ${warning}`;
  const agreed = await confirmed(say("do_flee"), text, { action: say("flee_now"), lastsWhile: thisTurn() });
  if (agreed) await play(action);
  return agreed;
}
