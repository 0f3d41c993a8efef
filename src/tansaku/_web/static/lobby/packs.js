// The packs and enemy lists to lay over a game's content. The server checks them together after each change.
import { api } from "../api.js";
import { h, redraw } from "../dom.js";
import { t } from "../words.js";
import { asUpload, download } from "./files.js";
import { attempt, problemLine, wordsFor } from "./parts.js";

const say = (key, values) => t(`ui_lobby_packs.${key}`, values);
const [PACK_FILES, MOST_PACKS, LARGEST_MB] = [".toml,.txt,.csv,.tsv,.xlsx,.json", 20, 16];

// One for each game, so that the setup screen and the test screen have the same packs.
const pickers = new Map();

export function packPicker(game, party) {
  if (!pickers.has(game.id)) pickers.set(game.id, build(game, party));
  return pickers.get(game.id);
}

function build(game, party) {
  const unchecked = { changes: [], warnings: [], mistakes: [] };
  let [packs, found, checking] = [[], unchecked, Promise.resolve()];
  const [body, problem] = [h("div", { class: "stack" }), problemLine()];

  /** Changes queue up, so that a slow check never overwrites a later one. */
  function change(next) {
    checking = checking.then(
      attempt(async () => {
        const asked = await next();
        if (asked.length > MOST_PACKS) throw new Error(say("too_many", { most: MOST_PACKS }));
        found = asked.length ? await api("lobby/packs", { body: { game: game.id, packs: asked } }) : unchecked;
        packs = asked;
        draw();
        await party.usePacks(found.mistakes.length ? [] : packs);
      }, problem),
    );
  }

  function onchange() {
    const files = [...input.files];
    input.value = ""; // so that the same file, once mended, can be chosen again
    change(async () => {
      const added = await Promise.all(files.map((file) => asUpload(file, file.name, LARGEST_MB)));
      return [...new Map([...packs, ...added].map((pack) => [pack.name, pack])).values()];
    });
  }

  function chip(pack) {
    const onclick = () => (change(() => packs.filter(({ name }) => name !== pack.name)), add.focus());
    const label = t("ui_lobby.of", { name: pack.name, action: say("remove") });
    return h("li", null, h("span", null, pack.name), h("button", { type: "button", class: "small ghost", "aria-label": label, onclick }, say("remove")));
  }

  function draw() {
    const list = (texts, attributes) => h("ul", attributes, texts.map((text) => h("li", null, text)));
    const { changes, warnings, mistakes } = found;
    redraw(
      body,
      packs.length > 0 && h("ul", { class: "pack-files" }, packs.map(chip)),
      mistakes.length > 0 && h("div", { class: "pack-mistakes", role: "alert" }, h("strong", null, say("mend")), list(mistakes)),
      changes.length > 0 && list(changes, { class: "pack-changes", role: "status" }),
      warnings.length > 0 && h("details", { class: "warnings", open: true }, h("summary", null, say("warnings", { count: warnings.length })), list(warnings)),
    );
  }

  const input = h("input", { type: "file", accept: PACK_FILES, multiple: true, hidden: true, onchange });
  const add = h("button", { type: "button", onclick: () => input.click() }, say("add"));
  const onclick = attempt(async () => download(`${game.id}-pack.toml`, await api(`lobby/packs/${game.id}`).then(({ text }) => text)), problem);
  return {
    element: h(
      "div",
      { class: "stack packs", role: "group", "aria-label": say("title") },
      h("h3", null, say("title")),
      h("p", { class: "quiet" }, wordsFor(game, "packs_how")),
      h("div", { class: "row" }, add, input, h("button", { type: "button", class: "ghost", onclick }, say("starter"))),
      body,
      problem,
    ),
    async chosen() {
      await checking;
      if (found.mistakes.length) throw new Error(say("mend_first"));
      return packs;
    },
  };
}
