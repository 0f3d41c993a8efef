// A turn of a fight, in the dock.
import { table } from "../table/session.js";
import { Meter, percent } from "../ui/figures.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { fighter } from "./fighters.js";
import { BuildButton, KitButtons } from "./kit_buttons.js";
import { MoveButton } from "./moves.js";
import { Powers } from "./powers.js";
import { SkillsButton } from "./skills.js";

/** Whose turn it is, and the party's HP: on a phone or before many enemies, its cards are out of sight. */
function Heading({ actor, frame }) {
  const { characters, state } = frame;
  const health = (name) =>
    html`<${Meter} key=${name} label=${name} now=${state.party[name].hp} most=${state.party[name].max_hp} />`;
  return html`
    <div class="turn-heading">
      ${actor && html`<h2><span role="status">${t("ui_tower.turn_of", { name: actor.label })}</span></h2>`}
      ${actor?.isHero && html`<small class="quiet">${t("ui_tower.means", actor)}</small>`}
      <${SkillsButton} frame=${frame} />
      <div class="party-health">${characters.map(health)}</div>
    </div>`;
}

function flightWarning(actor, odds) {
  const chance = odds.find(({ id }) => id === "flee")?.chance;
  const question = t("ui_tower.confirm_flee", actor);
  return chance === undefined ? question : question + t("ui_tower.flee_chance", { chance: percent(chance) });
}

/** The turn's moves that aim nothing, and the ways to hand it over. */
function OtherMoves({ actor, isAutomatic, hasOwn, frame }) {
  const { actions, board, characters, odds, seat } = frame;
  const shortLabels = {
    withdraw: t("ui_tower.withdraw"),
    pass: t("ui_tower.pass"),
    wait: t("ui_turn.wait"),
    recover: t("ui_turn.recover"),
  };
  // Those with skills of their own need the room, and move in the builder.
  const shown = ["recover", ...(hasOwn ? [] : ["engage", "withdraw"]), "flee", "wait", "pass"];
  const button = (move) => {
    const warning = move.line === "flee" && flightWarning(actor, odds);
    const [command, other] = move.words;
    const toward = command === "engage" && t("ui_turn.engage", { name: fighter(other, frame).label });
    const label = toward || (shortLabels[command] ?? move.label);
    return html`<${MoveButton} key=${move.line} move=${move} label=${label} title=${move.label} warning=${warning} />`;
  };
  const caveat = (names) => (names.some((name) => board.unskilled.includes(name)) ? t("ui_tower.without_skills") : "");
  const wholeFight = {
    label: t("ui_tower.auto_fight") + caveat(characters),
    warning: t("ui_tower.confirm_auto_fight"),
  };
  return html`
    <div class="row lesser">
      ${board.kit && !hasOwn && html`<${BuildButton} frame=${frame} />`}
      ${actions.filter(({ words }) => shown.includes(words[0])).map(button)}
      ${!isAutomatic && html`<${MoveButton} move=${table.listed("auto")} label=${t("ui_tower.auto_turn") + caveat([actor.id])} />`}
      ${isAutomatic && table.isGm && html`<${MoveButton} move="rule enemy_turns=auto" label=${t("ui_tower.auto_enemies")} />`}
      ${seat.leads && html`<${MoveButton} move="auto fight" ...${wholeFight} />`}
    </div>`;
}

export function Turn({ frame }) {
  const actor = fighter(frame.state.combat.turn, frame);
  const heading = html`<${Heading} actor=${actor} frame=${frame} />`;
  const [obvious] = frame.actions;
  if (!obvious) return html`<section class="prompt waiting">${heading}</section>`;
  const isAutomatic = obvious.line === "auto";
  const hasOwn = Boolean(frame.board.kit?.has_own);
  return html`
    <section class="prompt stack turn">
      ${heading}
      ${isAutomatic && html`<${MoveButton} class="next-step primary" move=${obvious} label=${obvious.label} />`}
      <${hasOwn ? KitButtons : Powers} powers=${frame.board.powers} frame=${frame} leads=${!isAutomatic} />
      <${OtherMoves} actor=${actor} isAutomatic=${isAutomatic} hasOwn=${hasOwn} frame=${frame} />
    </section>`;
}
