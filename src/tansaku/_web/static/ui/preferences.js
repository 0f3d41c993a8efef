// The buttons that every page has: the manual, the language and the theme.
import { language, t } from "../words.js";
import { Button } from "./button.js";
import { html } from "./html.js";
import { ManualButton } from "./links.js";

const root = document.documentElement;
const otherLanguage = language === "ja" ? "en" : "ja";
root.dataset.theme = localStorage.getItem("theme") ?? "";

function switchLanguage() {
  localStorage.setItem("language", otherLanguage);
  location.reload();
}

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

export const Preferences = () => html`
  <${ManualButton} />
  <${Button} class="small" lang=${otherLanguage} onClick=${switchLanguage}>${t("ui.other_language")}<//>
  <${Button} class="small" onClick=${switchTheme}>${t("ui.theme")}<//>`;
