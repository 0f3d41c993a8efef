// A saved table's card, and the dialogs behind it.
import { api } from "../api.js";
import { field, h } from "../dom.js";
import { saveFetched } from "../fetched.js";
import { openDialog, toast } from "../overlays.js";
import { language, t } from "../words.js";
import { attempt, crest, problemLine, sitDown, wordsFor } from "./parts.js";
import { partyPicker } from "./party.js";

const say = (key, values) => t(`ui_lobby_tables.${key}`, values);
const usualSeat = (table) => (table.has_gm ? "gm" : "leader");

export const openTable = (table, seat = usualSeat(table)) => attempt(() => sitDown(`lobby/tables/${table.id}/seat`, { seat }));

/** A dialog that ends in one request, which gives the message to show. */
function ask(lobby, title, content, confirmation, request) {
  const problem = problemLine();
  const onsubmit = attempt(async () => {
    const message = await request();
    dialog.close();
    await lobby.refresh();
    if (document.activeElement === document.body) document.querySelector("h1").focus({ preventScroll: true });
    toast(message);
  }, problem);
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, t("ui_lobby.cancel"));
  const form = h("form", { class: "stack", onsubmit }, content, problem, h("div", { class: "row end" }, cancel, confirmation));
  const dialog = openDialog(title, () => form);
}

function rename(lobby, table) {
  const name = h("input", { value: table.name, required: true, maxlength: 60, autofocus: true });
  ask(lobby, say("rename"), field(t("ui_lobby_setup.name"), name), h("button", { class: "primary" }, t("ui.change")), async () => {
    await api(`lobby/tables/${table.id}`, { method: "PATCH", body: { name: name.value } });
    return t("ui.done");
  });
  name.select();
}

function remove(lobby, game, table) {
  const note = game.hooks.deletionNote?.(table);
  const content = [h("p", null, say("delete_how", table)), note && h("p", { class: "quiet" }, note)];
  ask(lobby, say("delete"), content, h("button", { class: "destroy" }, say("delete_it")), async () => {
    await api(`lobby/tables/${table.id}`, { method: "DELETE" });
    return say("deleted");
  });
}

function reload(lobby, game, table) {
  const party = partyPicker(game, { withSample: false });
  ask(lobby, say("reload"), [h("p", null, wordsFor(game, "reload_how")), party.element], h("button", { class: "primary" }, say("reload_it")), async () => {
    const said = await api(`lobby/tables/${table.id}/sheets`, { body: { sheet: await party.sheet() } });
    return said.at(-1) ?? t("ui.done");
  });
}

export function tableCard(lobby, table) {
  const button = (key, kind, onclick) =>
    h("button", { class: kind, "data-key": `${key}-${table.id}`, "aria-label": t("ui_lobby.of", { name: table.name, action: say(key) }), onclick }, say(key));
  const seats = table.has_gm ? ["gm", "leader"] : ["leader", "gm"];
  const when = new Date(table.played_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  // A table whose game is no longer installed is still listed, so that it can be deleted.
  const game = lobby.games.find(({ id }) => id === table.game) ?? { title: table.game, hooks: {} };
  const reloads = game.reloads && (game.hooks.mayReload?.(table) ?? true);
  return h(
    "article",
    { class: "card stack saved", "data-game": table.game },
    h("h3", null, table.name),
    h(
      "div",
      { class: "row" },
      h("span", { class: "chip" }, game.title),
      table.damaged && h("strong", null, say("damaged")),
      !table.damaged && game.hooks.tableStatus?.(table),
    ),
    h("ul", { class: "faces" }, table.characters.map((name) => h("li", null, crest(name), name))),
    h("small", { class: "quiet" }, say("played", { when, lines: table.lines })),
    h("div", { class: "row seats" }, seats.map((seat, index) => button(`as_${seat}`, index === 0 && "primary", openTable(table, seat)))),
    h(
      "div",
      { class: "row tools" },
      button("rename", "small ghost", () => rename(lobby, table)),
      reloads && button("reload", "small ghost", () => reload(lobby, game, table)),
      button("export", "small ghost", attempt(() => saveFetched(`lobby/tables/${table.id}/file`))),
      button("delete", "small ghost", () => remove(lobby, game, table)),
    ),
  );
}
