// The town: its three doors, and the keeper behind each.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { AfterPlay } from "./after_play.js";
import { Shop, Tavern, Temple } from "./counters.js";
import { StoryRequest } from "./requests.js";

const PLACES = {
  shop: { sign: "🐰", Counter: Shop, hasNews: ({ town }) => town.loot > 0 },
  tavern: {
    sign: "🦆",
    Counter: Tavern,
    hasNews: ({ town, errands }) => errands.length === 0 && town.board.length > 0,
  },
  temple: {
    sign: "🏛️",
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

function Visit({ id }) {
  const { sign, Counter } = PLACES[id];
  const place = table.frame.board.town.places[id];
  return html`
    <div class="keeper">
      <span class="sign" aria-hidden="true">${sign}</span>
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
      <span class="sign" aria-hidden="true">${PLACES[id].sign}</span>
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
