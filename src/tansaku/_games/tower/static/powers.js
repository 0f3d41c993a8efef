// Choosing an attack, a skill or an item, and then its target.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { useDraft } from "../ui/drafts.js";
import { Chance } from "../ui/figures.js";
import { classes, html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { gauge } from "./aiming.js";
import { openBuilder } from "./builder.js";
import { fighter } from "./fighters.js";

export const keyOf = ({ user, command, name }) => `${user}/${command}/${name}`;

/** Gives the `power` whose target is being chosen, until the table moves on, and the ways to go on from there. */
export function useAiming({ board, actions, stamp }) {
  const [chosen, choose] = useDraft("aiming", null, stamp);
  const fire = (aim) => table.send(actions[aim.action]);
  // A sheet's own skill may want figures or several targets, so it opens the builder.
  function pick(power) {
    if (power.own) return openBuilder(power.user, { ids: [`skill/${power.own}`], aims: {} });
    return power.aims.length === 1 ? fire(power.aims[0]) : choose(board.powers.indexOf(power));
  }
  return {
    power: chosen === null ? null : board.powers[chosen],
    fire,
    pick,
    cancel: () => choose(null),
  };
}

/** A power with one way to aim it is used at once. With `leads`, the first is the obvious one. */
export function Powers({ powers, frame, leads }) {
  const { pick } = useAiming(frame);
  const button = (power, place) => {
    const look = { class: classes("option power", leads && place === 0 && "primary"), "data-power": power.command };
    return html`
      <${Button} key=${keyOf(power)} about=${frame.stamp} onClick=${() => pick(power)} ...${look}>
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
    const left = aim.ids.length === 1 && gauge(aim.ids[0], power);
    return html`
      <${Button} key=${aim.ids.join()} class="option target" onClick=${() => fire(aim)}>
        <span>${listed(aim.ids.map((id) => fighter(id, frame).label))}<${Chance} of=${aim.chance} /></span>
        ${left && html`<small>${left}</small>`}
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
