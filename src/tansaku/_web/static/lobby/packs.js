// The packs and enemy lists to lay over a game's content. The server checks them together after each change.
import { api, Refused } from "../api.js";
import { Button } from "../ui/button.js";
import { readDraft, useDraft } from "../ui/drafts.js";
import { useFetched } from "../ui/fetching.js";
import { asUpload, download, FileButton, requireWithin } from "../ui/files.js";
import { Problem } from "../ui/form.js";
import { html, useRef } from "../ui/html.js";
import { keepFile, keptFile } from "../ui/kept_files.js";
import { List } from "../ui/list.js";
import { Findings, MOST_MEGABYTES, MOST_PACKS, PACK_FILES } from "../ui/pack_findings.js";
import { t } from "../words.js";
import { CardButton, wordsFor } from "./parts.js";

const say = (key, values) => t(`ui_lobby_packs.${key}`, values);
const NO_PACKS = [];
const NOTHING_FOUND = { packs: [], changes: [], warnings: [], mistakes: [] };

const draftKey = (game) => `game/${game.id}/packs`;
const checks = new WeakMap(); // by list of tickets

export const usePackTickets = (game) => useDraft(draftKey(game), NO_PACKS);

async function check(game, tickets) {
  const packs = await Promise.all(tickets.map(async (one) => asUpload(await keptFile(one), one.name, MOST_MEGABYTES)));
  return { packs, ...(await api("lobby/packs", { body: { game: game.id, packs } })) };
}

/** Gives the packs as uploads, with what the server found in them. It asks once for each list. */
async function checked(game) {
  const tickets = readDraft(draftKey(game)) ?? NO_PACKS;
  if (tickets.length === 0) return NOTHING_FOUND;
  if (!checks.has(tickets)) {
    checks.set(tickets, check(game, tickets));
    checks.get(tickets).catch(() => checks.delete(tickets));
  }
  return checks.get(tickets);
}

/** Gives the packs to send, and refuses if they have mistakes. */
export async function chosenPacks(game) {
  const { packs, mistakes } = await checked(game);
  if (mistakes.length > 0) throw new Refused(say("mend_first"));
  return packs;
}

export function Packs({ game }) {
  const element = useRef();
  const [tickets, setTickets] = usePackTickets(game);
  const { value: found = NOTHING_FOUND, problem } = useFetched(() => checked(game), [tickets]);

  /** A file of a name that is already here takes that one's place. */
  async function add(...files) {
    const names = new Set([...tickets, ...files].map(({ name }) => name));
    if (names.size > MOST_PACKS) throw new Refused(say("too_many", { most: MOST_PACKS }));
    for (const file of files) requireWithin(MOST_MEGABYTES, file);
    const added = await Promise.all(files.map(keepFile));
    setTickets((before) => [...new Map([...before, ...added].map((one) => [one.name, one])).values()]);
  }

  function remove(name) {
    setTickets((before) => before.filter((one) => one.name !== name));
    element.current.querySelector("button").focus();
  }

  const saveStarter = async () => download(`${game.id}-pack.toml`, (await api(`lobby/packs/${game.id}`)).text);
  const chip = ({ name }) =>
    html`<li><span>${name}</span><${CardButton} of=${name} action=${say("remove")} onClick=${() => remove(name)} /></li>`;
  return html`
    <div class="stack packs" role="group" aria-label=${say("title")} ref=${element}>
      <h3>${say("title")}</h3>
      <p class="quiet">${wordsFor(game, "packs_how")}</p>
      <div class="row">
        <${FileButton} accept=${PACK_FILES} multiple onFiles=${add}>${say("add")}<//>
        <${Button} class="ghost" onClick=${saveStarter}>${say("starter")}<//>
      </div>
      <${List} class="pack-files" items=${tickets} keyOf=${({ name }) => name}>${chip}<//>
      <${Findings} found=${found} />
      <${Problem}>${problem}<//>
    </div>`;
}
