// Naming a guild for a new table or a test, and picking the party from its roster.
import { MemberCard } from "../lobby/parts.js";
import { Checkbox, Select, TextField } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { listed, t } from "../words.js";

export const LONGEST_NAME = 60;

const say = (key, values) => t(`ui_lobby_guilds.${key}`, values);
const nameOf = ({ name }) => name;

/** Folds as the server does, for which あ and ア are different names. */
const nameKey = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
const named = (list, name) => list.find((one) => nameKey(one.name) === nameKey(name));

export const guildNamed = (lobby, name = "") => named(lobby.guilds, name);

/** A guild that is out lends nobody to a new table, but can be tested as it set out. */
function lendingGuild(values, lobby, testing) {
  const guild = guildNamed(lobby, values.guild);
  return guild && (testing || !guild.out_at) ? guild : null;
}

/** Gives the names that were ticked in this guild's roster, or else its last party. */
function pickedFrom(guild, { picks }) {
  const picked = picks?.[guild.name];
  const goes = (member) => (picked ? picked.includes(member.name) : member.in_last_party);
  return guild.members.filter(goes).map(nameOf);
}

export function savedParty(values, lobby, testing) {
  const guild = lendingGuild(values, lobby, testing);
  if (!guild) return null;
  const members = pickedFrom(guild, values);
  return { options: { guild: guild.name, members: members.length > 0 ? members : null }, size: members.length };
}

/** Says what the guild's own records will hold against sheets of its members. */
function SheetNotes({ guild, sheets }) {
  const known = sheets.filter(({ name }) => named(guild.members, name));
  const older = known.filter(({ name, level }) => level < named(guild.members, name).level);
  const newer = known.filter((sheet) => !older.includes(sheet));
  const note = (key, members, tone) =>
    members.length > 0 && html`<p class=${tone}>${say(key, { names: listed(members.map(nameOf)) })}</p>`;
  return html`${note("older_sheets", older, "tone-warning")}${note("known_sheets", newer, "quiet")}`;
}

function Roster({ guild, values, change, sheets }) {
  const picked = pickedFrom(guild, values);
  const names = guild.members.map(nameOf);

  function card(member) {
    const { name } = member;
    const hasSheet = Boolean(named(sheets, name));
    const goes = hasSheet || picked.includes(name);
    const tick = (on) => {
      const others = picked.filter((other) => other !== name);
      change({ picks: { ...values.picks, [guild.name]: on ? [...others, name] : others } });
    };
    const box = { "aria-label": t("ui_lobby.of", { name, action: say("goes") }), disabled: hasSheet };
    return html`
      <${MemberCard} class=${goes ? "going" : "staying"} member=${member} among=${names}>
        <${Checkbox} label=${say("goes")} value=${goes} onChange=${tick} ...${box} />
      <//>`;
  }
  return html`
    <p>${say("pick_how", { guild: guild.name })}</p>
    ${guild.out_at && html`<p class="tone-warning">${say("tested_as_set_out", { table: guild.out_at })}</p>`}
    <${List} class="members roster" items=${guild.members} keyOf=${nameOf}>${card}<//>
    <p>${say("newcomers")}</p>
    <${SheetNotes} guild=${guild} sheets=${sheets} />`;
}

function GuildSelect({ lobby, guild, change }) {
  const options = [["", say("none")], ...lobby.guilds.map(nameOf)];
  const choose = (name) => change({ guild: name });
  return html`
    <div class="row">
      <${Select} label=${say("name")} options=${options} value=${guild?.name} onChange=${choose} />
    </div>`;
}

export function SavedParty({ lobby, values, change, testing, sheets }) {
  const guild = lendingGuild(values, lobby, testing);
  const table = !guild && guildNamed(lobby, values.guild)?.out_at;
  return html`
    ${table && html`<p class="tone-warning">${say("nobody_home", { table })}</p>`}
    ${testing && lobby.guilds.length > 0 && html`<${GuildSelect} ...${{ lobby, guild, change }} />`}
    ${guild && html`<${Roster} ...${{ guild, values, change, sheets }} />`}`;
}

export function GuildField({ lobby, values, change }) {
  const box = { list: "guild-names", maxlength: LONGEST_NAME, placeholder: say("name_hint") };
  return html`
    <${TextField} label=${say("name")} value=${values.guild} onChange=${(guild) => change({ guild })} ...${box} />
    <datalist id="guild-names">${lobby.guilds.map(({ name }) => html`<option key=${name} value=${name} />`)}</datalist>`;
}

export function GuildNote({ lobby, values }) {
  const table = guildNamed(lobby, values.guild)?.out_at;
  const note = table ? say("out_how", { table }) : say("name_how");
  return html`<p role="status" class=${table ? "tone-warning" : "quiet"}>${note}</p>`;
}
