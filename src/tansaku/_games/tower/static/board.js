// The tower's board, and what else it gives the table's page.
import { Prompt as PlainPrompt } from "../table/prompt.js";
import { html, useLayoutEffect } from "../ui/html.js";
import { t } from "../words.js";
import { Arrival, noteArrival } from "./arrival.js";
import { Cards } from "./cards.js";
import { Combat } from "./combat.js";
import { Lineup } from "./gm.js";
import { noteNarration, Tips } from "./narration.js";
import { PacksButton } from "./packs.js";
import { Payment } from "./payment.js";
import { Intrusion, Scene } from "./place.js";
import { OthersReaction, Reaction } from "./reactions.js";
import { SkillsButton } from "./skills.js";
import { noteRemarks, Town } from "./town.js";

export { Dock } from "./dock.js";
export { ExportControl, GmTools } from "./gm.js";

const TOWN_HUE = 265;
const FOE_HUE = 22;
const PARTY_AS_ONE = ["fate", "reroll", "foe", "encounter", "direction", "spring", "story", "reaction", "faces"];

function hueOf({ state, board, prompt }) {
  if (state.combat?.kind === "foe" || prompt?.id === "foe") return FOE_HUE;
  return board.town ? TOWN_HUE : board.stratum.hue;
}

export function Board({ frame }) {
  const { state, board } = frame;
  const hue = hueOf(frame);
  useLayoutEffect(() => document.documentElement.style.setProperty("--hue", hue), [hue]);
  const party = html`<section aria-label=${t("ui_tower.party")}><${Cards} ids=${frame.characters} frame=${frame} /></section>`;
  return html`
    <${Scene} frame=${frame} />
    <div class="vitals">
      ${!board.town && html`<${Intrusion} frame=${frame} />`}
      <${PacksButton} frame=${frame} />
    </div>
    <${Lineup} enemies=${board.gm?.lineup ?? []} />
    ${board.town && !state.combat && html`<${Town} frame=${frame} />`}
    ${state.combat ? html`<${Combat} frame=${frame} />` : party}
    <${Arrival} />`;
}

export const Prompt = ({ frame }) => html`<${Tips} /><${Asking} frame=${frame} />`;

function Asking({ frame }) {
  if (frame.prompt.id === "pay") return html`<${Payment} frame=${frame} />`;
  if (frame.board.kit) return html`<${Reaction} frame=${frame} />`;
  if (frame.prompt.id === "reaction") return html`<${OthersReaction} frame=${frame} />`;
  const beside = frame.board.heroes.some(({ has_own }) => has_own) && html`<${SkillsButton} frame=${frame} />`;
  return html`<${PlainPrompt} frame=${frame} hasActor=${!PARTY_AS_ONE.includes(frame.prompt.id)} beside=${beside} />`;
}

export function onNews(entries) {
  noteArrival(entries);
  noteRemarks(entries);
  noteNarration(entries);
}
