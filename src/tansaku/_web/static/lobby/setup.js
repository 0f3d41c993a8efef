// The screen that sets up a new table.
import { postOnce } from "../delivery.js";
import { forgetDrafts } from "../ui/drafts.js";
import { Choices, TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { ownValuesOf, plainHooks, useOwnValues } from "./options.js";
import { Banner, Launch, Step, wordsFor } from "./parts.js";
import { chosenParty, PartyStep } from "./party_step.js";
import { chosenRules, RulesStep, seatChanges } from "./rules.js";
import { goToSeat, lobby } from "./saved.js";

const say = (key) => t(`ui_lobby_setup.${key}`);
const UPLOAD_PATIENCE_MS = 120_000;
const UNTOUCHED = { seat: "leader", name: "", preset: null, switches: {} };

async function makeTable(game, values) {
  const party = await chosenParty(game);
  if (!party) return false;
  const { chosenOptions = plainHooks.chosenOptions } = game.hooks;
  const body = {
    game: game.id,
    seat: values.seat,
    name: values.name.trim() || null,
    ...(await chosenOptions(ownValuesOf(game.id), lobby, game)),
    ...party,
    ...chosenRules(game, values, game.form_settings),
  };
  const seat = await postOnce("lobby/tables", body, UPLOAD_PATIENCE_MS);
  // Forgotten any sooner, the form would be seen to empty itself while the table loads.
  addEventListener("pagehide", () => forgetDrafts(`game/${game.id}/`), { once: true });
  await goToSeat(seat);
}

function SeatStep({ game, values, change }) {
  const seats = ["leader", "gm"].map((kind) => [kind, say(kind), wordsFor(game, `${kind}_how`)]);
  const choose = (seat) => change(seatChanges(values, seat));
  return html`
    <${Step} title=${say("who")}>
      <${Choices} name="seat" label=${say("who")} options=${seats} value=${values.seat} onChange=${choose} />
    <//>`;
}

function StageStep({ game }) {
  const [values, change] = useOwnValues(game.id);
  const { SetupFields = plainHooks.SetupFields } = game.hooks;
  return html`
    <${Step} title=${say("stage")}>
      <div class="row fields names">
        <${TextField} name="name" label=${say("name")} maxlength="60" placeholder=${say("name_hint")} />
        <${SetupFields} ...${{ lobby, game, values, change }} />
      </div>
    <//>`;
}

export function Setup({ game }) {
  const testLink = game.simulates && html`<a href="#test/${game.id}">${t("ui_lobby_test.this_party")}</a>`;
  const steps = (values, change) => html`
    <${SeatStep} ...${{ game, values, change }} />
    ${game.reads_files && html`<${PartyStep} game=${game}>${testLink}<//>`}
    <${StageStep} game=${game} />
    <${RulesStep} switches=${game.switches} starting=${game.form_settings} how=${say("switches_how")} ...${{ game, values, change }} />
    <${Launch}>${wordsFor(game, "start")}<//>`;
  const form = { draft: `game/${game.id}/setup`, initial: UNTOUCHED, onSubmit: (values) => makeTable(game, values) };
  return html`
    <${Banner} game=${game} title=${game.title} pitch=${wordsFor(game, "pitch")} />
    <${Form} class="page stack setup" enterSubmits=${false} placesProblem ...${form}>${steps}<//>`;
}
