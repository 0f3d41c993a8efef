// The first screen: play at once, pick a game, or go on with a saved table.
import { h } from "../dom.js";
import { t } from "../words.js";
import { art, attempt, shelf, sitDown, wordsFor } from "./parts.js";
import { testTitle } from "./simulate.js";
import { openTable, tableCard } from "./tables.js";
import { transferCard } from "./transfers.js";

function hero({ games: [first], tables: [latest] }) {
  const playNow = attempt(() => sitDown("lobby/tables", { game: first.id }));
  return h(
    "section",
    { class: "hero" },
    art(first),
    h(
      "div",
      { class: "page" },
      h("h1", { tabindex: -1 }, wordsFor(first, "home_tagline")),
      h("p", { class: "pitch" }, wordsFor(first, "home_pitch")),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary huge", "aria-describedby": "play-now-how", onclick: playNow }, t("ui_lobby.play_now")),
        latest && h("button", { class: "continue", onclick: openTable(latest) }, t("ui_lobby.continue", latest)),
      ),
      h("p", { id: "play-now-how" }, wordsFor(first, "home_play_now")),
    ),
  );
}

function gameCard(game) {
  const { id, title } = game;
  const system = wordsFor(game, "system");
  const testing = game.reads_files ? t("ui_lobby_test.link") : t("ui_lobby_test.link_no_party");
  return h(
    "article",
    { class: "card game", "data-game": id },
    art(game),
    h(
      "div",
      { class: "stack" },
      h("div", { class: "row" }, h("h3", null, title), system && h("span", { class: "chip" }, system)),
      h("p", { class: "quiet" }, wordsFor(game, "pitch")),
      h("a", { class: "button", href: `#new/${id}`, "aria-label": t("ui_lobby.set_up_game", { game: title }) }, t("ui_lobby.set_up")),
      game.simulates && h("a", { class: "test", href: `#test/${id}`, "aria-label": testTitle(game) }, testing),
    ),
  );
}

export const homeScreen = (lobby) => [
  hero(lobby),
  shelf(t("ui_lobby.games"), "games", lobby.games.map(gameCard)),
  shelf(t("ui_lobby_tables.title"), "cards", lobby.tables.map((table) => tableCard(lobby, table))),
  lobby.games.map((game) => game.hooks.shelves?.(lobby)),
  shelf(t("ui_lobby_transfers.title"), "stack", [transferCard(lobby)]),
];
