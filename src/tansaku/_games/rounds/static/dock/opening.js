// Opening a turn with its player's own stance. Left as it is, the field keeps last time's.
import { table } from "../../table/session.js";
import { TextField } from "../../ui/fields.js";
import { Submit } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { LineForm } from "../line_form.js";
import { listedMove, say, turnKey } from "../view.js";

export function Opening({ turn: { who, stance } }) {
  const move = ({ text }) =>
    ["", stance].includes(text.trim()) ? listedMove("stance") : ["stance", table.handle(who), text.trim()];
  const box = { "aria-label": say("stance"), placeholder: stance, enterkeyhint: "go", maxlength: 200 };
  return html`
    <${LineForm} name="do_stance" draft="opening" about=${turnKey()} class="r-main r-opening" initial=${{ text: stance }} submit=${null} inTurn move=${move}>
      <${TextField} name="text" onFocus=${({ target }) => target.select()} ...${box} />
      <${Submit} class="primary next-step">${say("do_stance")}<//>
    <//>`;
}
