// Buttons that play a move, and the question that comes before a costly one.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { Select } from "../ui/fields.js";
import { html } from "../ui/html.js";

export const isMember = () => !table.viewingAs && (table.frame.seat.leads || table.frame.seat.role === "player");

/** Asks first, and plays the move if it is agreed to. The question goes away if the table moves on meanwhile. */
export async function playIfSure(move, action, text) {
  const { stamp } = table.frame;
  const lastsWhile = () => table.frame.stamp === stamp;
  if (!(await confirmed(action, text, { destroys: true, lastsWhile }))) return false;
  await table.send(move, stamp);
  return true;
}

/** `move` is one of the frame's actions, or a line. With a `warning`, it asks first. */
export function MoveButton({ move, label, warning, ...props }) {
  const press = () => (warning ? playIfSure(move, label, warning) : table.send(move));
  const marks = { class: "small", "data-line": move.line ?? move, about: table.frame.stamp };
  return html`<${Button} onClick=${press} ...${marks} ...${props}>${label}<//>`;
}

/** For a listed move or a line that names exactly what it acts on, so that several seats can shop at once. */
export const AnyTimeButton = ({ move, label, ...props }) =>
  html`<${Button} class="small" onClick=${() => table.sendAnyTime(move)} ...${props}>${label}<//>`;

/** One's own character at a tap, or a choice among several. `lineFor` gives the line for a character's handle. */
export function ForWhom({ label, lineFor, disabled }) {
  const own = table.frame.characters.filter((name) => table.plays(name));
  const line = (name) => lineFor(table.handle(name));
  if (own.length === 0) return null;
  if (own.length === 1) return html`<${AnyTimeButton} label=${label} move=${line(own[0])} disabled=${disabled} />`;
  const look = { class: "small for-whom", "aria-label": label, options: [["", `${label}…`], ...own], disabled };
  return html`<${Select} value="" onChange=${(name) => name && table.sendAnyTime(line(name))} ...${look} />`;
}
