// A saved table's card, and what its buttons do.
import { api } from "../api.js";
import { openInvitations } from "../inviting/invitations.js";
import { confirmed } from "../ui/dialog.js";
import { forgetDrafts } from "../ui/drafts.js";
import { saveFetched } from "../ui/files.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toast.js";
import { dateAndTime, t } from "../words.js";
import { channelsOf, openChannels } from "./discord.js";
import { CardButton, Faces, focusTitle } from "./parts.js";
import { offerReload } from "./reloading.js";
import { askForName } from "./renaming.js";
import { goToSeat, lobby } from "./saved.js";

const say = (key, values) => t(`ui_lobby_tables.${key}`, values);
const seatsAt = (table) => (table.has_gm ? ["gm", "leader"] : ["leader", "gm"]);

const seatAt = (table, seat = seatsAt(table)[0]) => api(`lobby/tables/${table.id}/seat`, { body: { seat } });

export const openTable = async (table, seat) => goToSeat(await seatAt(table, seat));

async function invite(table) {
  const { path } = await seatAt(table);
  openInvitations(path.split("/").pop());
}

function rename({ id, name }) {
  askForName({
    draft: `table/${id}/name`,
    label: t("ui_lobby_setup.name"),
    name,
    longest: 60,
    rename: (chosen) => api(`lobby/tables/${id}`, { method: "PATCH", body: { name: chosen } }),
  });
}

async function remove({ hooks: { DeletionNote } }, id) {
  await lobby.refresh(); // it may have been played in another window, and have more to lose
  const table = lobby.tables.find((saved) => saved.id === id);
  if (!table) return;
  const question = html`
    <p>${say("delete_how", table)}</p>
    ${table.loss && html`<p class="tone-warning">${table.loss}</p>`}
    ${DeletionNote && html`<${DeletionNote} table=${table} />`}`;
  if (!(await confirmed(t("ui_lobby.delete"), question, { action: t("ui_lobby.delete_it"), destroys: true }))) return;
  await api(`lobby/tables/${id}`, { method: "DELETE" });
  forgetDrafts(`table/${id}/`);
  await lobby.refresh();
  focusTitle();
  toast(t("ui_lobby.deleted"));
}

export function TableCard({ table }) {
  // A table whose game is no longer installed is still listed, so that it can be deleted.
  const game = lobby.games.find(({ id }) => id === table.game) ?? { title: table.game, hooks: {} };
  const { TableStatus, mayReload = () => true } = game.hooks;
  const when = dateAndTime(table.played_at);
  const button = (action, onClick, kind) =>
    html`<${CardButton} key=${action} of=${table.name} action=${action} class=${kind} onClick=${onClick} />`;
  const seat = (name, place) => button(say(`as_${name}`), () => openTable(table, name), place === 0 ? "primary" : "");
  return html`
    <li class="card stack saved" data-game=${table.game}>
      <h3>${table.name}</h3>
      <div class="row">
        <span class="chip">${game.title}</span>
        ${table.damaged && html`<strong>${say("damaged")}</strong>`}
        ${!table.damaged && TableStatus && html`<${TableStatus} table=${table} />`}
      </div>
      <${Faces} members=${table.characters.map((name) => ({ name }))} />
      <small class="quiet">${say("played", { when, lines: table.lines })}</small>
      ${channelsOf(table).map(({ kind, trouble }) => trouble && html`<p key=${kind} class="tone-danger">${trouble}</p>`)}
      <div class="row seats">${seatsAt(table).map(seat)}</div>
      <div class="row tools">
        ${!table.damaged && button(t("ui.invite"), () => invite(table))}
        ${button(t("ui_lobby.rename"), () => rename(table))}
        ${game.reloads && !table.damaged && mayReload(table) && button(say("reload"), () => offerReload(game, table))}
        ${!table.damaged && button(t("ui_lobby_discord.button"), () => openChannels(table))}
        ${button(say("export"), () => saveFetched(`lobby/tables/${table.id}/file`))}
        ${button(t("ui_lobby.delete"), () => remove(game, table.id))}
      </div>
    </li>`;
}
