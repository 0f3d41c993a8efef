// The one dialog. Open dialogs are drawn again with the page, so they always show the present.
import { t } from "../words.js";
import { Button } from "./button.js";
import { html, useLayoutEffect, useRef } from "./html.js";
import { redraw } from "./redraw.js";
import { Toast } from "./toast.js";

let opened = [];

/**
 * Opens a modal dialog, whose content `draw(close)` gives. It closes by itself once `lastsWhile()` is false.
 * Gives `closed`, a promise of the value that `close` is called with.
 */
export function openDialog(title, draw, { kind, lastsWhile = () => true } = {}) {
  const { promise: closed, resolve } = Promise.withResolvers();
  const dialog = { title, draw, kind, lastsWhile };
  dialog.close = (value) => {
    opened = opened.filter((other) => other !== dialog);
    resolve(value);
    redraw();
  };
  opened = [...opened, dialog];
  redraw();
  return { closed };
}

export function closeDialogs() {
  for (const dialog of opened) dialog.close();
}

/** Asks before something that is costly or cannot be taken back. `text` may be a template. */
export async function confirmed(title, text, { action = title, destroys = false, lastsWhile } = {}) {
  const draw = (close) => html`
    ${typeof text === "string" ? html`<p>${text}</p>` : text}
    <div class="row end">
      <${Button} autofocus onClick=${() => close(false)}>${t("ui.cancel")}<//>
      <${Button} class=${destroys ? "destroy" : "primary"} onClick=${() => close(true)}>${action}<//>
    </div>`;
  return (await openDialog(title, draw, { kind: "question", lastsWhile }).closed) === true;
}

function Dialog({ title, draw, kind, lastsWhile, close, children }) {
  const element = useRef();
  const pressedOutside = useRef(false);
  const wanted = lastsWhile();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    return () => dialog.close(); // which gives the focus back
  }, []);
  useLayoutEffect(() => void (wanted || close()), [wanted]);

  // A selection that is dragged out of a field also ends in a click on the backdrop.
  const onPointerDown = ({ target }) => {
    pressedOutside.current = target === element.current;
  };
  const onClick = ({ target }) => target === element.current && pressedOutside.current && close();
  return html`
    <dialog ref=${element} class=${kind} aria-label=${title} onClose=${() => close()} ...${{ onPointerDown, onClick }}>
      <header>
        <h2 class="grow">${title}</h2>
        <${Button} class="ghost" aria-label=${t("ui.close")} onClick=${() => close()}>✕<//>
      </header>
      <div class="stack">${wanted && draw(close)}</div>
      ${children}
    </dialog>`;
}

/** The message lies in the topmost dialog, since a screen reader hears nothing outside it. */
export function Overlays() {
  const message = html`<${Toast} />`;
  if (opened.length === 0) return message;
  return opened.map((dialog) => html`<${Dialog} key=${dialog} ...${dialog}>${dialog === opened.at(-1) && message}<//>`);
}
