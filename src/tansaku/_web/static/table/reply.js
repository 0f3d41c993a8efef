// The reply to a question, such as `sheet` or `why`.
import { classes, html } from "../ui/html.js";
import { Entry } from "./entry.js";

// A cell as short as this reads best on one line.
const SHORT = 8;

function Grid({ header = [], rows = [] }) {
  if (rows.length === 0) return null;
  const cell = ({ text, tone }) =>
    html`<td class=${classes(`tone-${tone}`, text.length <= SHORT ? "short" : "long")}>${text}</td>`;
  const titles = header.map((title) => (title ? html`<th scope="col">${title}</th>` : html`<td />`));
  return html`
    <div class="scroller" tabindex="0">
      <table class="reply">
        ${header.length > 0 && html`<thead><tr>${titles}</tr></thead>`}
        <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
      </table>
    </div>`;
}

function Part({ part }) {
  if (part.type === "grid") return html`<${Grid} header=${part.header} rows=${part.rows} />`;
  if (part.type === "entry") return html`<${Entry} entry=${part.entry} />`;
  const { text, tone } = part.text;
  return part.type === "text" ? html`<p class="tone-${tone}">${text}</p>` : html`<pre tabindex="0">${text}</pre>`;
}

export const Reply = ({ parts }) => parts.map((part) => html`<${Part} part=${part} />`);
