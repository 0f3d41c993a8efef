// What the server holds for the lobby: the games, the saved tables, and any lists that the games add.
import { api } from "../api.js";
import { loadHooks } from "../games.js";
import { redraw } from "../ui/redraw.js";

const LEAVING_MS = 20_000;

/** A game whose script fails is reported and drawn plainly, so that the others can still be played. */
const withHooks = async (game) => ({ ...game, hooks: (await loadHooks(game.id, "lobby").catch(reportError)) ?? {} });

export const lobby = {
  games: [],
  tables: [],
  discord: null,
  backups: null,

  async load() {
    const [games] = await Promise.all([api("lobby/games"), lobby.refresh()]);
    lobby.games = await Promise.all(games.map(withHooks));
  },

  async refresh() {
    const [saves, discord, backups] = await Promise.all(
      ["lobby", "lobby/discord", "lobby/backups"].map((path) => api(path)),
    );
    Object.assign(lobby, saves, { discord, backups });
    redraw();
  },

  async refreshDiscord() {
    lobby.discord = await api("lobby/discord");
    redraw();
  },
};

/** Goes to a seat. It stays pending while that page loads, so that its button cannot make a second table. */
export function goToSeat({ path }) {
  location.assign(`../${path}`);
  return new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
}
