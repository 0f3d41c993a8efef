// Copying text, in whatever way this browser allows.
import { request, textAtOnce } from "../api.js";
import { t } from "../words.js";
import { openDialog } from "./dialog.js";
import { html } from "./html.js";
import { toast } from "./toast.js";

/** A plain-HTTP page on a LAN has no clipboard API. */
function copyBySelecting(text) {
  const before = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), { className: "unseen", readOnly: true });
  holder.value = text;
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  before?.focus();
  return copied;
}

/** If the browser refuses, the text is shown to be copied by hand. With no text, the clipboard keeps what it has. */
export async function copyText(text, done = t("ui.copied")) {
  if (!text.trim()) return toast(t("ui.nothing_to_copy"), { refusal: true });
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (written || copyBySelecting(text)) return toast(done);
  const title = t("ui_export.by_hand");
  const select = ({ target }) => target.select();
  openDialog(
    title,
    () => html`<textarea readonly autofocus rows="10" aria-label=${title} onFocus=${select} value=${text} />`,
  );
}

/** Copies what the server writes. Call it straight from a click: Safari and Firefox let only that write. */
export async function copyFetched(path, query, done) {
  if (!navigator.clipboard?.write) return copyText(textAtOnce(path, query), done);
  const text = request(path, { query }).then((reply) => reply.text());
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]).then(
    () => toast(done),
    async () => copyText(await text, done),
  );
}
