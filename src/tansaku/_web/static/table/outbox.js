// Chat lines that have left the box and not yet reached the table. The box is free at once, and they go in order.
import { newId } from "../api.js";
import { Button } from "../ui/button.js";
import { readDraft, useDraft, writeDraft } from "../ui/drafts.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";
import { table } from "./session.js";

/** The ids of the lines that this page is sending. Any other was refused, or was cut off by a reload. */
const onTheWay = new Set();
let queue = Promise.resolve();

const lines = () => readDraft("outbox") ?? [];
const typed = () => readDraft("chat")?.text ?? "";
const without = (line) => lines().filter(({ id }) => id !== line.id);

function putBack(line) {
  writeDraft("outbox", without(line));
  writeDraft("chat", { text: `${line.text} ${typed()}`.trim() });
}

/** Sends a message after those before it. If it is refused it goes back in the box, unless that is in use again. */
export async function post(message) {
  const line = { id: newId(), text: message.text };
  onTheWay.add(line.id);
  writeDraft("outbox", [...lines(), line]);
  const sending = queue.then(() => table.chat(message)).finally(() => onTheWay.delete(line.id));
  queue = sending.catch(() => {});
  try {
    await sending;
    writeDraft("outbox", without(line));
  } catch (error) {
    if (typed() === "") putBack(line);
    else writeDraft("outbox", [...lines()]);
    throw error;
  }
}

export function Outbox() {
  const [waiting] = useDraft("outbox", []);
  const row = (line) => html`
    <li class="row">
      <span class="grow quiet">${line.text}</span>
      ${
        onTheWay.has(line.id)
          ? html`<small class="quiet">${t("ui.sending")}</small>`
          : html`<${Button} class="small" onClick=${() => putBack(line)}>${t("ui.put_back")}<//>`
      }
    </li>`;
  return html`<${List} class="outbox" items=${waiting} keyOf=${({ id }) => id}>${row}<//>`;
}
