// The lobby's hooks for the tower: the starting floor, guilds, and where a saved party is.
import { NumberField } from "../ui/fields.js";
import { numberIn } from "../ui/form.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { GuildField, GuildNote } from "./guild_party.js";

export { SavedParty, savedParty } from "./guild_party.js";
export { Shelves } from "./guilds.js";

export const foldedSections = ["checks"];

const say = (key, values) => t(`ui_lobby_tower.${key}`, values);

export function SetupFields({ lobby, game, values, change }) {
  const { least, most } = game.own_options.find(({ name }) => name === "floor");
  const floor = { min: least, max: most, value: values.floor ?? least, onChange: (typed) => change({ floor: typed }) };
  return html`
    <${GuildField} ...${{ lobby, values, change }} />
    <${NumberField} label=${say("option_floor")} required ...${floor} />
    <${GuildNote} ...${{ lobby, values }} />`;
}

export const chosenOptions = ({ guild, floor }) => ({ guild: guild?.trim() || null, floor: numberIn(floor) });

export const TableStatus = ({ table }) => html`
  <strong>${table.floor ? say("on_floor", table) : say("in_town")}</strong>
  ${table.guild && html`<span class="quiet">${t("ui_lobby_guilds.name")} ${table.guild}</span>`}`;

export const mayReload = (table) => !table.floor;

export const DeletionNote = ({ table }) =>
  table.guild && !table.loss && html`<p class="quiet">${t("ui_lobby_guilds.kept", table)}</p>`;
