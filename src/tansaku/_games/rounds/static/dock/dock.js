// What to do now: the turn's budget, one big button, and every other legal action.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { Chance } from "../../ui/figures.js";
import { classes, html, useRef } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { openHiddenTurns } from "../gm/hidden_turns.js";
import { AimingDock, isAiming } from "../map/aiming.js";
import { openCasting } from "../powers/casting.js";
import { openReady } from "../powers/ready.js";
import { creatureOf, isGm, play, say, turnKey, view } from "../view.js";
import { Budget } from "./budget.js";
import { openDeclarations } from "./declarations.js";
import { flee } from "./flight.js";
import { chosenOffers, generalOffers, obviousAmong } from "./offers.js";
import { Interruptions, PickerButton, PotionsButton, userOf } from "./power_buttons.js";
import { Deselect, Neighbours, SelectionButtons } from "./selection.js";
import { openTargets } from "./targets.js";

/** Opens the choices of a power that has more than a target to choose. */
const choose = ({ power }) => openCasting(table.frame.board.turn.who, power);

/** One button for offers that differ only in their target. */
function Group({ offers }) {
  const [first] = offers;
  const { name, kind, target, power, hostile, detail } = first;
  const asks = power?.asks ? choose : offers.length > 1 ? openTargets : kind === "flee" ? flee : null;
  const look = classes("r-action", hostile && "hostile", power && !hostile && "helpful");
  return html`
    <${Button} class=${look} title=${detail} onClick=${() => (asks ?? play)(first)}>
      ${asks ? `${name}…` : name}
      ${!asks && target && target.id !== view.selected && html`<${Badge} of=${target} named />`}
      ${!asks && html`<${Chance} of=${first.chance} rough=${first.rough} />`}
      ${power?.level > 0 && html`<small>${say("level_short", power)}</small>`}
      ${power?.bonus && html`<small>${say("bonus_short")}</small>`}
      ${power?.uses && html`<small>${power.uses.join("/")}</small>`}
    <//>`;
}

function NextStep({ offer, note }) {
  const { name, target, power, chance, detail } = offer;
  const asks = power?.asks && offer.id !== table.frame.actions[0].id;
  return html`
    <${Button} class="primary next-step" about=${table.frame.stamp} onClick=${() => (asks ? choose : play)(offer)}>
      ${target ? say("aimed", { action: name, target: target.name }) : name}${asks && "…"}
      ${(power || chance !== undefined) && html`<small>${power && detail}<${Chance} of=${chance} rough=${offer.rough} /></small>`}
      ${note && html`<small>${note}</small>`}
    <//>`;
}

function Waiting({ board: { turn, in_round: inRound } }) {
  // A seat with nothing to do in its own turn is held up by a question to the GM.
  const text =
    turn && !turn.mine ? say("waiting_for", creatureOf(turn.who)) : say(inRound ? "waiting" : "waiting_round");
  return html`<p class="quiet waiting" role="status">${text}</p>`;
}

const PauseWarning = () => html`
  <p class="r-secret">${say("pause_betrays")}<${Button} class="small" onClick=${openHiddenTurns}>${say("avoid_pause")}<//></p>`;

const PLAIN = 4;

/** What a spell or an effect allows just now comes first, then blows, then other powers. */
const rankOf = ({ power, hostile }) =>
  power?.group === "now" ? 0 : power && hostile ? 1 : power ? 2 : hostile ? 3 : PLAIN;

/** Divides the offers into the big button, the end of the turn, and groups of the rest. */
function arranged(frame) {
  const [general, chosen] = [generalOffers(frame), chosenOffers(frame)];
  const next = chosen.find(({ kind }) => kind !== "move_away") ?? obviousAmong(general, frame);
  const end = general.find((offer) => offer.kind === "end" && offer !== next);
  const rest = chosen.length > 0 ? chosen : general.filter((offer) => offer !== end);
  // A power's other targets stay together, even when the big button has taken one of them.
  const groups = [...Map.groupBy(rest, ({ group }) => group).values()]
    .filter((group) => group.length > 1 || group[0] !== next)
    .sort(([one], [other]) => rankOf(one) - rankOf(other));
  const endsRest = next?.kind === "round" && general.some(({ kind }) => kind === "spend");
  return { next, end, groups, isNarrowed: chosen.length > 0, note: endsRest && say("hit_dice_first") };
}

export function Dock({ frame }) {
  const { board, seat } = frame;
  const { next, end, groups, isNarrowed, note } = arranged(frame);
  const [dock, selected, turn] = [useRef(), creatureOf(view.selected), turnKey(frame)];
  if (isAiming()) return html`<${AimingDock} />`;
  const user = userOf(frame);
  const buttons = groups.map((offers) => html`<${Group} key=${offers[0].group} offers=${offers} />`);
  const fighting = groups.filter(([first]) => rankOf(first) < PLAIN).length;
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
      <div class="r-actions" key="${turn}/${board.turn?.action}/${view.selected}/${isNarrowed}" role="group" aria-label=${selected?.name ?? say("actions")}>
        ${!selected && html`<${Interruptions} board=${board} />`}
        ${user && (!isNarrowed || selected) && html`<${PickerButton} of=${user} named=${!seat.character && !board.turn?.mine} />`}
        ${selected && html`<${Neighbours} of=${selected} board=${board} />`}
        ${isNarrowed && !selected && html`<${Deselect} />`}
        ${isNarrowed && buttons}
        ${selected && html`<${SelectionButtons} of=${selected} board=${board} />`}
        ${!isNarrowed && buttons.slice(0, fighting)}
        ${!isNarrowed && board.turn?.mine && board.turn.action && html`<${Button} class="r-action" onClick=${() => openReady(board.turn.who)}>${say("ready")}…<//>`}
        ${!isNarrowed && user && (board.turn?.mine || !board.in_round) && html`<${PotionsButton} of=${user} />`}
        ${!isNarrowed && buttons.slice(fighting)}
        ${!isNarrowed && board.unshared > 0 && html`<${Button} class="r-action" onClick=${() => table.send("xp share")}>${say("share_worth", { xp: board.unshared })}<//>`}
        ${declares && html`<${Button} class="r-action" onClick=${openDeclarations}>${say("declare")}…<//>`}
      </div>
    </div>`;
}
