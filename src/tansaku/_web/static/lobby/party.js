// Choosing and editing a party. Every change goes through the server's sheet reader.
import { api } from "../api.js";
import { field, h, redraw } from "../dom.js";
import { openDialog } from "../overlays.js";
import { listed, t } from "../words.js";
import { editCharacter } from "./character.js";
import { asUpload, download, fileButton, takeDrops } from "./files.js";
import { attempt, crest, problemLine } from "./parts.js";

const say = (key, values) => t(`ui_lobby_party.${key}`, values);
const NOBODY = { kind: "cells", headings: [], characters: [] };
const SHEET_FILES = ".csv,.tsv,.txt,.xlsx,.json,.js,.zip,.xml";
const [MOST_FILES, MOST_MEGABYTES] = [12, 20];

export function partyPicker(game, { withSample = true } = {}) {
  let sheet = withSample ? null : NOBODY; // null is the sample party, or the saved one
  let preview, reading;
  let saved = null;
  let packs = []; // their skills and items are known to the sheets
  let imported = []; // what each file brought, kept for as long as one of its characters is here
  const [body, problem] = [h("div", { class: "stack party" }), problemLine()];

  const read = (asked) => api("lobby/party", { body: { game: game.id, sheet: asked, packs } });
  const cells = (characters) => ({ kind: "cells", headings: preview.fields.map((one) => one.heading), characters });
  const cell = (row, role) => row[preview.fields.findIndex((one) => one.role === role)];
  const mayDiscard = () => sheet?.kind !== "cells" || !sheet.characters.length || confirm(say("confirm_discard"));

  async function use(asked, shown) {
    [sheet, preview] = [asked, shown ?? (await read(asked))];
    const fresh = preview.imported.flatMap((one) => one.names);
    const stays = (name) => sheet && !fresh.includes(name) && preview.characters.some(([row]) => cell(row, "name") === name);
    imported = [...imported.map((one) => ({ ...one, names: one.names.filter(stays) })).filter((one) => one.names.length), ...preview.imported];
    draw();
    problem.textContent = preview.problem ?? "";
  }

  /** Changes wait their turn, so that a second paste adds to the first. */
  function inTurn(change) {
    const turn = Promise.resolve(reading).then(change);
    reading = turn.catch(() => {});
    return turn;
  }

  const replace = (asked) => attempt(() => mayDiscard() && inTurn(() => use(asked)), problem);

  /** Files or texts join the party. The sample party makes way for them. */
  const add = (contents) =>
    inTurn(async () => {
      if (contents.length > MOST_FILES) throw new Error(say("too_many", { most: MOST_FILES }));
      const added = await Promise.all(contents.map((one) => asUpload(one, one.name ?? say("pasted"), MOST_MEGABYTES)));
      const party = sheet && preview?.characters.length ? cells(preview.characters) : NOBODY;
      if (party === NOBODY && added.length === 1) return use(added[0]);
      const shown = await read({ ...party, added });
      await use({ kind: "cells", headings: shown.fields.map((one) => one.heading), characters: shown.characters }, shown);
    });

  const take = (...contents) => attempt(() => add(contents), problem)();
  takeDrops(body, take);
  // A piece on the clipboard needs only Ctrl+V, wherever nothing is being typed.
  document.addEventListener("paste", (event) => {
    const isCovered = [...document.querySelectorAll("dialog[open]")].some((dialog) => !dialog.contains(body));
    if (!body.isConnected || isCovered || event.target.closest?.("input:not([type=radio], [type=checkbox]), textarea")) return;
    const [files, text] = [[...event.clipboardData.files], event.clipboardData.getData("text")];
    if (text.trim() || files.length) take(...(text.trim() ? [text] : files)); // Excel offers a picture of its cells too
  });

  function paste() {
    const [text, refusal] = [h("textarea", { rows: 9, wrap: "off", required: true, autofocus: true }), problemLine()];
    const onsubmit = attempt(async () => {
      await add([text.value]);
      dialog.close();
    }, refusal);
    const submit = h("div", { class: "row end" }, h("button", { class: "primary" }, say("read")));
    const dialog = openDialog(say("paste"), () => h("form", { class: "stack", onsubmit }, field(say("paste_how"), text), refusal, submit));
  }

  function edit(index) {
    editCharacter(game, preview, preview.characters[index], async (rows) => {
      const asked = cells(preview.characters.toSpliced(index, 1, rows));
      const shown = await read(asked);
      // In a sheet that was already faulty, only this character's own faults hold the form open.
      const fault = shown.problem && (preview.problem ? (await read(cells([rows]))).problem : shown.problem);
      if (fault) throw new Error(fault);
      const [before, after] = [preview, shown].map(({ characters }) => characters[index] && cell(characters[index][0], "name"));
      imported = imported.map((one) => ({ ...one, names: one.names.map((name) => (name === before ? after : name)) }));
      await use(asked, shown);
      return () => body.querySelector(`[data-key="edit-${index}"]`).focus();
    });
  }

  const remove = (index) =>
    attempt(async () => {
      await use(cells(preview.characters.toSpliced(index, 1)));
      body.querySelector(".add").focus();
    }, problem);

  function characterCard([row], index) {
    const member = preview.members[index] ?? { name: cell(row, "name") || say("unnamed"), level: cell(row, "level") || "?" };
    const button = (key, onclick) => {
      const label = t("ui_lobby.of", { name: member.name, action: say(key) });
      return h("button", { type: "button", class: ["small", key === "remove" && "ghost"], "data-key": `${key}-${index}`, "aria-label": label, onclick }, say(key));
    };
    return memberCard(member, h("div", { class: "row" }, button("edit", () => edit(index)), button("remove", remove(index))));
  }

  function roster() {
    if (saved && !sheet) return [h("p", null, saved.note), h("ul", { class: "members" }, saved.members.map((member) => memberCard(member)))];
    const { characters, warnings, csv } = preview;
    const blank = h("button", { type: "button", class: "add", "data-key": "add", onclick: () => edit(characters.length) }, h("span", { "aria-hidden": true }, "＋"), say("add"));
    return [
      h("ul", { class: "members" }, characters.map(characterCard), h("li", null, blank)),
      imported.map(importedFile),
      warnings.length > 0 &&
        h("details", { class: "warnings", open: imported.length > 0 }, h("summary", null, say("warnings", { count: warnings.length })), h("ul", null, warnings.map((text) => h("li", null, text)))),
      h(
        "div",
        { class: "row" },
        h("small", { class: "quiet formats" }, say("formats")),
        h("button", { type: "button", class: "small", "data-key": "download", onclick: () => download(`${game.id}-party.csv`, csv) }, say("download")),
      ),
    ];
  }

  function draw() {
    const source = (key, onclick, pressed, label) => h("button", { type: "button", "data-key": key, "aria-pressed": pressed, onclick }, label ?? say(key));
    const sources = h(
      "div",
      { class: "row sources" },
      withSample && source("sample", replace(null), !sheet, saved?.label),
      fileButton(say("upload"), SHEET_FILES, take, { multiple: true }),
      source("paste", paste),
      withSample && source("blank", replace(NOBODY)),
    );
    redraw(body, sources, problem, preview && roster());
  }

  draw();
  attempt(async () => {
    const [asked, shown] = [sheet, await read(sheet)];
    if (!preview) await use(asked, shown);
  }, problem)();
  return {
    element: body,
    /** Shows a party that the game has saved, `{label, note, members}`, in place of the sample. Null goes back. */
    useSaved(party = null) {
      if (saved !== (saved = party)) draw();
    },
    usePacks(chosen) {
      packs = chosen;
      return inTurn(() => use(sheet));
    },
    async sheet() {
      await reading; // or a quick start would take the party from before an upload
      if (sheet?.characters?.length === 0) throw new Error(say("empty"));
      return sheet;
    },
  };
}

function importedFile({ file, format, names, warnings }) {
  const title = say("imported", { file, format, names: listed(names) });
  if (!warnings.length) return h("p", { class: "imported" }, title);
  return h("details", { class: "imported", open: true }, h("summary", null, title), h("div", { class: "warnings" }, h("ul", null, warnings.map((text) => h("li", null, text)))));
}

function memberCard({ name, level, classes = [], figures = {} }, buttons) {
  const figure = ([label, value]) => h("span", { "data-figure": label }, `${label} `, h("strong", null, value));
  return h(
    "li",
    { class: "member" },
    crest(name),
    h("h3", null, name),
    h("small", { class: "quiet" }, `${t("ui_lobby.level", { level })} ${[...new Set(classes)].join(" / ")}`),
    h("div", { class: "row figures" }, Object.entries(figures).map(figure)),
    buttons,
  );
}
