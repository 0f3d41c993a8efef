// The page's language, and its wording from the server's catalogue.

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("ja") ? "ja" : "en");
const catalogue = await (await fetch(`../words?lang=${language}`)).json();
document.documentElement.lang = language;

export const hasWords = (key) => key in catalogue;

/** `t("ui.close")`, `t("ui_lobby.level", {level: 3})`. `{n:,}` writes thousands. */
export function t(key, values = {}) {
  if (!hasWords(key)) throw new Error(`No wording for ${key}`);
  return catalogue[key].replace(/\{(\w+)(:,)?\}/g, (_, name, commas) =>
    commas ? values[name].toLocaleString("en") : values[name],
  );
}

export const listed = (items) => items.join(language === "ja" ? "、" : ", ");

export const dateAndTime = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
