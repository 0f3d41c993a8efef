// What is left of the turn.
import { classes, html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { creatureOf, say } from "../view.js";

const Part = ({ kind, left, children }) => html`
  <span class=${classes("r-part", kind, !left && "spent")}>
    ${children}${!left && html`<span class="unseen">${say("spent")}</span>`}
  </span>`;

export function Budget({ turn: { who, action, attacks, bonus, feet, reaction } }) {
  const actor = creatureOf(who);
  return html`
    <div class="r-budget">
      <h2><${Badge} of=${actor} />${say("turn_of", actor)}</h2>
      <${Part} kind="action" left=${action || attacks}>${attacks ? say("attacks", { count: attacks }) : say("action")}<//>
      ${bonus !== null && html`<${Part} kind="bonus" left=${bonus}>${say("bonus_short")}<//>`}
      <${Part} kind="feet" left=${feet}>${say("feet", { feet })}<//>
      <${Part} kind="reaction" left=${reaction}>${say("reaction")}<//>
    </div>`;
}
