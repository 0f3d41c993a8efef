// The top bar: the table's name, the seat, and the way to each dialog.

import { token } from "../api.js";
import { lobbyAddress } from "../host.js";
import { openInvitations, seatName } from "../inviting/invitations.js";
import { isCutOff, useSharing } from "../inviting/reach.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { classes, html } from "../ui/html.js";
import { t } from "../words.js";
import { openExports } from "./exports.js";
import { openGmTools } from "./gm_tools.js";
import { Menu } from "./menu.js";
import { table } from "./session.js";

const WATCH_MS = 5000;

/** Those that are not `always` shown give way on a phone, where the menu has them. */
function toolsFor({ seat }, game) {
  return [
    seat.leads && { name: "undo", always: true, use: () => table.send("undo") },
    seat.leads && { name: "redo", use: () => table.send("redo") },
    seat.leads && isCutOff && { name: "cut_off", always: true, use: () => openInvitations(token) },
    seat.leads && !isCutOff && { name: "invite", use: () => openInvitations(token) },
    table.isGm && { name: "gm_tools", always: true, use: () => openGmTools(game) },
    { name: "export", always: !seat.leads, use: () => openExports(game) },
  ].filter(Boolean);
}

const Tool = ({ name, use, class: kind }) =>
  html`<${Button} class=${classes("small", kind, name === "cut_off" && "destroy")} data-key=${name} onClick=${use}>${t(`ui.${name}`)}<//>`;

function Tools({ frame, game, showLog }) {
  if (table.viewingAs) {
    const stop = t("ui.stop_viewing", { name: table.viewingAs });
    return html`<${Button} class="small primary" onClick=${() => table.viewAs(null)}>${stop}<//>`;
  }
  const tools = toolsFor(frame, game);
  const hiddenOnPhone = tools
    .filter(({ always }) => !always)
    .map((tool) => html`<${Tool} ...${tool} class="phone-only" />`);
  const openMenu = () =>
    openDialog(t("ui.menu"), (close) => html`<${Menu} tools=${hiddenOnPhone} showLog=${showLog} close=${close} />`);
  return html`
    ${tools.map((tool) => html`<${Tool} key=${tool.name} ...${tool} class=${!tool.always && "desk-only"} />`)}
    <${Tool} name="menu" use=${openMenu} />`;
}

export function Bar(props) {
  const { table: name, seat } = props.frame;
  useSharing(WATCH_MS);
  const icon = html`<img src="../static/icon.svg" alt="" width="26" height="26" />`;
  const lobby = seat.leads && lobbyAddress();
  return html`
    <header class="bar">
      <div class="title">
        ${lobby ? html`<a class="to-lobby" href=${lobby}>${icon}<span>${t("ui.lobby")}</span></a>` : icon}
        <h1>${name}</h1>
        <span class="chip">${seatName(seat)}</span>
      </div>
      <div class="tools"><${Tools} ...${props} /></div>
    </header>`;
}
