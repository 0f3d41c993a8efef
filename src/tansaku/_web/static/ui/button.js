// Buttons. One whose work takes time ignores presses until it is done.
import { html, useRef } from "./html.js";
import { useUpdate } from "./redraw.js";

/** Gives `[run, busy]`. While the promise of one `run` is pending, further calls do nothing, until `about` changes. */
export function useAction(action, about = null) {
  const running = useRef(new Set()).current;
  const update = useUpdate();

  async function run(...given) {
    if (running.has(about)) return;
    const work = action(...given);
    if (!(work instanceof Promise)) return;
    running.add(about);
    update();
    try {
      await work;
    } finally {
      running.delete(about);
      update();
    }
  }
  return [run, running.has(about)];
}

/** Marks a control as working. `disabled` would take the keyboard's focus away from it. */
export const busyMarks = (busy) => (busy ? { "aria-busy": true, "aria-disabled": true } : {});

/**
 * `onClick` must return the promise of any request that it makes. A button that takes one step after another
 * gives the frame's stamp as `about`, since the next frame may come before the last reply.
 */
export function Button({ onClick, about, children, ...props }) {
  const [run, busy] = useAction(onClick, about);
  return html`<button type="button" onClick=${run} ...${busyMarks(busy)} ...${props}>${children}</button>`;
}

/** A row of buttons, of which one is pressed. `tabs` are [value, label] pairs. */
export function Tabs({ tabs, value, onChange, class: kind = "row" }) {
  const tab = ([id, label]) =>
    html`<${Button} key=${id} class="small" aria-pressed=${id === value} onClick=${() => onChange(id)}>${label}<//>`;
  return html`<div class=${kind}>${tabs.map(tab)}</div>`;
}
