// What to do now, while no prompt waits.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { Select } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { CheckButton } from "./checks.js";
import { Forks } from "./forks.js";
import { MoveButton } from "./moves.js";
import { Tips } from "./narration.js";
import { Powers, Targets, useAiming } from "./powers.js";
import { SkillsButton } from "./skills.js";
import { Turn } from "./turn.js";

const WAYS_ON = ["next", "hunt", "scout", "supplement", "stay", "back", "return"];

/** A character's own skills that mend nobody are left to the list of skills. */
const mending = ({ board }) => board.powers.filter(({ own, mends }) => !own || mends);

function Mending({ close }) {
  const { frame } = table;
  const group = ([user, powers]) =>
    html`<h3>${user}</h3><${Powers} key=${user} powers=${powers} frame=${frame} onPick=${close} />`;
  return html`
    <p class="quiet">${t("ui_tower.mend_how")}</p>
    ${[...Map.groupBy(mending(frame), ({ user }) => user)].map(group)}`;
}

function MendButton({ powers }) {
  const lastsWhile = () => mending(table.frame).length > 0 && !table.frame.state.combat;
  const open = () => openDialog(t("ui_tower.mend"), (close) => html`<${Mending} close=${close} />`, { lastsWhile });
  return powers.length > 0 && html`<${Button} class="small" onClick=${open}>${t("ui_tower.mend")}<//>`;
}

function StartPicker({ frame: { board, state } }) {
  const strata = board.town?.strata.map(([stratum, name]) => [stratum, t("ui_tower.stratum", { stratum, name })]) ?? [];
  if (strata.length < 2) return null;
  const start = (stratum) => table.sendAnyTime(`start ${stratum}`);
  return html`<${Select} options=${strata} value=${state.stratum} onChange=${start} aria-label=${t("ui_tower.start")} />`;
}

function warningFor({ line }, { area }) {
  if (line === "hunt") return t("ui_tower.confirm_hunt");
  if (line === "return") return t("ui_tower.confirm_return");
  return line === "back" && area === 1 && t("ui_tower.confirm_descend");
}

function WaysOn({ frame }) {
  const listed = frame.actions.filter(({ line }) => WAYS_ON.includes(line));
  const [next, others] = [listed.find(({ line }) => line === "next"), listed.filter(({ line }) => line !== "next")];
  const lift = frame.actions.findLast(({ line }) => line.startsWith("lift "));
  const forks = frame.state.ways.length > 0 && html`<${Forks} frame=${frame} />`;
  const own = html`<${SkillsButton} frame=${frame} /><${CheckButton} frame=${frame} /><${MendButton} powers=${mending(frame)} />`;
  const waiting = html`<div class="row lesser"><p class="quiet waiting">${t("ui_tower.waiting")}</p>${own}</div>`;
  if (!next && listed.length === 0) return forks ? html`<div class="stack">${forks}${waiting}</div>` : waiting;
  const button = (move) =>
    html`<${MoveButton} key=${move.line} move=${move} label=${move.label} warning=${warningFor(move, frame.state)} />`;
  const onward = () => html`
    <div class="row">
      <${StartPicker} frame=${frame} />
      <${MoveButton} class="next-step primary" move=${next} label=${next.label} />
    </div>`;
  return html`
    <div class="stack">
      ${forks || onward()}
      <div class="row lesser">${lift && button(lift)}${own}${others.map(button)}<${MoveButton} move="auto" label=${t("ui_tower.auto_step")} /></div>
    </div>`;
}

export function Dock({ frame }) {
  if (useAiming(frame).power) return html`<${Targets} frame=${frame} />`;
  return html`<${Tips} /><${frame.state.phase === "combat" ? Turn : WaysOn} frame=${frame} />`;
}
