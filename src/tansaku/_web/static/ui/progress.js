// Shows that the server is still at work on a request, and how far it has come if it can tell.
import { t } from "../words.js";
import { html, useLayoutEffect, useRef } from "./html.js";
import { redraw } from "./redraw.js";

const UNNOTICED_MS = 700;
const ASK_EVERY_MS = 500;

/** The percentage of each request that has taken long enough to be shown, or null. */
const slow = new Map();

/** Gives what `work` gives. While that takes long, `askPercent` is called now and then. */
export async function showingProgress(work, askPercent) {
  let isOver = false;
  async function follow() {
    if (!slow.has(work)) slow.set(work, null);
    redraw();
    const percent = await askPercent().catch(() => null);
    if (isOver) return;
    slow.set(work, percent);
    redraw();
    timer = setTimeout(follow, ASK_EVERY_MS);
  }
  let timer = setTimeout(follow, UNNOTICED_MS);
  try {
    return await work;
  } finally {
    isOver = true;
    clearTimeout(timer);
    if (slow.delete(work)) redraw();
  }
}

function Bar({ percent }) {
  const note = useRef();
  useLayoutEffect(() => note.current.showPopover(), []);
  return html`
    <label popover="manual" class="progress-note" ref=${note}>
      ${t("ui.working")}
      ${percent === undefined ? html`<progress key="unknown" />` : html`<progress max="100" value=${percent} />`}
    </label>`;
}

export const ProgressNote = () =>
  slow.size > 0 && html`<${Bar} percent=${[...slow.values()].find(Number.isInteger)} />`;
