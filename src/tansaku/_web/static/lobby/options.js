// A game's own options: their draft, and plain fields drawn from what the server says of each.
import { readDraft, useDraft, writeDraft } from "../ui/drafts.js";
import { NumberField, Select, TextField } from "../ui/fields.js";
import { asUpload, FileButton, requireWithin } from "../ui/files.js";
import { numberIn } from "../ui/form.js";
import { html } from "../ui/html.js";
import { keepFile, keptFile } from "../ui/kept_files.js";
import { t } from "../words.js";
import { wordsFor } from "./parts.js";

const say = (key) => t(`ui_lobby_setup.${key}`);
const MOST_MEGABYTES = 40;

const draftKey = (gameId) => `game/${gameId}/options`;

export const ownValuesOf = (gameId) => readDraft(draftKey(gameId)) ?? {};

export const changeOwnValues = (gameId, changes) =>
  writeDraft(draftKey(gameId), { ...ownValuesOf(gameId), ...changes });

/** Gives the `[values, change]` of a game's hooks. */
export const useOwnValues = (gameId) => [
  useDraft(draftKey(gameId), {})[0],
  (changes) => changeOwnValues(gameId, changes),
];

/** Its value is one of the option's words, or the ticket of a file. */
function FileField({ label, words, value, onChange }) {
  async function choose(file) {
    requireWithin(MOST_MEGABYTES, file);
    onChange(await keepFile(file));
  }
  const options = [["", say("usual")], ...words];
  const wordField = html`<${Select} value=${value?.id ? "" : value} ...${{ label, options, onChange }} />`;
  return html`
    <div class="row fields" role="group" aria-label=${label}>
      ${words.length > 0 ? wordField : html`<small class="quiet">${label}</small>`}
      <${FileButton} onFiles=${choose}>${say("choose_file")}<//>
      <span role="status">${value?.name}</span>
    </div>`;
}

export function OptionFields({ game, options, values, change }) {
  return options.map(({ name, kind, help, least, most, words }) => {
    const label = wordsFor(game, `option_${name}`) ?? help;
    const props = { key: name, label, value: values[name], onChange: (value) => change({ [name]: value }) };
    if (kind === "file") return html`<${FileField} words=${words} ...${props} />`;
    const placeholder = wordsFor(game, `option_${name}_hint`);
    if (kind === "number")
      return html`<${NumberField} min=${least} max=${most} placeholder=${placeholder} ...${props} />`;
    return html`<${TextField} maxlength="500" placeholder=${placeholder} ...${props} />`;
  });
}

async function optionValue(kind, value) {
  if (kind === "number") return numberIn(value);
  if (value?.id) return asUpload(await keptFile(value), value.name, MOST_MEGABYTES);
  const text = value?.trim();
  if (!text) return null;
  return kind === "names" ? text.split(/\s*[,，、]\s*/) : text;
}

/** Gives the options that were filled in, by name. The game checks them when it is asked to use them. */
export async function givenOptions(options, values) {
  const pairs = await Promise.all(options.map(async ({ name, kind }) => [name, await optionValue(kind, values[name])]));
  return Object.fromEntries(pairs.filter(([, value]) => value !== null));
}

/** The hooks that stand in where a game has none. */
export const plainHooks = {
  SetupFields: ({ game, values, change }) =>
    html`<${OptionFields} options=${game.own_options} ...${{ game, values, change }} />`,
  chosenOptions: (values, _lobby, game) => givenOptions(game.own_options, values),
};
