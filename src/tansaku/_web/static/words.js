// The page's language and theme, and its wording from the server's catalogue.
import { h } from "./dom.js";

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("ja") ? "ja" : "en");
const catalogue = await (await fetch(`../words?lang=${language}`)).json();
const root = document.documentElement;
root.lang = language;
root.dataset.theme = localStorage.getItem("theme") ?? "";

export const hasWords = (key) => key in catalogue;

/** `t("ui.close")`, `t("ui_lobby.level", {level: 3})`. `{n:,}` writes thousands. */
export function t(key, values = {}) {
  if (!hasWords(key)) throw new Error(`No wording for ${key}`);
  return catalogue[key].replace(/\{(\w+)(:,)?\}/g, (_, name, commas) =>
    commas ? values[name].toLocaleString("en") : values[name],
  );
}

export const listed = (items) => items.join(language === "ja" ? "、" : ", ");

export function preferenceButtons() {
  const switchLanguage = () => {
    localStorage.setItem("language", language === "ja" ? "en" : "ja");
    location.reload();
  };
  const switchTheme = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (root.dataset.theme = dark ? "light" : "dark"));
  };
  return [
    h("button", { class: "small", onclick: switchLanguage, lang: language === "ja" ? "en" : "ja" }, t("ui.other_language")),
    h("button", { class: "small", onclick: switchTheme }, t("ui.theme")),
  ];
}
