// A form that makes one line of play.
import { table } from "../table/session.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toast.js";
import { t } from "../words.js";

/** `line` gives the line for the form's values, and `onDone` follows once the table has taken it. */
export function LineForm({ line, onDone = () => toast(t("ui.done")), ...props }) {
  async function send(values) {
    await table.sendAnyTime(line(values));
    onDone();
  }
  return html`<${Form} onSubmit=${send} ...${props} />`;
}
