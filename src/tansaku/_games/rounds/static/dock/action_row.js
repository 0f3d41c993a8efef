// The dock's small buttons. A phone has room for one row of them, which unfolds to show them all.
import { Button } from "../../ui/button.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { say } from "../view.js";

export function ActionRow({ label, children }) {
  const row = useRef();
  const [overflows, setOverflows] = useState(false);
  const [unfolded, setUnfolded] = useState(false);
  useLayoutEffect(() => setOverflows(row.current.scrollWidth > row.current.parentElement.clientWidth));
  const foldOnPress = ({ target }) => target.closest("button") && setUnfolded(false);
  const toggle = html`
    <${Button} class="r-action r-unfold" aria-expanded=${unfolded} onClick=${() => setUnfolded(!unfolded)}>
      ${say(unfolded ? "fold_actions" : "unfold_actions")}
    <//>`;
  return html`
    <div class=${classes("r-action-row", unfolded && "unfolded")}>
      <div class="r-actions" ref=${row} role="group" aria-label=${label} onClick=${foldOnPress}>${children}</div>
      ${(overflows || unfolded) && toggle}
    </div>`;
}
