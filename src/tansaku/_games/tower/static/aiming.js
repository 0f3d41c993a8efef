// Picking the targets of an action that is being built: one, several, or those of each of its attacks.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { Select } from "../ui/fields.js";
import { Chance } from "../ui/figures.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { fighter } from "./fighters.js";

const one = (id) => fighter(id, table.frame);
const poolFor = (choice) => (choice.restores_mp ? "mp" : "hp");

/** Gives the share that a fighter has left of the pool that a choice would change. */
export const health = (id, choice) => one(id)[poolFor(choice)] / (one(id)[`max_${poolFor(choice)}`] || 1);

/** Gives that pool as `HP 12/40`, if this seat may know it. */
export function gauge(id, choice) {
  const pool = poolFor(choice);
  const { [pool]: now, [`max_${pool}`]: most } = one(id);
  return most == null ? null : `${pool.toUpperCase()} ${now}/${most}`;
}

/** Gives what a preview's facts say of whom an action can take. Targets that were picked hold while it is the same. */
export const shapeOf = (facts) => JSON.stringify([facts.spread, facts.most, facts.attacks, facts.ways]);

/** Gives whom the action is likeliest meant for: the last target, an enemy at hand, or the ally worst hurt. */
function likeliest(who, ids, { focus, helps, choice }) {
  const enemies = ids.filter((id) => one(id).isHero !== one(who).isHero);
  const allies = ids.filter((id) => !enemies.includes(id));
  const byNeed = (a, b) => health(a, choice) - health(b, choice);
  if (allies.length > 0 && (helps || enemies.length === 0)) return allies.toSorted(byNeed)[0];
  if (ids.includes(focus)) return focus;
  const places = table.frame.state.combat.engagements;
  return enemies.find((id) => places[id] === places[who]) ?? enemies[0];
}

/** Gives the targets of each attack when none have been picked. `helps` decides where either side would do. */
export function usualWaves(who, facts, intent) {
  const ways = facts.ways.filter((way) => way.every(one));
  if (facts.spread === "self" || ways.length === 0) return [];
  const aim = likeliest(who, ways.flat(), intent);
  const way = ways.find(([first]) => first === aim) ?? ways.find((ids) => ids.includes(aim)) ?? ways[0];
  return Array(facts.attacks).fill(way);
}

/** Gives a wave with a target put in or taken out. One who cannot join it starts another. */
function withTarget(wave, id, facts, isUnlimited) {
  if (facts.spread === "one" && facts.most === 1 && !isUnlimited) return [id];
  if (wave.includes(id)) return wave.length > 1 ? wave.filter((other) => other !== id) : wave;
  if (facts.spread === "one") return isUnlimited ? [...wave, id] : [...wave, id].slice(-facts.most);
  const way = facts.ways.find((ids) => ids.includes(id)) ?? [id];
  return way.includes(wave[0]) ? [...wave, id] : way;
}

/** It shows the pool that the `choice` being aimed would change. */
export function TargetButton({ id, choice, chance, ...props }) {
  const left = gauge(id, choice);
  return html`
    <${Button} class="small pick" data-target=${id} ...${props}>
      <span>${one(id).label}<${Chance} of=${chance} /></span>${left && html`<small>${left}</small>`}
    <//>`;
}

export function Waves({ facts, waves, choice, onChange }) {
  const row = (wave, number) => {
    const target = ({ id, chances }) => {
      const press = () => onChange(waves.with(number, withTarget(wave, id, facts, choice.isUnentered)));
      const chance = chances[Math.min(number, chances.length - 1)];
      return html`<${TargetButton} key=${id} id=${id} choice=${choice} chance=${chance} aria-pressed=${wave.includes(id)} onClick=${press} />`;
    };
    const title = waves.length > 1 ? t("ui_turn.attack_number", { number: number + 1 }) : t("ui_turn.targets");
    return html`
      <div class="slot" key=${number} role="group" aria-label=${title} data-wave=${number}>
        <b>${title}</b>
        <div class="row picks">${facts.targets.filter(({ id }) => one(id)).map(target)}</div>
      </div>`;
  };
  return waves.map(row);
}

/** The target of a skill or an item that no preview aims. Left blank, it is the obvious one. */
export function AimPicker({ who, choice, value, onChange }) {
  const { characters, board } = table.frame;
  const standing = [...characters, ...board.enemies.map(({ id }) => id).filter((id) => one(id).hp !== 0)];
  const fits = (id) => choice.aims === "any" || (one(id).isHero === one(who).isHero) === (choice.aims === "ally");
  const options = [["", t("ui_turn.usual_target")], ...standing.filter(fits).map((id) => [id, one(id).label])];
  return html`
    <label class="row aim">
      ${t("ui_turn.target_of", choice)}<${Select} options=${options} value=${value ?? ""} onChange=${onChange} />
    </label>`;
}
