// A character's chat palette above the chat box, and the dialog that edits it.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { TextArea, TextField } from "../ui/fields.js";
import { Form, Problem } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { folded } from "../ui/list.js";
import { t } from "../words.js";
import { table } from "./session.js";

const LINES_WITHOUT_A_FILTER = 8;

function usePalette(name) {
  const load = () => api("table/palette", { query: { name } });
  return useFetched(load, [name, table.frame.stamp]);
}

/** Gives a line as the chat box must hold it. One that starts with a slash is talk, and never a command. */
const asChat = (name, text) => (/^[/／]/.test(text) ? `/say ${table.handle(name)} ${text}` : text);

function Editor({ name, close }) {
  const { value: palette, problem } = usePalette(name);
  async function save({ text }) {
    await api("table/palette", { method: "PUT", query: { name }, body: { text } });
    close();
  }
  if (!palette) return html`<${Problem}>${problem}<//>`;
  return html`
    <${Form} draft=${`palette-${name}`} class="stack palette-editor" initial=${{ text: palette.text }} submit=${t("ui_palette.save")} submitClass="primary" onSubmit=${save}>
      <p class="quiet">${t("ui_palette.hint")}</p>
      <${TextArea} name="text" aria-label=${t("ui_palette.title")} spellcheck=${false} autocapitalize="off" />
    <//>`;
}

const openEditor = (name) =>
  openDialog(t("ui_palette.of", { name }), (close) => html`<${Editor} name=${name} close=${close} />`);

function matching(sections, filter) {
  const has = (text) => folded(text).includes(folded(filter));
  return sections
    .map(({ heading, lines }) => ({ heading, lines: lines.filter(({ text }) => has(heading) || has(text)) }))
    .filter(({ lines }) => lines.length > 0);
}

function Lines({ name, onSend, onEdit }) {
  const { value: palette, problem } = usePalette(name);
  const [filter, setFilter] = useState("");
  const count = palette?.sections.flatMap(({ lines }) => lines).length ?? 0;
  const hasFilter = count > LINES_WITHOUT_A_FILTER;
  const shown = matching(palette?.sections ?? [], hasFilter ? filter : "");
  const row = ({ number, text }) => html`
    <li key=${`${number} ${text}`} class="row" data-line=${number}>
      <${Button} class="grow" onClick=${() => onSend(asChat(name, text))}><span>${text}</span><//>
      <${Button} class="ghost" title=${t("ui_palette.to_box")} aria-label=${t("ui_palette.line_to_box", { line: text })} onClick=${() => onEdit(asChat(name, text))}>✎<//>
    </li>`;
  const section = ({ heading, lines }) => {
    const list = html`<ul>${lines.map(row)}</ul>`;
    return heading ? html`<details open key=${lines[0].number}><summary>${heading}</summary>${list}</details>` : list;
  };
  const search = { "aria-label": t("ui_palette.search"), placeholder: t("ui_palette.search"), type: "search" };
  return html`
    <div class="row">
      <strong class="grow">${name}</strong>
      ${hasFilter && html`<${TextField} value=${filter} onChange=${setFilter} ...${search} />`}
      <${Button} class="small" data-key="edit-palette" onClick=${() => openEditor(name)}>${t("ui_palette.edit")}<//>
    </div>
    <div class="palette-lines">
      <${Problem}>${problem}<//>
      ${shown.map(section)}
      ${palette && shown.length === 0 && html`<p class="quiet">${t(count ? "ui_palette.no_match" : "ui_palette.empty")}</p>`}
    </div>`;
}

/** Shows the palette of the character `name`. With none, it offers the characters to `onPick`. */
export function Palette({ name, onPick, onSend, onEdit }) {
  const pick = (one) => html`<${Button} key=${one} class="small" onClick=${() => onPick(one)}>${one}<//>`;
  return html`
    <section class="palette" aria-label=${t("ui_palette.title")}>
      ${
        name
          ? html`<${Lines} key=${name} name=${name} onSend=${onSend} onEdit=${onEdit} />`
          : html`<p class="quiet">${t("ui_palette.whose")}</p><div class="suggestions">${table.frame.characters.map(pick)}</div>`
      }
    </section>`;
}
