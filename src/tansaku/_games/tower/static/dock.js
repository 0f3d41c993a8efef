// What to do now, while no prompt waits.
import { table } from "../table/session.js";
import { Select } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { CheckButton } from "./checks.js";
import { Forks } from "./forks.js";
import { MendButton } from "./mending.js";
import { MoveButton } from "./moves.js";
import { Tips } from "./narration.js";
import { Targets, useAiming } from "./powers.js";
import { RecruitButton } from "./recruiting.js";
import { SkillsButton } from "./skills.js";
import { Turn } from "./turn.js";

const WAYS_ON = ["next", "hunt", "scout", "supplement", "stay", "back", "return"];

function StartPicker({ frame: { board, state } }) {
  const strata = board.town?.strata.map(([stratum, name]) => [stratum, t("ui_tower.stratum", { stratum, name })]) ?? [];
  if (strata.length < 2) return null;
  const start = (stratum) => table.sendAnyTime(`start ${stratum}`);
  return html`<${Select} options=${strata} value=${state.stratum} onChange=${start} aria-label=${t("ui_tower.start")} />`;
}

/** It stays in view when the purse is short, so that nobody spends the fare unawares. */
function LiftButton({ frame: { board, state } }) {
  const lift = board.town?.lift;
  const look = { class: "lift", disabled: lift?.fare > state.gold };
  return lift && html`<${MoveButton} move="lift ${lift.floor}" label=${lift.label} ...${look} />`;
}

function warningFor({ line }, { state: { area }, board: { quarry } }) {
  if (line === "hunt") {
    return `${t("ui_tower.confirm_hunt")} ${quarry.outlook ? t("ui_tower.hunt_outlook", quarry.outlook) : ""}`;
  }
  if (line === "return") return t("ui_tower.confirm_return");
  return line === "back" && area === 1 && t("ui_tower.confirm_descend");
}

function WaysOn({ frame }) {
  const listed = frame.actions.filter(({ line }) => WAYS_ON.includes(line));
  const others = frame.state.ways.length > 0 ? listed : listed.slice(1);
  const [next] = listed;
  const forks = frame.state.ways.length > 0 && html`<${Forks} frame=${frame} />`;
  const own = html`<${SkillsButton} frame=${frame} /><${CheckButton} frame=${frame} /><${MendButton} frame=${frame} />`;
  const waiting = html`<div class="row lesser"><p class="quiet waiting">${t("ui_tower.waiting")}</p>${own}</div>`;
  if (!next) return forks ? html`<div class="stack">${forks}${waiting}</div>` : waiting;
  const button = (move) =>
    html`<${MoveButton} key=${move.line} move=${move} label=${move.label} warning=${warningFor(move, frame)} />`;
  const onward = () => html`
    <div class="row">
      <${StartPicker} frame=${frame} />
      <${MoveButton} class="next-step primary" move=${next} label=${next.label} />
    </div>`;
  return html`
    <div class="stack">
      ${frame.state.highest_floor === 0 && html`<${RecruitButton} frame=${frame} />`}
      <${LiftButton} frame=${frame} />
      ${forks || onward()}
      <div class="row lesser">${own}${others.map(button)}<${MoveButton} move="auto" label=${t("ui_tower.auto_step")} /></div>
    </div>`;
}

export function Dock({ frame }) {
  if (useAiming(frame).power) return html`<${Targets} frame=${frame} />`;
  return html`<${Tips} /><${frame.state.phase === "combat" ? Turn : WaysOn} frame=${frame} />`;
}
