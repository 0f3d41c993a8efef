// What to do now: the turn's budget, one big button, and every other legal action.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { Chance } from "../../ui/figures.js";
import { classes, html, useRef } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { openHiddenTurns } from "../gm/hidden_turns.js";
import { creatureOf, isGm, play, say, turnKey, view } from "../view.js";
import { Budget } from "./budget.js";
import { openDeclarations } from "./declarations.js";
import { flee } from "./flight.js";
import { chosenOffers, generalOffers, obviousAmong } from "./offers.js";
import { Deselect, Neighbours, SelectionButtons } from "./selection.js";
import { openTargets } from "./targets.js";

/** One button for offers that differ only in their target. */
function Group({ offers }) {
  const [first] = offers;
  const { name, kind, target, power, hostile, detail } = first;
  const asks = offers.length > 1 ? openTargets : kind === "flee" ? flee : null;
  const look = classes("r-action", hostile && "hostile", power && !hostile && "helpful");
  return html`
    <${Button} class=${look} title=${detail} onClick=${() => (asks ?? play)(first)}>
      ${asks ? `${name}…` : name}
      ${!asks && target && target.id !== view.selected && html`<${Badge} of=${target} named />`}
      ${!asks && html`<${Chance} of=${first.chance} />`}
      ${power?.bonus && html`<small>${say("bonus_short")}</small>`}
      ${power?.uses && html`<small>${power.uses.join("/")}</small>`}
    <//>`;
}

function NextStep({ offer, note }) {
  const { name, target, power, chance, detail } = offer;
  return html`
    <${Button} class="primary next-step" about=${table.frame.stamp} onClick=${() => play(offer)}>
      ${target ? say("aimed", { action: name, target: target.name }) : name}
      ${(power || chance !== undefined) && html`<small>${power && detail}<${Chance} of=${chance} /></small>`}
      ${note && html`<small>${note}</small>`}
    <//>`;
}

function Waiting({ board: { turn, in_round: inRound } }) {
  const text = turn ? say("waiting_for", creatureOf(turn.who)) : say(inRound ? "waiting" : "waiting_round");
  return html`<p class="quiet waiting" role="status">${text}</p>`;
}

const PauseWarning = () => html`
  <p class="r-secret">${say("pause_betrays")}<${Button} class="small" onClick=${openHiddenTurns}>${say("avoid_pause")}<//></p>`;

/** Divides the offers into the big button, the end of the turn, and groups of the rest with the hostile first. */
function arranged(frame) {
  const [general, chosen] = [generalOffers(frame), chosenOffers(frame)];
  const next = chosen.find(({ kind }) => kind !== "move_away") ?? obviousAmong(general, frame);
  const end = general.find((offer) => offer.kind === "end" && offer !== next);
  const rest = chosen.length > 0 ? chosen : general.filter((offer) => offer !== end);
  // A power's other targets stay together, even when the big button has taken one of them.
  const groups = [...Map.groupBy(rest, ({ group }) => group).values()]
    .filter((group) => group.length > 1 || group[0] !== next)
    .sort(([one], [other]) => Boolean(other.hostile) - Boolean(one.hostile));
  const endsRest = next?.kind === "round" && general.some(({ kind }) => kind === "spend");
  return { next, end, groups, isNarrowed: chosen.length > 0, note: endsRest && say("hit_dice_first") };
}

export function Dock({ frame }) {
  const { board, seat } = frame;
  const { next, end, groups, isNarrowed, note } = arranged(frame);
  const [dock, selected, turn] = [useRef(), creatureOf(view.selected), turnKey(frame)];
  const buttons = groups.map((offers) => html`<${Group} key=${offers[0].group} offers=${offers} />`);
  const declares = !isNarrowed && (seat.leads || seat.character);
  // A dock that shrank on the first tap would shift the map under the second.
  const held = ((selected || view.square) && dock.current?.offsetHeight) || 0;
  // The keys give each step new buttons, so that an Enter meant for the last one cannot take it.
  const main = html`
    <div class="r-main" key=${turn}>
      <${NextStep} key=${next?.line} offer=${next} note=${note} />
      ${end && html`<${Button} key="end-turn" class="r-end" onClick=${() => play(end)}>${end.name}<//>`}
    </div>`;
  return html`
    <div class="r-dock" ref=${dock} style=${{ "--held": `${held}px` }}>
      ${board.turn && html`<${Budget} turn=${board.turn} />`}
      ${isGm() && creatureOf(board.turn?.who)?.secret && html`<${PauseWarning} />`}
      ${next ? main : html`<${Waiting} board=${board} />`}
      <div class="r-actions" key="${turn}/${view.selected}/${isNarrowed}" role="group" aria-label=${selected?.name ?? say("actions")}>
        ${selected && html`<${Neighbours} of=${selected} board=${board} />`}
        ${isNarrowed && !selected && html`<${Deselect} />`}
        ${isNarrowed && buttons}
        ${selected && html`<${SelectionButtons} of=${selected} board=${board} />`}
        ${!isNarrowed && buttons}
        ${declares && html`<${Button} class="r-action" onClick=${openDeclarations}>${say("declare")}…<//>`}
      </div>
    </div>`;
}
