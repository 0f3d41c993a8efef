// Starting a page: its root component, with the dialogs and messages that lie over it.
import { Refused } from "../api.js";
import { render } from "../vendor/preact.js";
import { Overlays } from "./dialog.js";
import { html } from "./html.js";
import { dropRepeatedPresses } from "./presses.js";
import { ProgressNote } from "./progress.js";
import { useRoot } from "./redraw.js";
import { toast } from "./toast.js";

export function showPage(Page) {
  function Root() {
    useRoot();
    return html`<${Page} /><${Overlays} /><${ProgressNote} />`;
  }

  dropRepeatedPresses();
  // A form shows its own refusals. Any other is shown here, so that no handler needs a `catch`.
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refused)) return;
    event.preventDefault();
    toast(event.reason.message, { refusal: true });
  });
  render(html`<${Root} />`, document.body);
}
