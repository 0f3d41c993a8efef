// What is left of the turn.
import { classes, html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { hand } from "../hand.js";
import { creatureOf, say } from "../view.js";

const Part = ({ kind, left, children }) => html`
  <span class=${classes("r-part", kind, !left && "spent")}>
    ${children}${!left && html`<span class="unseen">${say("spent")}</span>`}
  </span>`;

export function Budget({ turn: { who, action, attacks, bonus, feet, reaction, undeclared } }) {
  const actor = creatureOf(who);
  return html`
    <div class="r-budget">
      <h2><${Badge} of=${actor} />${hand ? say("aside_of", actor) : say("turn_of", actor)}</h2>
      ${undeclared && html`<span class="chip tone-warning">${say("undeclared")}</span>`}
      <${Part} kind="action" left=${action || attacks}>${attacks ? say("attacks", { count: attacks }) : say("action")}<//>
      ${bonus !== null && html`<${Part} kind="bonus" left=${bonus}>${say("bonus_short")}<//>`}
      <${Part} kind="feet" left=${feet}>${say("feet", { feet })}<//>
      <${Part} kind="reaction" left=${reaction}>${say("reaction")}<//>
    </div>`;
}
