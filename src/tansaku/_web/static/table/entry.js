// One entry of the log: its words or its dice, its time, its rule and origin, and a button that copies it.
import { Button } from "../ui/button.js";
import { copyText } from "../ui/clipboard.js";
import { classes, html, memo, useState } from "../ui/html.js";
import { language, t } from "../words.js";

const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const PLACES = [..."012345678"];
const LONG_TEXT = 60;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "short", timeStyle: "short" });

function Die({ face, sides }) {
  if (sides !== 6) return html`<span class=${classes("die numbered", sides === 20 && "d20")}>${face}</span>`;
  const pips = PLACES.map((place) => html`<i class=${classes(PIPS[face - 1].includes(place) && "pip")} />`);
  return html`<span class=${classes("die", face === 1 && "ace")} role="img" aria-label=${face}>${pips}</span>`;
}

const Roll = ({ roll }) => html`
  <span class="roll-title">${roll.title}</span>
  <span class="roll-line">
    <span class="quiet">${roll.formula}${roll.target !== null && `≧${roll.target}`}</span>
    ${roll.faces.map((face) => html`<${Die} face=${face} sides=${roll.sides} />`)}
    <b>= ${roll.total}</b>
    ${roll.verdict && html`<span class=${classes("verdict", roll.verdict)}>${roll.verdict_text}</span>`}
    ${roll.rigged && html`<span class="chip">${t("ui.rigged")}</span>`}
  </span>`;

/** An earlier day's entry has its date too. */
function Time({ at }) {
  const moment = new Date(at);
  const isToday = moment.toDateString() === new Date().toDateString();
  return html`<time datetime=${at}>${(isToday ? clock : calendar).format(moment)}</time>`;
}

function Mark({ entry: { mark, origin, rule }, explain }) {
  const kind = `mark origin-${origin}`;
  if (!(explain && rule)) return html`<span class=${kind}>${mark}</span>`;
  return html`<${Button} class=${kind} tabindex="-1" onClick=${() => explain(rule)}>${mark}<//>`;
}

/** A skill's own text may run long, so a phone shows its beginning until it is tapped. */
function Brought({ text }) {
  const [isOpen, setOpen] = useState(false);
  const look = { class: classes("folded", isOpen && "open"), "aria-expanded": isOpen, "data-repeats": "" };
  return html`<button type="button" tabindex="-1" onClick=${() => setOpen(!isOpen)} ...${look}><span>${text}</span></button>`;
}

function Said({ entry }) {
  if (entry.roll) return html`<${Roll} roll=${entry.roll} />`;
  return entry.origin === "brought" && entry.text.length > LONG_TEXT
    ? html`<${Brought} text=${entry.text} />`
    : entry.text;
}

/** `explain` is called with the rule's id when its mark is pressed. An entry without it has no buttons. */
export const Entry = memo(({ entry, explain, showsTime }) => {
  const isSecret = entry.paste === null;
  const copying = { title: t("ui.copy_entry"), "aria-label": t("ui.copy_entry"), onClick: () => copyText(entry.paste) };
  return html`
    <div class=${classes("entry", `tone-${entry.tone}`, isSecret && "secret")} data-kind=${entry.kind}>
      <div class="said">
        ${isSecret && html`<span class="chip">${t("ui.secret")}</span>`}
        <${Said} entry=${entry} />
      </div>
      ${showsTime && entry.time && html`<${Time} at=${entry.time} />`}
      ${entry.mark && html`<${Mark} entry=${entry} explain=${explain} />`}
      ${explain && !isSecret && html`<${Button} class="copy" tabindex="-1" ...${copying} />`}
    </div>`;
});
