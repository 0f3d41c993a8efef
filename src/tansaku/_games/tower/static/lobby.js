// The lobby's hooks for the tower: the starting floor, guilds, and where a saved party is.
import { field, h } from "../dom.js";
import { shelf } from "../lobby/parts.js";
import { t } from "../words.js";
import { guildCard, guildPicker } from "./guilds.js";

const say = (key, values) => t(`ui_lobby_tower.${key}`, values);

export function setupFields({ lobby, game, party }) {
  const guild = guildPicker(lobby, party);
  const { least, most } = game.own_options.find(({ name }) => name === "floor");
  const floor = h("input", { type: "number", min: least, max: most, value: 1, required: true });
  return {
    fields: [guild.field, field(say("option_floor"), floor)],
    below: guild.below,
    open: (query) => guild.open(query.get("guild")),
    chosen: () => ({ guild: guild.chosen(), floor: floor.valueAsNumber }),
  };
}

export const shelves = (lobby) => shelf(t("ui_lobby_guilds.title"), "cards", lobby.guilds.map(guildCard));

export const tableStatus = (table) => [
  h("strong", null, table.floor ? say("on_floor", table) : say("in_town")),
  table.guild && h("span", { class: "quiet" }, `${t("ui_lobby_guilds.name")} ${table.guild}`),
];

export const mayReload = (table) => !table.floor;

export const deletionNote = (table) => table.guild && t("ui_lobby_guilds.kept", table);
