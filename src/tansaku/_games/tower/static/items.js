// Items as the rows of a list.
import { html } from "../ui/html.js";
import { List, Row, useSteadyItems } from "../ui/list.js";
import { t } from "../words.js";

export const gold = (amount) => `${amount.toLocaleString("en")} G`;

export const Price = ({ of }) => html`<span class="price">${gold(of)}</span>`;

const keyOf = (item) => item.words ?? item.name;

/** Its child is a function from an item to its row's controls. */
export function Items({ items, empty, children: controls }) {
  const shown = useSteadyItems(items, keyOf);
  const row = (item) => {
    const title = html`<span class=${item.legendary ? "legendary" : null}>${item.name}${item.count > 1 && ` ×${item.count}`}</span>`;
    const chips = item.slot && html`<span class="chip">${item.slot}</span>`;
    const note = [item.effect, item.weight !== 1 && t("ui_tower.weight", item)].filter(Boolean).join("　");
    return html`
      <${Row} isGone=${item.isGone} ...${{ title, chips, note }}><div class="row end">${controls(item)}</div><//>`;
  };
  return html`<${List} class="rows wares" items=${shown} empty=${empty} keyOf=${keyOf}>${row}<//>`;
}
