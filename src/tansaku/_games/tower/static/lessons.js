// The skills that a level offers, and the guild supports that the temple sells.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { html } from "../ui/html.js";
import { List, Row } from "../ui/list.js";
import { t } from "../words.js";
import { Price } from "./items.js";
import { isMember } from "./moves.js";

export const LessonButton = ({ skill, ...props }) => html`
  <${Button} class="lesson" ...${props}>
    <span><b>${skill.name}</b> <span class="chip">${skill.level > 1 ? `SL${skill.level - 1}→${skill.level}` : "SL1"}</span></span>
    <small class="quiet">${skill.terms}</small>
    <small>${skill.note}</small>
  <//>`;

export function Offers({ hero }) {
  if (hero.offers.length === 0 || !table.plays(hero.id)) return null;
  const choice = (skill) => {
    const learn = () => table.sendAnyTime(`train ${table.handle(hero.id)} ${skill.id}`);
    return html`<${LessonButton} key=${skill.id} skill=${skill} onClick=${learn} />`;
  };
  const title = t("ui_tower.choose_skill", hero);
  return html`<div class="offers"><small class="tone-good">${title}</small><div class="lessons" role="group" aria-label=${title}>${hero.offers.map(choice)}</div></div>`;
}

export function Supports({ frame: { board, state } }) {
  const row = ({ id, name, level, note, price }) => html`
    <${Row} title=${name} chips=${html`<span class="chip">SL${level}</span>`} note=${note}>
      <div class="row end">
        <${Price} of=${price} />
        ${isMember() && html`<${Button} class="small" disabled=${price > state.gold} onClick=${() => table.sendAnyTime(`sponsor ${id}`)}>${t("ui_tower.sponsor")}<//>`}
      </div>
    <//>`;
  if (board.town.supports.length === 0) return null;
  return html`
    <div class="row"><h3 class="grow">${t("ui_tower.supports_on_sale")}</h3><b class="reward">${t("ui_tower.purse", state)}</b></div>
    <${List} class="rows wares" items=${board.town.supports} keyOf=${({ id }) => id}>${row}<//>`;
}
