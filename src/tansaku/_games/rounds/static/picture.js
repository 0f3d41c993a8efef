// The picture under an imported map. The server sends only what this seat has seen of it.
import { api } from "../api.js";
import { svg } from "../dom.js";
import { table } from "../table/session.js";

const RETRY_MS = 3000;
const image = svg("image", { class: "art", preserveAspectRatio: "none" });
let wanted, shownTo;
let fetching = false;

/** One request at a time: a walk that uncovers more meanwhile is caught up with afterwards. */
async function refresh() {
  if (fetching) return;
  fetching = true;
  const [asked, viewer] = [wanted, shownTo];
  try {
    const { picture } = await api("table/picture", { query: viewer ? { view_as: viewer } : {} });
    if (picture && viewer === shownTo) image.setAttribute("href", picture);
    fetching = false;
    if (asked !== wanted) refresh();
    else table.redraw();
  } catch (error) {
    fetching = false;
    if (error.status !== 401) setTimeout(refresh, RETRY_MS);
  }
}

/** Null until there is something to show. */
export function drawPicture({ picture, rows }) {
  if (!picture) return null;
  if (table.viewingAs !== shownTo) image.removeAttribute("href"); // the GM may be showing this screen to a player
  shownTo = table.viewingAs;
  if (wanted !== (wanted = `${shownTo}/${picture}`)) refresh();
  image.setAttribute("width", rows[0].length);
  image.setAttribute("height", rows.length);
  return image.hasAttribute("href") ? image : null;
}
