// The guilds on the lobby's home screen: a card for each, and what its buttons do.
import { api } from "../api.js";
import { changeOwnValues, ownValuesOf } from "../lobby/options.js";
import { CardButton, Faces, focusTitle, Shelf } from "../lobby/parts.js";
import { askForName } from "../lobby/renaming.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { saveFetched } from "../ui/files.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { toast } from "../ui/toast.js";
import { listed, t } from "../words.js";
import { guildNamed, LONGEST_NAME } from "./guild_party.js";

const say = (key, values) => t(`ui_lobby_guilds.${key}`, values);

const exportGuild = ({ name }) => saveFetched("lobby/guilds/file", { name });

/** A table that is being set up must not found a new guild under a name that has just gone. */
function followInSetup(lobby, name, newName) {
  if (guildNamed(lobby, ownValuesOf("tower").guild)?.name === name) changeOwnValues("tower", { guild: newName });
}

function rename(lobby, { name }) {
  async function send(chosen) {
    await api("lobby/guilds", { method: "PATCH", query: { name }, body: { name: chosen } });
    followInSetup(lobby, name, chosen);
  }
  askForName({ draft: `guild/${name}/name`, label: say("new_name"), name, longest: LONGEST_NAME, rename: send });
}

function DeletionQuestion({ lobby, guild }) {
  const tables = lobby.tables.filter(({ id }) => guild.tables.some((own) => own.id === id));
  const seated = tables.flatMap(({ characters }) => characters);
  const lost = guild.members.map(({ name }) => name).filter((name) => !seated.includes(name));
  const tableNames = listed(tables.map(({ name }) => name));
  return html`
    <p>${say("delete_how", guild)}</p>
    ${lost.length > 0 && html`<p class="tone-warning">${say("members_lost", { names: listed(lost) })}</p>`}
    ${tables.length === 0 && html`<p class="tone-warning">${say("purse_lost", guild)}</p>`}
    ${tables.length > 0 && html`<p class="quiet">${say("tables_stay", { tables: tableNames })}</p>`}
    <div><${Button} onClick=${() => exportGuild(guild)}>${say("export_first")}<//></div>`;
}

async function remove(lobby, name) {
  await lobby.refresh(); // it may have been played in another window, and have more to lose
  const guild = guildNamed(lobby, name);
  if (!guild) return;
  const question = html`<${DeletionQuestion} lobby=${lobby} guild=${guild} />`;
  if (!(await confirmed(say("delete"), question, { action: t("ui_lobby.delete_it"), destroys: true }))) return;
  await api("lobby/guilds", { method: "DELETE", query: { name } });
  followInSetup(lobby, name, "");
  await lobby.refresh();
  focusTitle();
  toast(t("ui_lobby.deleted"));
}

function GuildCard({ lobby, guild }) {
  const { name, out_at: table } = guild;
  const figure = (key, value) => html`<div><dt>${say(key)}</dt><dd>${value}</dd></div>`;
  const button = (action, onClick) => html`<${CardButton} of=${name} action=${action} onClick=${onClick} />`;
  const link = (screen, action) => {
    const href = `#${screen}/tower?${new URLSearchParams({ guild: name })}`;
    return html`<a class="button" href=${href} aria-label=${t("ui_lobby.of", { name, action })}>${action}</a>`;
  };
  return html`
    <li class="card stack guild">
      <h3>${name}</h3>
      <p class=${table ? "tone-warning" : "tone-good"}>${table ? say("out", { table }) : say("home")}</p>
      <dl>
        ${figure("highest", guild.highest_floor || "—")}
        ${figure("purse", say("gold", guild))}
        ${figure("trips", guild.trips)}
      </dl>
      <${Faces} members=${guild.members} />
      <div class="row seats">${link("new", say("play"))}${link("test", say("test"))}</div>
      <div class="row tools">
        ${button(t("ui_lobby.rename"), () => rename(lobby, guild))}
        ${button(say("export"), () => exportGuild(guild))}
        ${button(t("ui_lobby.delete"), () => remove(lobby, name))}
      </div>
    </li>`;
}

export function Shelves({ lobby }) {
  if (lobby.guilds.length === 0) return null;
  const card = (guild) => html`<${GuildCard} lobby=${lobby} guild=${guild} />`;
  return html`
    <${Shelf} title=${say("title")}>
      <${List} class="cards" items=${lobby.guilds} keyOf=${({ name }) => name}>${card}<//>
    <//>`;
}
