// Small pieces that the lobby's screens share.
import { fileOf } from "../games.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { FormProblem, Submit } from "../ui/form.js";
import { classes, html } from "../ui/html.js";
import { initials } from "../ui/initials.js";
import { HelpLink } from "../ui/links.js";
import { List } from "../ui/list.js";
import { hasWords, listed, t } from "../words.js";

/** Gives a game's own `ui_lobby_ID.KEY`, or else the common `ui_lobby_game.KEY`, or else null. */
export function wordsFor(game, key) {
  const found = [`ui_lobby_${game.id}.${key}`, `ui_lobby_game.${key}`].find(hasWords);
  return found ? t(found) : null;
}

export const presetName = (game, preset) => wordsFor(game, `preset_${preset}`) ?? preset;

/** Shows the sentences that the server answered with. */
export const showSaid = (title, said) => openDialog(title, () => said.map((line) => html`<p>${line}</p>`));

export const focusTitle = () => document.querySelector("h1").focus({ preventScroll: true });

export const Art = ({ game }) =>
  html`<img class="art" src=${fileOf(game.id, "lobby.svg") ?? "../static/lobby/neutral.svg"} alt="" />`;

export const Banner = ({ game, title, pitch }) => html`
  <section class="hero banner">
    <${Art} game=${game} />
    <div class="page">
      <a href="#">${t("ui_lobby.back")}</a>
      <h1 tabindex="-1">${title}</h1>
      <p class="pitch">${pitch}</p>
    </div>
  </section>`;

export const Shelf = ({ title, children }) =>
  html`<section class="page shelf" aria-label=${title}><h2>${title}</h2>${children}</section>`;

/** `topic` is the page of the manual that explains the step. */
export const Step = ({ title, topic, children }) => html`
  <section class="card stack step">
    <div class="row"><h2 class="grow">${title}</h2>${topic && html`<${HelpLink} topic=${topic} />`}</div>
    ${children}
  </section>`;

/** The button that sends a screen's form, which stays in view with the form's refusal. */
export const Launch = ({ children }) =>
  html`<div class="launch"><${FormProblem} /><${Submit} class="primary huge">${children}<//></div>`;

/** A form's last row in a dialog. */
export const DialogButtons = ({ onCancel, submit }) => html`
  <footer>
    <${FormProblem} />
    <div class="row end">
      <${Button} onClick=${onCancel}>${t("ui.cancel")}<//>
      <${Submit} class="primary">${submit}<//>
    </div>
  </footer>`;

/** A button that several cards have, so a screen reader is also told whose it is. */
export const CardButton = ({ of: name, action, class: kind = "small ghost", ...props }) =>
  html`<${Button} class=${kind} aria-label=${t("ui_lobby.of", { name, action })} ...${props}>${action}<//>`;

/** Opens when one of its fields stops the form, which could otherwise not show why. */
export function Folded({ title, children, ...props }) {
  const unfold = ({ currentTarget }) => currentTarget.toggleAttribute("open", true);
  return html`<details onInvalidCapture=${unfold} ...${props}><summary>${title}</summary>${children}</details>`;
}

/** A round token with a name's initials, always of the same colour. */
function Crest({ name, among }) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);
  const letters = initials(name, among);
  const look = { class: classes("crest", [...letters].length > 1 && "pair"), style: { "--crest": hue } };
  return html`<span aria-hidden="true" ...${look}><span>${letters}</span></span>`;
}

/** A row of names under their crests. Each of `members` has a `name`, and may have a `level`. */
export function Faces({ members }) {
  const names = members.map(({ name }) => name);
  const face = ({ name, level }) => html`
    <li>
      <${Crest} name=${name} among=${names} />${name}
      ${level && html`<small class="quiet">${t("ui_lobby.level", { level })}</small>`}
    </li>`;
  return html`<${List} class="faces" items=${members} keyOf=${({ name }) => name}>${face}<//>`;
}

export function MemberCard({
  member: { name, level, classes: jobs = [], figures = {}, lists = [] },
  among,
  class: kind,
  children,
}) {
  const figure = ([label, value]) => html`<span data-figure=${label}>${label} <strong>${value}</strong></span>`;
  const list = ([title, names]) => html`<${Folded} class="names" title=${title}><p>${listed(names)}</p><//>`;
  return html`
    <li class=${classes("member", kind)}>
      <${Crest} name=${name} among=${among} />
      <h3>${name}</h3>
      <small class="quiet">${t("ui_lobby.level", { level })} ${[...new Set(jobs)].join(" / ")}</small>
      <div class="row figures">${Object.entries(figures).map(figure)}</div>
      ${lists.map(list)}
      ${children}
    </li>`;
}
