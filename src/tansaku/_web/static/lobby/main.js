// The lobby: its home screen, at `#new/GAME` the setting up of a table, and at `#test/GAME` simulations.
//
// A game's `lobby.js` may export any of these hooks:
//   setupFields({lobby, game, party})  its options on the setup screen, in place of the plain ones (options.js)
//   shelves(lobby)                     more sections for the home screen
//   tableStatus(table)                 what a saved table's card says after the game's title
//   mayReload(table)                   whether that card offers to reload the sheets
//   deletionNote(table)                one more sentence for the dialog that deletes it
//   foldedSections                     the sections of a character's form that start closed
import { api } from "../api.js";
import { h, redraw } from "../dom.js";
import { loadHooks } from "../games.js";
import { preferenceButtons, t } from "../words.js";
import { homeScreen } from "./home.js";
import { partyPicker } from "./party.js";
import { setupScreen } from "./setup.js";
import { testScreen } from "./simulate.js";

const main = h("main");
const lobby = { games: [], tables: [], refresh };
const parties = {}; // kept, so that moving between screens does not lose one that was being written

async function refresh() {
  Object.assign(lobby, await api("lobby"));
  draw();
}

function draw() {
  if (lobby.games.length === 0) return; // not loaded yet
  const [, screen, id, query] = location.hash.match(/^#(new|test)\/([^?]+)(?:\?(.*))?$/) ?? [];
  const game = lobby.games.find((offered) => encodeURI(offered.id) === id);
  document.body.dataset.game = game?.id ?? "";
  if (!game) return redraw(main, homeScreen(lobby));
  const party = game.reads_files ? (parties[id] ??= partyPicker(game)) : null;
  redraw(main, screen === "test" ? testScreen(game, party) : setupScreen(lobby, game, party, new URLSearchParams(query)));
}

/** A game whose script fails is reported and drawn plainly, so that the others can still be played. */
const withHooks = async (game) => ({ ...game, hooks: (await loadHooks(game.id, "lobby").catch(reportError)) ?? {} });

const loadGames = async () => (lobby.games.length > 0 ? lobby.games : Promise.all((await api("lobby/games")).map(withHooks)));

async function start() {
  try {
    [lobby.games] = await Promise.all([loadGames(), api("lobby").then((saved) => Object.assign(lobby, saved))]);
  } catch (error) {
    const retry = h("button", { onclick: start }, t("ui_lobby.retry"));
    return redraw(main, h("div", { class: "closed" }, h("p", { role: "alert" }, error.message), retry));
  }
  draw();
}

addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
  main.querySelector("h1")?.focus({ preventScroll: true });
});
// The back button may bring the page back as it was before a table was made.
addEventListener("pageshow", (event) => event.persisted && start());
// Tables are played in other tabs too.
document.addEventListener("visibilitychange", () => !document.hidden && !document.body.dataset.game && start());

const brand = h("a", { class: "brand", href: "#" }, h("img", { src: "../static/icon.svg", alt: "" }), "Tansaku");
document.body.append(h("header", { class: "top" }, brand, h("div", { class: "row" }, preferenceButtons())), main);
await start();
