// A fight on the board: the order of turns, and the engagements.
import { classes, html } from "../ui/html.js";
import { t } from "../words.js";
import { Cards } from "./cards.js";
import { FighterFace, fighter } from "./fighters.js";

function Order({ frame }) {
  const { order, turn } = frame.state.combat;
  const place = (id) => {
    const one = fighter(id, frame);
    const initiative = one.initiative ?? "?";
    const name = t("ui_tower.in_order", { ...one, initiative });
    const look = classes(id === turn && "on-turn", frame.board.done.includes(id) && "done");
    return html`
      <li key=${id} class=${look} title=${name} aria-label=${name} aria-current=${id === turn ? "step" : null}>
        <${FighterFace} one=${one} />
        <small>${one.letter && html`<b>${one.letter} </b>`}${initiative}</small>
      </li>`;
  };
  return html`<ol class="order" tabindex="0" aria-label=${t("ui_tower.order")}>${order.map(place)}</ol>`;
}

function Engagement({ ids, hasEscaped, frame }) {
  const { enemies, round } = frame.state.combat;
  const isMelee = !hasEscaped && new Set(ids.map((id) => id in enemies)).size > 1;
  const title = isMelee ? t("ui_tower.melee") : t("ui_tower.engagement");
  return html`
    <section class=${classes("engagement", isMelee && "melee")} style=${{ "--members": ids.length }}>
      ${round > 0 && html`<small>${hasEscaped ? t("ui_tower.escaped") : title}</small>`}
      <${Cards} ids=${ids} frame=${frame} />
    </section>`;
}

export function Combat({ frame }) {
  const { kind, value, round, engagements, escaped, enemies } = frame.state.combat;
  const shown = [...Object.keys(enemies).filter((id) => enemies[id].hp !== 0), ...frame.characters];
  const placeOf = (id) =>
    escaped.includes(id) ? "escaped" : (engagements[id] ?? (id in enemies ? "enemies" : "party"));
  const group = ([place, ids]) =>
    html`<${Engagement} key=${place} ids=${ids} hasEscaped=${place === "escaped"} frame=${frame} />`;
  return html`
    <section class="combat-head">
      <h2>${t(`ui_tower.fight_${kind}`)}</h2>
      <span class="chip">${t("ui_tower.combat_value", { value })}</span>
      ${round > 0 && html`<span class="chip">${t("ui_tower.round", { round })}</span><${Order} frame=${frame} />`}
    </section>
    <div class="field-of-battle">${[...Map.groupBy(shown, placeOf)].map(group)}</div>`;
}
