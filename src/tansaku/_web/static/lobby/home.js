// The first screen: play at once, pick a game, or go on with a saved table.
import { postOnce } from "../delivery.js";
import { ReachChoice } from "../inviting/reach.js";
import { Button } from "../ui/button.js";
import { html } from "../ui/html.js";
import { HelpLink } from "../ui/links.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";
import { BackupCard } from "./backups.js";
import { DiscordCard } from "./discord.js";
import { Art, Shelf, wordsFor } from "./parts.js";
import { goToSeat, lobby } from "./saved.js";
import { openTable, TableCard } from "./tables.js";
import { TransferCard } from "./transfers.js";

const idOf = ({ id }) => id;

function Hero({ game, latest }) {
  const playNow = async () => goToSeat(await postOnce("lobby/tables", { game: game.id, preset: game.play_now_preset }));
  const goOn = () => openTable(latest);
  return html`
    <section class="hero">
      <${Art} game=${game} />
      <div class="page">
        <h1 tabindex="-1">${wordsFor(game, "home_tagline")}</h1>
        <p class="pitch">${wordsFor(game, "home_pitch")}</p>
        <div class="row">
          <${Button} class="primary huge" aria-describedby="play-now-how" onClick=${playNow}>${t("ui_lobby.play_now")}<//>
          ${latest && html`<${Button} class="continue" onClick=${goOn}>${t("ui_lobby.continue", latest)}<//>`}
        </div>
        <p id="play-now-how">${wordsFor(game, "home_play_now")}</p>
      </div>
    </section>`;
}

function GameCard({ game }) {
  const { id, title } = game;
  const system = wordsFor(game, "system");
  const testing = game.reads_files ? t("ui_lobby_test.link") : t("ui_lobby_test.link_no_party");
  const testLabel = t("ui_lobby.of", { name: title, action: testing });
  return html`
    <li class="card game" data-game=${id}>
      <${Art} game=${game} />
      <div class="stack">
        <div class="row"><h3>${title}</h3>${system && html`<span class="chip">${system}</span>`}</div>
        <p class="quiet">${wordsFor(game, "pitch")}</p>
        <a class="button" href="#new/${id}" aria-label=${t("ui_lobby.set_up_game", { game: title })}>
          ${t("ui_lobby.set_up")}
        </a>
        ${game.simulates && html`<a class="test" href="#test/${id}" aria-label=${testLabel}>${testing}</a>`}
      </div>
    </li>`;
}

const FriendsCard = () => html`
  <div class="card stack">
    <${ReachChoice} name="reach" />
    <p class="quiet">${t("ui_sharing.links_where")} <${HelpLink} topic="hosting" /></p>
  </div>`;

export function Home() {
  const { games, tables } = lobby;
  const saved = html`
    <${Shelf} title=${t("ui_lobby_tables.title")}>
      <${List} class="cards" items=${tables} keyOf=${idOf}>${(table) => html`<${TableCard} table=${table} />`}<//>
    <//>`;
  return html`
    <${Hero} game=${games[0]} latest=${tables[0]} />
    <${Shelf} title=${t("ui_lobby.games")}>
      <${List} class="games" items=${games} keyOf=${idOf}>${(game) => html`<${GameCard} game=${game} />`}<//>
    <//>
    ${tables.length > 0 && saved}
    ${games.map(({ id, hooks: { Shelves } }) => Shelves && html`<${Shelves} key=${id} lobby=${lobby} />`)}
    <${Shelf} title=${t("ui_sharing.title")}><${FriendsCard} /><//>
    <${Shelf} title=${t("ui_lobby_discord.title")}><${DiscordCard} /><//>
    <${Shelf} title=${t("ui_lobby_backups.title")}><${BackupCard} /><//>
    <${Shelf} title=${t("ui_lobby_transfers.title")}><${TransferCard} /><//>`;
}
