// The optional files in a game's own folder: for each page a stylesheet and a script of hooks, and the lobby's art.

const files = new Map(Object.entries(await (await fetch("../game-files")).json()));

/** The address of one of a game's files, or null if it has none. */
export const fileOf = (game, name) =>
  files.get(game)?.includes(name) ? new URL(`${game}/${name}`, import.meta.url).href : null;

function addStyles(href) {
  return new Promise((done) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/** Loads a game's `PAGE.css` and `PAGE.js`, where `page` is "lobby" or "board". Gives the script's exports, or null. */
export async function loadHooks(game, page) {
  const [script, styles] = [fileOf(game, `${page}.js`), fileOf(game, `${page}.css`)];
  const [hooks] = await Promise.all([script && import(script), styles && addStyles(styles)]);
  return hooks;
}
