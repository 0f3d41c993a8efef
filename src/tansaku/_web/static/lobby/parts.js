// Small pieces that the lobby's screens share.
import { api } from "../api.js";
import { h } from "../dom.js";
import { fileOf } from "../games.js";
import { toast } from "../overlays.js";
import { hasWords, t } from "../words.js";

export const art = (game) => h("img", { class: "art", src: fileOf(game.id, "lobby.svg") ?? "../static/lobby/neutral.svg", alt: "" });

/** A game's own `ui_lobby_ID.KEY`, or else the common `ui_lobby_game.KEY`, or else null. */
export function wordsFor(game, key) {
  const found = [`ui_lobby_${game.id}.${key}`, `ui_lobby_game.${key}`].find(hasWords);
  return found ? t(found) : null;
}

export const presetName = (game, preset) => wordsFor(game, `preset_${preset}`) ?? preset;

/** A round token with a name's first letter, always of the same colour. */
export function crest(name) {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);
  return h("span", { class: "crest", vars: { crest: hue }, "aria-hidden": true }, letters[0] ?? "?");
}

export function banner(game, title, pitch) {
  const words = [h("a", { href: "#" }, t("ui_lobby.back")), h("h1", { tabindex: -1 }, title), h("p", { class: "pitch" }, pitch)];
  return h("section", { class: "hero banner" }, art(game), h("div", { class: "page" }, words));
}

export const shelf = (title, kind, cards) =>
  cards.length > 0 && h("section", { class: "page shelf", "aria-label": title }, h("h2", null, title), h("div", { class: kind }, cards));

export const step = (title, ...content) => h("section", { class: "card stack step" }, h("h2", null, title), content);

export const problemLine = () => h("p", { class: "problem", role: "alert" });

/** A handler that ignores a second press while it runs. A refusal goes to `line`, or else to a toast. */
export function attempt(action, line) {
  let running = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (running) return;
    running = true;
    const control = event?.submitter ?? event?.currentTarget;
    control?.setAttribute("aria-busy", "true");
    line?.replaceChildren();
    try {
      await action(event);
    } catch (error) {
      if (!line) return toast(error.message, true);
      line.textContent = error.message;
      line.scrollIntoView({ block: "nearest" });
    } finally {
      running = false;
      control?.removeAttribute("aria-busy");
    }
  };
}

export async function sitDown(path, body) {
  location.assign(`../${(await api(path, { body })).path}`);
}

/** Radio buttons as cards. Each of `offered` is [value, title, explanation]. */
export function choices(label, name, offered, chosen, choose) {
  const card = ([value, title, how]) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name, value, checked: value === chosen, "data-key": `${name}.${value}`, onchange: () => choose(value) }),
      h("span", null, h("strong", null, title), h("small", null, how)),
    );
  return h("div", { class: "choices", role: "radiogroup", "aria-label": label }, offered.map(card));
}
