// Characters and enemies as cards. While a power is being aimed, a card is a target to tap.
import { Button } from "../ui/button.js";
import { Meter } from "../ui/figures.js";
import { classes, html } from "../ui/html.js";
import { t } from "../words.js";
import { openFighter } from "./fighter_dialog.js";
import { FighterFace, fighter } from "./fighters.js";
import { Condition, IdentifyButton } from "./identifying.js";
import { useAiming } from "./powers.js";

const MOST_STARS = 8;

function FateStars({ hero: { fate, max_fate } }) {
  const spent = Math.max(max_fate - fate, 0);
  const stars = fate + spent > MOST_STARS ? `★×${fate}` : "★".repeat(fate) + "☆".repeat(spent);
  const name = t("ui_tower.fate");
  return html`<span class="fate" role="img" aria-label="${name} ${fate}/${max_fate}" title=${name}>${stars}</span>`;
}

function Tags({ one, frame: { state, board, delegated, seat } }) {
  const words = [
    one.hp === 0 && t("ui_tower.down"),
    state.combat?.escaped.includes(one.id) && t("ui_tower.escaped"),
    (state.phase === "combat" ? board.done.includes(one.id) : one.acted) && t("ui_tower.acted"),
    one.mob && t("ui_tower.mob"),
    one.identified === false && !one.may_identify.includes(seat.character) && t("ui_tower.unidentified"),
    !state.combat && !board.town && state.lookout === one.id && t("ui_tower.lookout"),
    delegated.includes(one.id) && t("ui_tower.delegated"),
  ];
  const status = ({ name, effect, harmful }) =>
    html`<span class="chip ${harmful ? "tone-warning" : "tone-good"}" title=${effect}>${name}</span>`;
  return html`
    <div class="tags">
      ${one.isHero && html`<${FateStars} hero=${one} />`}
      ${words.filter(Boolean).map((word) => html`<span class="chip">${word}</span>`)}
      ${one.statuses.map(status)}
    </div>`;
}

function Card({ id, frame }) {
  const one = fighter(id, frame);
  const { power, fire } = useAiming(frame);
  const aim = power?.aims.find(({ ids }) => ids.includes(id));
  const look = classes(
    "fighter card",
    one.isHero ? "ally" : "hostile",
    one.hp === 0 && "down",
    frame.state.combat?.turn === id && "on-turn",
    aim && "aimable",
    frame.seat.character === id && "own",
  );
  return html`
    <article class=${look} data-fighter=${id}>
      <${Button} class="who" data-key="card/${id}" onClick=${() => (aim ? fire(aim) : openFighter(one))}>
        <${FighterFace} one=${one} />
        <span><b>${one.label}</b><small class="quiet">Lv${one.level ?? "?"} ${one.classes?.[0]}</small></span>
      <//>
      ${one.max_hp === null ? html`<${Condition} one=${one} />` : html`<${Meter} label="HP" now=${one.hp} most=${one.max_hp} />`}
      ${one.isHero && html`<${Meter} label="MP" now=${one.mp} most=${one.max_mp} kind="mp" />`}
      <${Tags} one=${one} frame=${frame} />
      <${IdentifyButton} one=${one} frame=${frame} />
    </article>`;
}

export const Cards = ({ ids, frame }) =>
  html`<div class="fighters">${ids.map((id) => html`<${Card} key=${id} id=${id} frame=${frame} />`)}</div>`;
