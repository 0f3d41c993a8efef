// The one list. Each row is tied to its item's key, so that a press or a draft never passes to a neighbour.
import { t } from "../words.js";
import { TextField } from "./fields.js";
import { classes, Fragment, html, useRef, useState } from "./html.js";

const SEARCHED_FROM = 8;

/** Folds width, case and kana, for comparing what people type. */
export const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));

/** Its child is a function from an item to its `li`, which is usually a Row. */
export function List({ items, keyOf, empty, class: kind = "rows", children: draw, ...props }) {
  if (items.length === 0) return empty ? html`<p class="quiet" role="status">${empty}</p>` : null;
  return html`
    <ul class=${classes("list", kind)} ...${props}>
      ${items.map((item) => html`<${Fragment} key=${keyOf(item)}>${draw(item)}<//>`)}
    </ul>`;
}

/**
 * Gives the items, and in their old places those that have gone, marked `isGone`. For a list that several seats
 * take from at once: a row that closed up would bring its neighbour's button under someone's finger.
 */
export function useSteadyItems(items, keyOf) {
  const shown = useRef(new Map()).current;
  for (const [key, item] of shown) shown.set(key, { ...item, isGone: true });
  for (const item of items) shown.set(keyOf(item), item);
  return [...shown.values()];
}

/** A title with a note under it, and then its children, which are its controls. */
export function Row({ title, chips, note, class: kind, isGone, children, ...props }) {
  return html`
    <li class=${classes("row", kind, isGone && "gone")} inert=${isGone} ...${props}>
      <div class="grow"><b>${title}</b> ${chips}${note && html`<small class="quiet">${note}</small>`}</div>
      ${children}
    </li>`;
}

/** A list that gets a search box once it is long. `textOf` gives what is searched, and `beside` joins the box. */
export function SearchedList({ items, textOf, beside, ...props }) {
  const [typed, setTyped] = useState("");
  const words = folded(typed).split(/\s+/);
  const found = items.filter((item) => words.every((word) => folded(textOf(item)).includes(word)));
  const box = { type: "search", class: "grow", placeholder: t("ui.search"), "aria-label": t("ui.search") };
  const searches = items.length >= SEARCHED_FROM || typed !== "";
  return html`
    ${searches && html`<div class="row"><${TextField} value=${typed} onChange=${setTyped} ...${box} />${beside}</div>`}
    <${List} items=${found} empty=${t("ui.none_found")} ...${props} />`;
}
