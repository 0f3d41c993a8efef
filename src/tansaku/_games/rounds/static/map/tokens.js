// The creatures on the map. A token is drawn 100 units wide, and scaled to its size.
import { classes, html } from "../../ui/html.js";
import { lookOf } from "../badge.js";
import { FLAME } from "../flame.js";
import { creatureOf, view } from "../view.js";
import { aiming } from "./aiming.js";
import { placed } from "./placement.js";

const COVER_MARKS = { half: "½", "three-quarters": "¾", total: "■" };
const HEXAGON = "M0 -47L41 -24V24L0 47L-41 24V-24z";

const Pin = ({ x, r, children }) =>
  html`<circle class="pin" cx=${x} cy="-36" r=${r} /><text class="pinned" x=${x} y="-25">${children}</text>`;

const Gauge = ({ hp, most }) => html`
  <rect class="gauge" x="-38" y="36" width="76" height="13" rx="5" />
  <rect class=${classes("life", hp * 4 <= most && "low")} x="-35" y="39" width=${70 * Math.min(hp / most, 1)} height="7" rx="3" />`;

const Flame = ({ of: { low, minutes } }) => html`
  <g class=${classes("flame", low && "low")} transform="translate(-38 20)">
    <path d=${FLAME} transform="scale(0.52)" />
    <text y="17">${minutes < 100 && minutes}</text>
  </g>`;

function Face({ dead, look: { portrait, letters, isLong } }) {
  if (dead) return html`<text y="15">✕</text>`;
  if (portrait) return html`<image class="portrait" href=${portrait} x="-39" y="-39" width="78" height="78" />`;
  return html`<text class=${classes(isLong && "long")} y=${isLong ? 12 : 15}>${letters}</text>`;
}

function Token({ creature, centre, width, acting, targetable }) {
  const { id, hero, hp, dead, conditions } = creature;
  const [look, cover] = [lookOf(creature), COVER_MARKS[creature.cover]];
  const states = [!hero && "foe", creature.secret && "hidden", hp === 0 && "down", creature.sneaking && "sneaking"];
  const hasRoom = width === creature.size; // on a shared square, a pin would cover the neighbour
  const ailment = conditions.length > 0 ? "!" : creature.effects.length > 0 && "✦";
  const transform = `translate(${centre}) scale(${width / 100})`;
  return html`
    <g class=${classes("token", states)} data-token=${id} style=${look.style} transform=${transform}>
      <title>${creature.name}</title>
      ${acting && html`<circle class="halo" r="56" />`}
      ${creature.concentration && html`<circle class="concentrating" r="50" />`}
      ${targetable && html`<circle class="sights" r="56" />`}
      ${view.selected === id && html`<rect class="chosen" x="-52" y="-52" width="104" height="104" rx="12" />`}
      ${hero ? html`<circle class="body" r="42" />` : html`<path class="body" d=${HEXAGON} />`}
      <${Face} dead=${dead} look=${look} />
      ${hp > 0 && html`<${Gauge} hp=${hp} most=${creature.max_hp} />`}
      ${creature.flame?.lit && html`<${Flame} of=${creature.flame} />`}
      ${hasRoom && cover && html`<${Pin} x="38" r="22">${cover}<//>`}
      ${hasRoom && !dead && ailment && html`<${Pin} x="-38" r="18">${ailment}<//>`}
    </g>`;
}

export function Tokens({ frame: { board, actions } }) {
  const actor = creatureOf(board.turn?.who);
  const blows = actions.filter(({ words }) => ["use", "cast", "attack"].includes(words[0]));
  const caught = (!aiming?.isRefused && aiming?.facts?.caught) || [];
  return placed(board.creatures).map((spot) => {
    const { id, hero } = spot.creature;
    const isInReach = hero !== actor?.hero && blows.some(({ words }) => words.at(-1) === id);
    const targetable = aiming ? caught.some((one) => one.id === id && !one.spared) : isInReach;
    return html`<${Token} key=${id} acting=${id === actor?.id} targetable=${targetable} ...${spot} />`;
  });
}

/** Outlines how far the creature that this seat is moving can strike. */
export function MeleeReach({ board: { turn, map } }) {
  const actor = turn?.mine && creatureOf(turn.who);
  if (!actor?.at) return null;
  const [[x, y], out] = [map.bound_for ?? actor.at, turn.reach / 5];
  const side = actor.size + 2 * out;
  return html`<rect class="melee" x=${x - out} y=${y - out} width=${side} height=${side} rx="0.3" />`;
}

/** Marks where the held lines will take the monster in hand. */
export function Bound({ board: { viewpoint, map } }) {
  const { at, size } = creatureOf(viewpoint);
  if (!at || !map.bound_for || String(at) === String(map.bound_for)) return null;
  const [from, to] = [at, map.bound_for].map((square) => square.map((place) => place + size / 2));
  return html`
    <g class="bound">
      <path d="M${from}L${to}" />
      <path d=${HEXAGON} transform="translate(${to}) scale(${size / 100})" />
    </g>`;
}
