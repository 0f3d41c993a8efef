// Fields of a character's form that offer entries to pick: a class, and a long list such as the spells.
import { TextArea, TextField } from "../ui/fields.js";
import { html, useState } from "../ui/html.js";
import { folded } from "../ui/list.js";
import { language, listed, t } from "../words.js";
import { Folded } from "./parts.js";

const say = (key, values) => t(`ui_lobby_character.${key}`, values);
const MOST_FOUND = 12;

/** Gives a name as it is compared: in one width, case and kind of kana, with no dots or spaces. */
const bare = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "");

const byName = (one, other) => one.name.localeCompare(other.name, language);

const entriesOf = (text) =>
  text
    .split(/[、,，;；\n]/)
    .map((entry) => entry.trim())
    .filter(Boolean);

/** Gives the offers that are for the classes which a text names, or all of them if it names none. */
export function forClasses(offers, text = "") {
  const fitting = offers.filter(({ classes = [] }) => classes.some((name) => bare(text).includes(bare(name))));
  return fitting.length > 0 ? fitting : offers;
}

/** A text with a button for each offer. They go away once the text is more than one of them can say. */
export function OneOffer({ field: { label, offers }, value = "", onChange }) {
  const isChosen = ({ words }) => words.some((word) => bare(word) === bare(value));
  const button = (offer) => html`
    <button type="button" class="small" key=${offer.name} aria-pressed=${isChosen(offer)} onClick=${() => onChange(offer.name)}>
      ${offer.name}
    </button>`;
  return html`
    <div class="offering">
      <${TextField} placeholder=${say("class_hint")} ...${{ label, value, onChange }} />
      ${(!value || offers.some(isChosen)) && html`<div class="row" role="group" aria-label=${say("offers", { heading: label })}>${offers.map(button)}</div>`}
    </div>`;
}

/** A list that can be typed or pasted, searched in, or ticked off group by group. */
export function ManyOffers({ field: { label, offers }, value = "", classText, onChange }) {
  const [query, setQuery] = useState("");
  const entries = entriesOf(value);
  const isEntryOf = ({ words }, entry) => words.some((word) => bare(word) === bare(entry));
  const isChosen = (offer) => entries.some((entry) => isEntryOf(offer, entry));

  function toggle(offer) {
    onChange(listed(isChosen(offer) ? entries.filter((entry) => !isEntryOf(offer, entry)) : [...entries, offer.name]));
  }

  const own = forClasses(offers, classText);
  const holds = ({ words }) => words.some((word) => bare(word).includes(bare(query)));
  const found = bare(query) ? [...new Set([...own, ...offers])].filter(holds).slice(0, MOST_FOUND) : null;

  // Enter picks the first match, and must not send the form.
  function pickFirst(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!found?.length) return;
    if (!isChosen(found[0])) toggle(found[0]);
    setQuery("");
  }

  const row = (offer) => html`
    <label class="offer" key=${offer.name}>
      <input type="checkbox" checked=${isChosen(offer)} onChange=${() => toggle(offer)} />
      <span>${offer.name} ${found && html`<small class="chip">${offer.group}</small>`}<small class="quiet">${offer.about}</small></span>
    </label>`;

  function group(name) {
    const members = own.filter((offer) => offer.group === name).sort(byName);
    const count = members.filter(isChosen).length;
    return html`<${Folded} key=${name} title=${count > 0 ? say("chosen", { group: name, count }) : name}>${members.map(row)}<//>`;
  }

  const rows = Math.min(2 + Math.floor(entries.length / 3), 8);
  const groups = own === offers ? [] : [...new Set(own.map((offer) => offer.group))];
  return html`
    <div class="offering searched">
      <${TextArea} ...${{ label, value, rows, onChange }} />
      <${TextField} type="search" label=${say("search")} value=${query} onChange=${setQuery} onKeyDown=${pickFirst} />
      ${found ? html`<div>${found.map(row)}</div>` : html`<div class="groups">${groups.map(group)}</div>`}
      ${found?.length === 0 && html`<small class="quiet" role="status">${say("not_found")}</small>`}
      ${!found && groups.length === 0 && html`<small class="quiet">${say("no_class")}</small>`}
    </div>`;
}
