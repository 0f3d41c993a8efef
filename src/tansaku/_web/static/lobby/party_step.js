// The party of a table that is yet to be made, which the setup screen and the test screen share.
import { api, Refused } from "../api.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { ownValuesOf, useOwnValues } from "./options.js";
import { chosenPacks, usePackTickets } from "./packs.js";
import { Step } from "./parts.js";
import { mayGoOn, PartyEditor } from "./party.js";
import { PartyDraft } from "./party_draft.js";
import { lobby } from "./saved.js";

const parties = new Map();

function partyOf(game) {
  async function read(sheet) {
    const packs = await chosenPacks(game).catch(() => []); // their mistakes are shown beside them
    return api("lobby/party", { body: { game: game.id, sheet, packs } });
  }
  if (!parties.has(game.id)) parties.set(game.id, new PartyDraft(`game/${game.id}/party`, read));
  return parties.get(game.id);
}

const savedParty = (game, testing) => game.hooks.savedParty?.(ownValuesOf(game.id), lobby, testing);

/** Gives a request's fields for the party and its packs, or null if the user would rather go back to a form. */
export async function chosenParty(game, { testing = false } = {}) {
  if (!game.reads_files) return {};
  const party = partyOf(game);
  const sheet = await party.sheet(); // first, since it waits until the party has been read
  if (!(await mayGoOn(party))) return null;
  const saved = savedParty(game, testing);
  const isEmpty = sheet ? sheet.characters?.length === 0 : Boolean(saved);
  if (isEmpty && !saved?.size) throw new Refused(t("ui_lobby_party.empty"));
  return { sheet: isEmpty ? null : sheet, packs: await chosenPacks(game), ...saved?.options };
}

export function PartyStep({ game, testing = false, children }) {
  const party = partyOf(game);
  const [values, change] = useOwnValues(game.id);
  const [packs] = usePackTickets(game);
  const { SavedParty } = game.hooks;
  const sheets = party.isUntouched ? [] : party.characters.map(({ member }) => member);
  const start = savedParty(game, testing) ? "nobody" : "sample";
  return html`
    <${Step} title=${t("ui_lobby_setup.party")} topic="characters">
      ${SavedParty && html`<${SavedParty} ...${{ lobby, values, change, testing, sheets }} />`}
      <${PartyEditor} game=${game} party=${party} start=${start} readWith=${[packs]} />
      ${children}
    <//>`;
}
