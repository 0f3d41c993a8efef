// Characters' faces: a portrait where there is one, and else the name's first letters.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { FileButton, requireWithin } from "../ui/files.js";
import { classes, html } from "../ui/html.js";
import { initials } from "../ui/initials.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";
import { table } from "./session.js";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/gif";
const MOST_MEGABYTES = 20;
let portraits = new Map();
let version = "";

table.onUpdate(async ({ frame }) => {
  if (frame.portraits === version) return;
  const wanted = frame.portraits;
  version = wanted;
  const fetched = await api("table/portraits").catch(() => null);
  if (version !== wanted) return;
  if (fetched) portraits = new Map(Object.entries(fetched));
  else version = null; // the next update tries again
  redraw();
});

/** Gives a character's portrait as a square picture's data URL, or undefined. */
export const portraitOf = (name) => portraits.get(name);

/** `letters` stand in for a portrait, in place of the name's initials. */
export function Face({ name, letters = initials(name, table.frame.characters), class: kind, ...props }) {
  const portrait = portraitOf(name);
  const hue = 25 + Math.max(table.frame.characters.indexOf(name), 0) * 95;
  const look = { class: classes("face", [...letters].length > 1 && "long", kind), style: { "--own-hue": hue } };
  return html`<span aria-hidden="true" ...${look} ...${props}>${portrait ? html`<img src=${portrait} alt="" />` : letters}</span>`;
}

export async function setPortrait(name, picture) {
  requireWithin(MOST_MEGABYTES, picture);
  await api("table/portraits", { method: "PUT", body: picture, query: { name } });
}

export function PortraitButtons({ name }) {
  const upload = (file) => setPortrait(name, file);
  const takeAway = () => api("table/portraits", { method: "DELETE", query: { name } });
  const remove = html`<${Button} class="small ghost" onClick=${takeAway}>${t("ui.remove_portrait")}<//>`;
  return html`
    <${FileButton} class="small" accept=${PICTURE_TYPES} onFiles=${upload}>${t("ui.choose_portrait")}<//>
    ${portraitOf(name) && remove}`;
}
