// The dock's buttons for the chosen creature itself, whoever's turn it is.
import { ExportButtons } from "../../table/exports.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { classes, html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { openEditor } from "../gm/editor.js";
import { openNewPower } from "../gm/new_power.js";
import { shownFrame } from "../hand.js";
import { overlaps } from "../map/placement.js";
import { openSheet } from "../sheet/sheet.js";
import { change, isGm, NOTHING_CHOSEN, runs, say, view } from "../view.js";
import { PickerButton, userOf } from "./power_buttons.js";
import { FlameButton } from "./torch.js";

function openPiece({ id, hero, name }) {
  const offer = { kind: hero ? "character" : "enemy", subject: id, label: name, formats: ["ccfolia", "udonarium"] };
  openDialog(name, () => html`<div class="row"><${ExportButtons} offer=${offer} /></div>`);
}

const Action = ({ name, gm, onClick }) =>
  html`<${Button} class=${classes("r-action", gm && "gm")} onClick=${onClick}>${say(name)}<//>`;

/** Tokens that share a square are small, so each is a button here too. */
export function Neighbours({ of: creature, board }) {
  const sharing = board.creatures.filter((other) => other !== creature && overlaps(other, creature));
  return sharing.map(
    (other) => html`
      <${Button} key=${other.id} class="r-action" onClick=${() => change({ selected: other.id })}>
        <${Badge} of=${other} />${say("same_square", other)}
      <//>`,
  );
}

export const Deselect = () => html`<${Action} name="deselect" onClick=${() => change(NOTHING_CHOSEN)} />`;

/** The GM's next tap on the map puts all the characters there. */
export function PlaceParty() {
  const isOn = view.tool === "party";
  const toggle = () => change({ ...NOTHING_CHOSEN, tool: isOn ? null : "party" });
  return html`<${Button} class="r-action gm" aria-pressed=${isOn} onClick=${toggle}>${say("place_party")}<//>`;
}

export function SelectionButtons({ of: creature, board }) {
  const { hero, here, dead } = creature;
  const hasPiece = hero || (isGm() && here && !dead);
  return html`
    ${isGm() && html`<${Action} name="edit" gm onClick=${() => openEditor(creature)} />`}
    ${isGm() && board.map && here && html`<${Action} name="place" gm onClick=${() => change({ tool: "place" })} />`}
    <${Action} name="sheet" gm onClick=${() => openSheet(creature)} />
    ${runs(creature) && creature !== userOf(shownFrame()) && html`<${PickerButton} of=${creature} named />`}
    <${FlameButton} of=${creature} />
    ${isGm() && !dead && html`<${Action} name="add_power" gm onClick=${() => openNewPower(creature)} />`}
    ${hasPiece && html`<${Action} name="piece" gm onClick=${() => openPiece(creature)} />`}
    <${Deselect} />`;
}
