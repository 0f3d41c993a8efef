// The exact odds that bear on the next choice, as a strip above the dock.
import { Chance } from "../ui/figures.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";

export function Odds({ odds }) {
  const item = ({ id, label, chance }) =>
    html`<li data-odds=${id} style=${{ "--chance": chance }}>${label}<${Chance} of=${chance} /></li>`;
  return html`<${List} class="odds" tabindex="0" items=${odds} keyOf=${({ id }) => id}>${item}<//>`;
}
