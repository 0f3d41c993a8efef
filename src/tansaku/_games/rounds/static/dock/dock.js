// What to do now: the turn's budget, one big button, and every other legal action.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { Chance } from "../../ui/figures.js";
import { classes, html, useRef } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { hand, shownFrame } from "../hand.js";
import { AimingDock, isAiming } from "../map/aiming.js";
import { openCasting } from "../powers/casting.js";
import { Loading } from "../powers/kit.js";
import { openReady } from "../powers/ready.js";
import { creatureOf, isGm, listedMove, play, say, turnKey, view } from "../view.js";
import { ActionRow } from "./action_row.js";
import { Asides, Held } from "./asides.js";
import { Budget } from "./budget.js";
import { openChase } from "./chase.js";
import { openDeclarations } from "./declarations.js";
import { flee } from "./flight.js";
import { chosenOffers, generalOffers, obviousAmong } from "./offers.js";
import { Opening } from "./opening.js";
import { Interruptions, PickerButton, PotionsButton, userOf } from "./power_buttons.js";
import { Deselect, Neighbours, PlaceParty, SelectionButtons } from "./selection.js";
import { openTargets } from "./targets.js";
import { bearers, FlameButton } from "./torch.js";

/** Opens the choices of a power that has more than a target to choose. */
const choose = ({ power }) => openCasting(shownFrame().board.turn.who, power);

/** Gives what asks for more before a group of offers is played, if anything must. */
function askerFor(offers) {
  const [{ power, skill, kind }] = offers;
  if (power?.asks) return choose;
  if (skill) return openChase;
  if (offers.length > 1) return openTargets;
  return kind === "flee" ? flee : null;
}

/** One button for offers that differ only in their target. */
function Group({ offers }) {
  const [first] = offers;
  const { name, target, power, hostile, detail } = first;
  const asks = askerFor(offers);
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
  const { name, target, power, chance, detail, skill } = offer;
  const { actions, stamp } = shownFrame();
  const isObvious = offer.id === actions.find(({ words }) => words[0] !== "stance")?.id;
  const asks = skill ? openChase : power?.asks && !isObvious ? choose : null;
  return html`
    <${Button} class="primary next-step" about=${stamp} onClick=${() => (asks ?? play)(offer)}>
      ${target ? say("aimed", { action: name, target: target.name }) : name}${asks && "…"}
      ${(power || chance !== undefined) && html`<small>${power && detail}<${Chance} of=${chance} rough=${offer.rough} /></small>`}
      ${note && html`<small>${note}</small>`}
    <//>`;
}

/** No wait is put down to the GM, which would tell a player that something hidden is afoot. */
function waitingText({ turn }) {
  if (!turn) return say("waiting_round");
  if (turn.mine || table.plays(turn.who)) return say("waiting");
  return say(turn.undeclared ? "waiting_to_open" : "waiting_for", creatureOf(turn.who));
}

function Waiting({ board }) {
  if (hand) return html`<${Loading} refusal=${hand.refusal ?? (board.turn ? say("aside_spent") : null)} />`;
  return html`<p class="quiet waiting" role="status">${waitingText(board)}</p>`;
}

const PauseWarning = () => html`
  <p class="r-secret">
    ${say("pause_betrays")}
    <${Button} class="small" onClick=${() => table.sendAnyTime("rule hidden_turns=between")}>${say("avoid_pause")}<//>
  </p>`;

const PLAIN = 4;

const PRESSING = ["stand", "escape", "stabilise"];

/** What a plight, a spell or an effect allows just now comes first, then blows, then other powers. */
const rankOf = ({ kind, power, hostile }) =>
  PRESSING.includes(kind) || power?.group === "now" ? 0 : power && hostile ? 1 : power ? 2 : hostile ? 3 : PLAIN;

/** Divides the offers into the big button, the end of the turn, and groups of the rest. */
function arranged(frame) {
  const [general, chosen] = [generalOffers(frame), chosenOffers(frame)];
  const aimed = chosen.find(({ kind }) => kind !== "move_away");
  const opens = !aimed && frame.actions.some(({ words }) => words[0] === "stance");
  const next = opens ? null : (aimed ?? obviousAmong(general, frame));
  const end = !opens && general.find((offer) => offer.kind === "end" && offer !== next);
  const rest = chosen.length > 0 ? chosen : general.filter((offer) => offer !== end);
  // A power's other targets stay together, even when the big button has taken one of them.
  const groups = [...Map.groupBy(rest, ({ group }) => group).values()]
    .filter((group) => group.length > 1 || group[0] !== next)
    .sort(([one], [other]) => rankOf(one) - rankOf(other));
  const endsRest = next?.kind === "round" && general.some(({ kind }) => kind === "spend");
  return { opens, next, end, groups, isNarrowed: chosen.length > 0, note: endsRest && say("hit_dice_first") };
}

export function Dock() {
  const frame = shownFrame();
  const { board, seat, state } = frame;
  const { opens, next, end, groups, isNarrowed, note } = arranged(frame);
  const [dock, selected, turn] = [useRef(), creatureOf(view.selected), turnKey(frame)];
  if (isAiming()) return html`<${AimingDock} />`;
  const user = userOf(frame);
  const buttons = groups.map((offers) => html`<${Group} key=${offers[0].group} offers=${offers} />`);
  const fighting = groups.filter(([first]) => rankOf(first) < PLAIN).length;
  const declares = !isNarrowed && (seat.leads || seat.character);
  const cannotRest = !isNarrowed && next?.kind === "round" && !listedMove("rest", "short");
  // A dock that shrank on the first tap would shift the map under the second.
  const held = ((selected || view.square) && dock.current?.offsetHeight) || 0;
  // The keys give each step new buttons, so that an Enter meant for the last one cannot take it.
  const main = html`
    <div class="r-main" key=${turn}>
      <${NextStep} key=${next?.line} offer=${next} note=${note} />
      ${end && html`<${Button} key="end-turn" class="r-end" onClick=${() => play(end)}>${end.name}<//>`}
    </div>`;
  const isPause = isGm() && !hand && creatureOf(board.turn?.who)?.secret && state.rules.hidden_turns !== "between";
  const flame = (one) => html`<${FlameButton} key="flame/${one.id}" of=${one} named=${one !== user} />`;
  // A hidden monster is more often selected to be played than to be edited.
  const isInHand = hand?.who === view.selected;
  const selection = selected && html`<${SelectionButtons} of=${selected} board=${board} />`;
  const flames = !isNarrowed && !selected && bearers(frame, user).map(flame);
  return html`
    <div class=${classes("r-dock", hand && "aside")} ref=${dock} data-stamp=${frame.stamp} style=${{ "--held": `${held}px` }}>
      <${Asides} />
      ${board.turn && html`<${Budget} turn=${board.turn} />`}
      ${isPause && html`<${PauseWarning} />`}
      ${hand && html`<${Held} />`}
      ${opens ? html`<${Opening} key=${turn} turn=${board.turn} />` : next ? main : html`<${Waiting} board=${board} />`}
      <${ActionRow} key="${turn}/${board.turn?.action}/${view.selected}/${isNarrowed}" label=${selected?.name ?? say("actions")}>
        ${!selected && !hand && html`<${Interruptions} board=${board} />`}
        ${user && (!isNarrowed || selected) && html`<${PickerButton} of=${user} named=${!seat.character && !board.turn?.mine} />`}
        ${user && flames}
        ${selected && html`<${Neighbours} of=${selected} board=${board} />`}
        ${isNarrowed && !selected && html`<${Deselect} />`}
        ${isNarrowed && buttons}
        ${!isInHand && selection}
        ${!isNarrowed && buttons.slice(0, fighting)}
        ${!isNarrowed && board.turn?.mine && board.turn.action && html`<${Button} class="r-action" onClick=${() => openReady(board.turn.who)}>${say("ready")}…<//>`}
        ${!isNarrowed && user && (board.turn?.mine || !board.in_round) && html`<${PotionsButton} of=${user} />`}
        ${!isNarrowed && buttons.slice(fighting)}
        ${cannotRest && html`<${Button} class="r-action" disabled>${say("no_rest")}<//>`}
        ${!user && flames}
        ${!isNarrowed && board.unshared > 0 && html`<${Button} class="r-action" onClick=${() => table.send("xp share")}>${say("share_worth", { xp: board.unshared })}<//>`}
        ${!isNarrowed && !selected && isGm() && board.map && !board.in_round && html`<${PlaceParty} />`}
        ${declares && html`<${Button} class="r-action" onClick=${openDeclarations}>${say("declare")}…<//>`}
        ${isInHand && selection}
      <//>
    </div>`;
}
