// Fleeing, which takes a character off the scene and so is asked about first.
import { confirmed } from "../../ui/dialog.js";
import { Select } from "../../ui/fields.js";
import { html, useState } from "../../ui/html.js";
import { shownFrame } from "../hand.js";
import { creatureOf, play, say, thisTurn } from "../view.js";
import { freeSkills, Taken } from "./chase.js";
import { hasFoeAbout } from "./offers.js";

/** In the party's flight, each character shakes off a pursuer with a different skill. */
function FlightSkill({ board: { creatures, turn }, onChange }) {
  const [skill, setSkill] = useState("");
  const taken = creatures.filter((one) => one.flight_skill).map((one) => [one.name, one.flight_skill]);
  const options = [["", say("any_skill")], ...freeSkills(turn, taken)];
  function choose(chosen) {
    setSkill(chosen);
    onChange(chosen);
  }
  return html`
    <${Select} label=${say("flight_skill")} name="skill" options=${options} value=${skill} onChange=${choose} />
    <${Taken} pairs=${taken} />`;
}

/** Gives whether it went ahead. */
export async function flee(action) {
  const { board } = shownFrame();
  let move = action;
  function setSkill(skill) {
    move = skill ? { line: `flee ${skill}` } : action;
  }
  const warning = say("flee_how", creatureOf(board.turn.who));
  const text = html`
    <p>${hasFoeAbout(board) ? warning : `${say("calm")} ${warning}`}</p>
    ${board.turn.chase_skills && html`<${FlightSkill} board=${board} onChange=${setSkill} />`}`;
  const agreed = await confirmed(say("do_flee"), text, { action: say("flee_now"), lastsWhile: thisTurn() });
  if (agreed) await play(move);
  return agreed;
}
