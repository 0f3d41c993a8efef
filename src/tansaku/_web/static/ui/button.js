// Buttons. One whose work takes time ignores presses until it is done.
import { html, useRef, useState } from "./html.js";

/** Gives `[run, busy]`. While the promise of one `run` is pending, further calls do nothing. */
export function useAction(action) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);

  async function run(...given) {
    if (running.current) return;
    const work = action(...given);
    if (!(work instanceof Promise)) return;
    running.current = true;
    setBusy(true);
    try {
      await work;
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return [run, busy];
}

/** Marks a control as working. `disabled` would take the keyboard's focus away from it. */
export const busyMarks = (busy) => (busy ? { "aria-busy": true, "aria-disabled": true } : {});

/** `onClick` must return the promise of any request that it makes. */
export function Button({ onClick, children, ...props }) {
  const [run, busy] = useAction(onClick);
  return html`<button type="button" onClick=${run} ...${busyMarks(busy)} ...${props}>${children}</button>`;
}

/** A row of buttons, of which one is pressed. `tabs` are [value, label] pairs. */
export function Tabs({ tabs, value, onChange, class: kind = "row" }) {
  const tab = ([id, label]) =>
    html`<${Button} key=${id} class="small" aria-pressed=${id === value} onClick=${() => onChange(id)}>${label}<//>`;
  return html`<div class=${kind}>${tabs.map(tab)}</div>`;
}
