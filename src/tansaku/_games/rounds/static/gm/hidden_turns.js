// How undiscovered monsters take their turns.
import { table } from "../../table/session.js";
import { openDialog } from "../../ui/dialog.js";
import { Choices } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { say } from "../view.js";

function HiddenTurns() {
  const options = ["between", "gm", "wait", "auto"].map((way) => [way, say(`hidden_${way}`), say(`hidden_${way}_how`)]);
  const onChange = (way) => table.sendAnyTime(`rule hidden_turns=${way}`);
  const value = table.frame.state.rules.hidden_turns;
  return html`<${Choices} name="hidden" label=${say("hidden_turns")} ...${{ options, value, onChange }} />`;
}

export function openHiddenTurns() {
  openDialog(say("hidden_turns"), () => html`<${HiddenTurns} />`);
}
