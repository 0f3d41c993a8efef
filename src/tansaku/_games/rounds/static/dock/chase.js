// The party's chase, which each character joins with a different skill.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { html } from "../../ui/html.js";
import { listed } from "../../words.js";
import { Badge } from "../badge.js";
import { play, say, termsOf, thisTurn } from "../view.js";
import { listedOffers } from "./offers.js";

/** Words `[character, skill]` pairs. A chase that was joined by a typed line may have an ability for a skill. */
export const withSkills = (pairs) =>
  listed(
    pairs.map(([name, key]) => say("with_skill", { name, skill: termsOf("skill")[key] ?? termsOf("ability")[key] })),
  );

/** Gives `[skill, label]` for each skill that is not among those `taken`, the character's best first. */
export function freeSkills({ chase_skills: modifiers }, taken) {
  const free = Object.entries(modifiers).filter(([skill]) => !taken.some(([, other]) => other === skill));
  free.sort(([, one], [, other]) => other - one);
  return free.map(([skill, bonus]) => [skill, `${termsOf("skill")[skill]} ${bonus < 0 ? "" : "+"}${bonus}`]);
}

export const Taken = ({ pairs }) =>
  pairs.length > 0 && html`<p class="r-taken">${say("skills_taken", { names: withSkills(pairs) })}</p>`;

function Quarry({ offer: { target, skill: usual }, close }) {
  const taken = Object.entries(target.chasers);
  const join = (skill) => play({ line: `pursue ${table.handle(target.id)} ${skill}` }).then(close);
  const button = ([skill, label]) =>
    html`<${Button} key=${skill} class=${termsOf("skill")[skill] === usual && "primary"} data-skill=${skill} onClick=${() => join(skill)}>${label}<//>`;
  return html`
    <h3><${Badge} of=${target} /> ${target.name}</h3>
    <${Taken} pairs=${taken} />
    <div class="r-skills" role="group" aria-label=${target.name}>${freeSkills(table.frame.board.turn, taken).map(button)}</div>`;
}

export function openChase() {
  const [offers, isThisTurn] = [() => listedOffers().filter(({ kind }) => kind === "pursue"), thisTurn()];
  const draw = (close) => html`
    <p class="quiet">${say("chase_how")}</p>
    ${offers().map((offer) => html`<${Quarry} key=${offer.target.id} ...${{ offer, close }} />`)}`;
  openDialog(say("join_chase"), draw, { lastsWhile: () => isThisTurn() && offers().length > 0 });
}
