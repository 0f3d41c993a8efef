// The whole screen answers an F.O.E. or a boss. It takes no clicks, and the log says the same.
import { html } from "../ui/html.js";
import { redraw } from "../ui/redraw.js";

const SHOWN_MS = 2800;
let shown = null;
let timer;

function hide() {
  shown = null;
  redraw();
}

export function noteArrival(entries) {
  const entry = entries.findLast(({ kind }) => kind === "foe.appears" || kind === "boss.appears");
  if (!entry) return;
  shown = { kind: entry.kind.split(".")[0], text: entry.text.replace(/^[!！\s]+/, "") };
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MS);
  if (shown.kind === "foe" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([180, 80, 320]);
}

export function Arrival() {
  if (!shown) return null;
  return html`
    <div key=${shown} class="arrival ${shown.kind}" aria-hidden="true">
      <div><b>${shown.kind === "foe" ? "F.O.E." : "BOSS"}</b><p>${shown.text}</p></div>
    </div>`;
}
