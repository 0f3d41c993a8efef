// Lists of what the server has said about some files.
import { classes, html } from "./html.js";

export const Sentences = ({ of: texts, class: kind, ...props }) =>
  texts.length > 0 &&
  html`<ul class=${classes("sentences", kind)} ...${props}>${texts.map((text) => html`<li>${text}</li>`)}</ul>`;

export const Warnings = ({ title, of: texts, open }) =>
  texts.length > 0 &&
  html`<details class="warnings" open=${open}><summary>${title}</summary><${Sentences} of=${texts} /></details>`;
