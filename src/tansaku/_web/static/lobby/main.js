// The lobby: its home screen, at `#new/GAME` the setting up of a table, and at `#test/GAME` simulations.
//
// A game's `lobby.js` may export any of these hooks. `values` is the draft of its own options, which starts as `{}`
// and takes up the query of a link such as `#new/GAME?name=value`; `change` merges into it.
//   SetupFields({lobby, game, values, change})  its options on the setup screen, in place of the plain ones
//   chosenOptions(values, lobby, game)          what those give to a new table, or a promise of that
//   savedParty(values, lobby, testing)          `{options, size}` if it has characters to send instead of the sample
//   SavedParty({lobby, values, change, testing, sheets})  those characters, above the ones from sheets
//   Shelves({lobby})                            more sections for the home screen
//   TableStatus({table})                        what a saved table's card says after the game's title
//   DeletionNote({table})                       more for the dialog that deletes it
//   mayReload(table)                            whether that card offers to reload the sheets
//   foldedSections                              the sections of a character's form that start closed
import { rememberLobby } from "../host.js";
import { Button } from "../ui/button.js";
import { closeDialogs } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { html, useLayoutEffect, useRef } from "../ui/html.js";
import { showPage } from "../ui/page.js";
import { Preferences } from "../ui/preferences.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";
import { Home } from "./home.js";
import { changeOwnValues } from "./options.js";
import { focusTitle } from "./parts.js";
import { lobby } from "./saved.js";
import { Setup } from "./setup.js";
import { Simulation } from "./simulate.js";

let place = readAddress();

/** A query joins the game's draft and leaves the address, or a reload would put it over what was typed since. */
function readAddress() {
  const [, screen, id, query] = location.hash.match(/^#(new|test)\/([^?]+)(?:\?(.*))?$/) ?? [];
  const gameId = id && new URLSearchParams(`id=${id}`).get("id");
  if (query) {
    changeOwnValues(gameId, Object.fromEntries(new URLSearchParams(query)));
    history.replaceState(null, "", `#${screen}/${id}`);
  }
  return { screen, gameId };
}

function Screen() {
  const game = lobby.games.find(({ id }) => id === place.gameId);
  const first = useRef(place);
  useLayoutEffect(() => {
    document.body.dataset.game = game?.id ?? "";
    if (place === first.current) return;
    scrollTo(0, 0);
    focusTitle();
  }, [place]);
  if (!game) return html`<${Home} />`;
  return html`<${place.screen === "test" && game.simulates ? Simulation : Setup} key=${game.id} game=${game} />`;
}

function Lobby() {
  const { value: loaded, problem, reload } = useFetched(() => lobby.load().then(() => true));
  const failure = html`
    <div class="closed">
      <p role="alert">${problem}</p>
      <${Button} onClick=${reload}>${t("ui_lobby.retry")}<//>
    </div>`;
  return html`
    <header class="top">
      <a class="brand" href="#"><img src="../static/icon.svg" alt="" />Tansaku</a>
      <div class="row"><${Preferences} /></div>
    </header>
    <main>${loaded ? html`<${Screen} />` : problem && failure}</main>`;
}

addEventListener("hashchange", () => {
  place = readAddress();
  closeDialogs();
  redraw();
});
// The back button may bring the page back as it was before a table was made.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Tables are played in other tabs too.
document.addEventListener("visibilitychange", () => document.hidden || lobby.refresh());

rememberLobby();
showPage(Lobby);
