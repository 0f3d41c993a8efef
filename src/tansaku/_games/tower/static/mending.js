// Healing between fights. One tap uses a skill or an item on whoever needs it most.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { gauge, health } from "./aiming.js";
import { fighter } from "./fighters.js";
import { keyOf, useAiming } from "./powers.js";

/** A character's own skills that mend nobody are left to the list of skills. */
const mending = ({ board }) => board.powers.filter(({ own, mends }) => !own || mends);

function neediest(power) {
  const need = ({ ids }) => Math.min(...ids.map((id) => health(id, power)));
  return power.aims.toSorted((one, other) => need(one) - need(other))[0];
}

function Remedy({ power, frame, close }) {
  const { fire, pick } = useAiming(frame);
  const aim = power.mends && !power.declared ? neediest(power) : null;
  function press(use) {
    close();
    return use();
  }
  const names = aim && listed(aim.ids.map((id) => fighter(id, frame).label));
  const other = { "aria-label": t("ui_tower.other_way_named", power), onClick: () => press(() => pick(power)) };
  return html`
    <div class="offered">
      <${Button} class="option power" data-power=${power.command} onClick=${() => press(() => (aim ? fire(aim) : pick(power)))}>
        <span>
          ${power.name}${power.cost > 0 && html`<span class="chip">MP${power.cost}</span>`}
          ${aim && ` ${t("ui_turn.on", { names })}`} ${aim?.ids.length === 1 && html`<small>${gauge(aim.ids[0], power)}</small>`}
        </span>
        <small class="text">${power.note}</small>
      <//>
      ${aim && (power.own || power.aims.length > 1) && html`<${Button} class="small other-way" ...${other}>${t("ui_tower.other_way")}<//>`}
    </div>`;
}

function Mending({ close }) {
  const { frame } = table;
  const remedy = (power) => html`<${Remedy} key=${keyOf(power)} power=${power} frame=${frame} close=${close} />`;
  const group = ([user, powers]) => html`<h3>${user}</h3><div class="remedies" key=${user}>${powers.map(remedy)}</div>`;
  return html`
    <p class="quiet">${t("ui_tower.mend_how")}</p>
    ${[...Map.groupBy(mending(frame), ({ user }) => user)].map(group)}`;
}

export function MendButton({ frame }) {
  const lastsWhile = () => mending(table.frame).length > 0 && !table.frame.state.combat;
  const open = () => openDialog(t("ui_tower.mend"), (close) => html`<${Mending} close=${close} />`, { lastsWhile });
  return mending(frame).length > 0 && html`<${Button} class="small" onClick=${open}>${t("ui_tower.mend")}<//>`;
}
