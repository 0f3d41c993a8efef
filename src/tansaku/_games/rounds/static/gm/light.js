// The scene's light, and the way to its brushes. A party with no GM can set the first.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { Choices } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { change, isGm, NOTHING_CHOSEN, say, termsOf } from "../view.js";

function SceneLight({ board: { light, map }, close }) {
  const options = Object.entries(termsOf("light_level")).map(([key, name]) => [key, name, say(`light_${key}_how`)]);
  const onChange = (level) => table.sendAnyTime(`light ${level}`);
  function paint() {
    close();
    change({ ...NOTHING_CHOSEN, tool: light === "dark" ? "torch" : "dark" });
  }
  return html`
    <${Choices} name="light" label=${say("light")} value=${light} ...${{ options, onChange }} />
    ${map && isGm() && html`<${Button} onClick=${paint}>${say("paint_light")}<//>`}`;
}

export function openLight() {
  openDialog(say("scene_light"), (close) => html`<${SceneLight} board=${table.frame.board} close=${close} />`);
}
