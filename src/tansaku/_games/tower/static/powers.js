// Choosing an attack, a skill or an item, and then its target.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { useDraft } from "../ui/drafts.js";
import { Chance } from "../ui/figures.js";
import { classes, html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { openBuilder } from "./builder.js";
import { fighter } from "./fighters.js";

const keyOf = ({ user, command, name }) => `${user}/${command}/${name}`;

/** Gives the `power` whose target is being chosen, until the table moves on, and the ways to go on from there. */
export function useAiming({ board, actions, stamp }) {
  const [chosen, choose] = useDraft("aiming", null, stamp);
  const fire = (aim) => table.send(actions[aim.action]);
  return {
    power: chosen === null ? null : board.powers[chosen],
    fire,
    pick: (power) => (power.aims.length === 1 ? fire(power.aims[0]) : choose(board.powers.indexOf(power))),
    cancel: () => choose(null),
  };
}

/**
 * A power with one way to aim it is used at once, but a sheet's own skill may want figures or several
 * targets, so it opens the builder. With `leads`, the first is the obvious one.
 */
export function Powers({ powers, frame, leads, onPick }) {
  const { pick } = useAiming(frame);
  const button = (power, place) => {
    function press() {
      onPick?.();
      return power.own ? openBuilder(power.user, { ids: [`skill/${power.own}`], aims: {} }) : pick(power);
    }
    const look = { class: classes("option power", leads && place === 0 && "primary"), "data-power": power.command };
    return html`
      <${Button} key=${keyOf(power)} about=${frame.stamp} onClick=${press} ...${look}>
        <span>
          ${power.name}
          ${power.cost > 0 && html`<span class="chip">MP${power.cost}</span>`}
          ${power.minor && html`<span class="chip">${t("ui_tower.minor")}</span>`}
          ${power.aims.length === 1 && html`<${Chance} of=${power.aims[0].chance} />`}
        </span>
        <small>${power.note}</small>
      <//>`;
  };
  return html`<div class="options powers">${powers.map(button)}</div>`;
}

export function Targets({ frame }) {
  const { power, fire, cancel } = useAiming(frame);
  const target = (aim) => {
    const fighters = aim.ids.map((id) => fighter(id, frame));
    return html`
      <${Button} key=${aim.ids.join()} class="option target" onClick=${() => fire(aim)}>
        <span>${listed(fighters.map(({ label }) => label))}<${Chance} of=${aim.chance} /></span>
        ${fighters.length === 1 && fighters[0].max_hp !== null && html`<small>HP ${fighters[0].hp}/${fighters[0].max_hp}</small>`}
      <//>`;
  };
  return html`
    <section class="prompt stack">
      <div class="row">
        <h2 class="grow"><span role="status">${t("ui_tower.choose_target", power)}</span></h2>
        <${Button} class="small" onClick=${cancel}>${t("ui.cancel")}<//>
      </div>
      <div class="options">${power.aims.map(target)}</div>
    </section>`;
}
