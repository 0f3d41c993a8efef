// What the server says of a creature's powers, and the parts that every list of them shares.
import { useAnswer } from "../../table/answers.js";
import { table } from "../../table/session.js";
import { classes, html } from "../../ui/html.js";
import { lineFor, shownFrame } from "../hand.js";
import { creatureOf, say } from "../view.js";

/** Gives the answer to `sheet`, about a creature or with `word` about one of its powers. */
export function useKit(who, word = "") {
  const answer = useAnswer(lineFor(who, `sheet ${table.handle(who)} ${word}`.trim()));
  return { ...answer, kit: answer.facts?.who === who ? answer.facts : null };
}

export const Loading = ({ refusal }) => html`<p class="quiet" role="status">${refusal ?? say("loading")}</p>`;

/** Gives a test for a dialog about a creature, which gives way to a prompt that this seat must answer. */
export const untilAsked = (who) => () => Boolean(creatureOf(who)) && !(table.frame.prompt && table.frame.awaited);

/** Gives why a power cannot be used now, if it cannot. */
export const obstacleTo = ({ why, as_ritual: asRitual }) =>
  shownFrame().prompt ? say("after_prompt") : asRitual ? null : why;

export function Tags({ of: power }) {
  const { time, reach, lasts, concentration, ritual, narrated, slotless, uses, cost } = power;
  const chip = (text, tone) => text && html`<span class=${classes("chip", tone)}>${text}</span>`;
  return html`
    <span class="r-tags">
      ${[time, reach, lasts].map((text) => chip(text))}
      ${chip(concentration && say("concentration"), "r-focus")}
      ${chip(ritual && say("ritual"))}
      ${chip(uses ? say("uses_left", { left: uses[0], most: uses[1] }) : slotless && say("at_will"))}
      ${chip(cost > 1 && say("costs", { cost }))}
      ${chip(narrated && say("narrated"), "tone-warning")}
    </span>`;
}
