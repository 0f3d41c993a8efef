// Moving on to a new map, or to none. A party with no GM can do so too.
import { table } from "../../table/session.js";
import { openDialog } from "../../ui/dialog.js";
import { Select } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { Figure, LineForm, worded } from "../line_form.js";
import { say } from "../view.js";

const Side = ({ name }) => html`<${Figure} name=${name} min=${10} max=${200} />`;

function NewMap({ done }) {
  const kinds = worded("map", ["rooms", "cave", ...(table.isGm ? ["blank", "rock"] : []), "off"]);
  const move = ({ kind, width, height }) => ["newmap", kind, kind !== "off" && [width, height]];
  const fields = ({ kind }) => html`
    <${Select} label=${say("kind")} name="kind" options=${kinds} />
    ${kind !== "off" && html`<${Side} name="width" /><${Side} name="height" />`}`;
  return html`
    <p class="quiet">${say("new_map_how")}</p>
    <${LineForm} name="move_on" initial=${{ kind: "rooms", width: 30, height: 20 }} ...${{ move, done }}>${fields}<//>`;
}

export function openNewMap() {
  openDialog(say("new_map"), (close) => html`<${NewMap} done=${close} />`);
}
