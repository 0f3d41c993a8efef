// With no map: how far each creature is from the viewpoint, on a ruler.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Badge } from "./badge.js";
import { bearing, creatureOf, listedMove, play, say, toggleSelected, view } from "./view.js";

const TICK = 30;

function Step({ way, from: { id, name } }) {
  const action = listedMove("move", way, id);
  const props = { disabled: !action, "aria-label": `${name}: ${say(way)}`, title: action?.label };
  return html`<${Button} class="small" onClick=${() => play({ ...action, closingIn: way === "toward" })} ...${props}>${say(way)}<//>`;
}

function Lane({ creature, me, farthest, canMove }) {
  const { id, name } = creature;
  const [feet, ...rest] = bearing(creature);
  return html`
    <li class="r-lane" data-lane=${id}>
      <p><b>${name}</b><strong>${feet}</strong>${rest.map((text) => html`<span class="chip">${text}</span>`)}</p>
      ${canMove && html`<div class="row"><${Step} way="toward" from=${creature} /><${Step} way="away" from=${creature} /></div>`}
      <div class="r-track" style=${{ "--share": creature.feet / farthest, "--ticks": farthest / 5 }}>
        <${Badge} of=${me} />
        <${Button} aria-label=${name} aria-pressed=${view.selected === id} onClick=${() => toggleSelected(id)}>
          <${Badge} of=${creature} />
        <//>
      </div>
    </li>`;
}

export function Lanes({ frame: { board } }) {
  const me = creatureOf(board.viewpoint);
  const others = board.creatures.filter(({ feet }) => feet !== null);
  // The lanes keep their order as the distances change, so that no button slides under a finger.
  const foes = others.filter(({ hero }) => hero !== me.hero);
  const allies = others.filter(({ hero }) => hero === me.hero);
  const farthest = Math.ceil(Math.max(2 * TICK, ...foes.map(({ feet }) => feet)) / TICK) * TICK;
  const canMove = board.turn?.mine && !table.viewingAs;
  return html`
    <section class="r-lanes" tabindex="0" aria-label=${say("seen_from", me)}>
      <h3>${say("seen_from", me)}</h3>
      <${List} class="r-foes" items=${foes} keyOf=${({ id }) => id}>
        ${(creature) => html`<${Lane} ...${{ creature, me, farthest, canMove }} />`}
      <//>
      ${foes.length === 0 && html`<div class="r-calm"><${Badge} of=${me} /><p>${say("calm")}</p></div>`}
      <p class="r-allies">${allies.map((ally) => html`<span><${Badge} of=${ally} />${ally.name} ${ally.feet}ft</span>`)}</p>
    </section>`;
}
