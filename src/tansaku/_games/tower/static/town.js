// The town: its three doors, and the keeper behind each.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { AfterPlay } from "./after_play.js";
import { Shop, Tavern, Temple } from "./counters.js";
import { StoryRequest } from "./requests.js";

// A sign is an SVG path: a rabbit, a duck and a portico. An emoji would need a font that not every machine has.
const PLACES = {
  shop: {
    sign: "M9 11C6 2 11 1 11 10h2c0-9 5-8 2 1a6 5.3 0 1 1-6 0zM9.7 15v.5M14.3 15v.5M11.3 17.7h1.4",
    Counter: Shop,
    hasNews: ({ town }) => town.loot > 0,
  },
  tavern: {
    sign: "M5.5 6.5a3.5 3.5 0 1 1 6 3.5l-.5 2c4 1 7 .5 10.5-1.5 0 6-3 9.5-9 9.5S4 15 7 10.5L2 9zM9 7v.3M11 15c2 2 4.5 1.5 6-.3",
    Counter: Tavern,
    hasNews: ({ town, errands }) => errands.length === 0 && town.board.length > 0,
  },
  temple: {
    sign: "M3 9l9-5.5L21 9zM6 12v5.5M10 12v5.5M14 12v5.5M18 12v5.5M3 20.5h18",
    Counter: Temple,
    hasNews: ({ heroes }) => heroes.some((hero) => hero.can_level_up || hero.lessons_due > 0),
  },
};

let remarks = [];

export function noteRemarks(entries) {
  const said = entries.filter(({ kind }) => kind === "town.says");
  if (said.length > 0) remarks = said;
}

function lastWords({ keeper, greeting }) {
  const remark = remarks.findLast(({ text }) => text.startsWith(keeper));
  return remark?.text.slice(keeper.length).replace(/^(「|: ")|[」"]$/g, "") ?? greeting;
}

function Sign({ id }) {
  return html`<svg class="sign" viewBox="-7 -7 38 38" aria-hidden="true"><path d=${PLACES[id].sign} /></svg>`;
}

function Visit({ id }) {
  const { Counter } = PLACES[id];
  const place = table.frame.board.town.places[id];
  return html`
    <div class="keeper">
      <${Sign} id=${id} />
      <p><small class="quiet">${place.keeper}</small>${lastWords(place)}</p>
    </div>
    <${Counter} frame=${table.frame} />`;
}

function Door({ id, board }) {
  const { place } = board.town.places[id];
  const hasNews = PLACES[id].hasNews(board);
  function enter() {
    remarks = [];
    openDialog(place, () => html`<${Visit} id=${id} />`, { lastsWhile: () => Boolean(table.frame.board.town) });
  }
  return html`
    <${Button} class="door card" data-door=${id} onClick=${enter}>
      <${Sign} id=${id} />
      <b>${place}</b>
      <small class=${hasNews ? "tone-good" : "quiet"}>${t(`ui_tower.${id}_${hasNews ? "news" : "does"}`)}</small>
    <//>`;
}

export function Town({ frame: { board } }) {
  const open = Object.keys(PLACES).filter((id) => id in board.town.places);
  return html`
    <div class="doors">${open.map((id) => html`<${Door} key=${id} id=${id} board=${board} />`)}</div>
    <${StoryRequest} request=${board.story} />
    ${board.after_play && html`<${AfterPlay} sheet=${board.after_play} />`}`;
}
