// Plain fields for a game's own options, drawn from what the server says of each.
import { field, h, select } from "../dom.js";
import { t } from "../words.js";
import { asUpload, fileButton } from "./files.js";
import { wordsFor } from "./parts.js";

const say = (key) => t(`ui_lobby_setup.${key}`);
const MOST_MEGABYTES = 40;

function fileField(label, { name, words }) {
  let file = null;
  const picked = h("span", { role: "status" });
  const use = (chosen) => (picked.textContent = (file = chosen)?.name ?? "");
  const word = select([["", say("usual")], ...words], "", { name, onchange: () => use(null) });
  const element = h(
    "div",
    { class: "row fields", role: "group", "aria-label": label },
    words.length > 0 ? field(label, word) : h("small", { class: "quiet" }, label),
    fileButton(say("choose_file"), null, use),
    picked,
  );
  return { element, value: () => (file ? asUpload(file, file.name, MOST_MEGABYTES) : word.value || null) };
}

/** `value()` is null if nothing was given. The game checks it when the table is made. */
function optionField(game, option) {
  const { name, kind, help, least, most } = option;
  const label = wordsFor(game, `option_${name}`) ?? help;
  if (kind === "file") return fileField(label, option);
  const limits = kind === "number" ? { type: "number", min: least, max: most } : { maxlength: 500 };
  const input = h("input", { name, placeholder: wordsFor(game, `option_${name}_hint`), ...limits });
  return { element: field(label, input), value: () => (input.value.trim() ? (kind === "number" ? input.valueAsNumber : input.value.trim()) : null) };
}

/**
 * Gives what a game's `setupFields` hook does. All four parts are optional there:
 * `fields` stand beside the table's name, and `below` under it; `open(query)` is called each time that the
 * screen is shown, with the query after `#new/ID`; `chosen()` gives the options' values by name, or a promise of them.
 */
export function optionFields(game, options) {
  const fields = options.map((option) => [option.name, optionField(game, option)]);
  return {
    fields: fields.map(([, { element }]) => element),
    async chosen() {
      const values = await Promise.all(fields.map(async ([name, { value }]) => [name, await value()]));
      return Object.fromEntries(values.filter(([, value]) => value !== null));
    },
  };
}
