// The clock, and the order of this round's turns.
import { Button } from "../ui/button.js";
import { classes, html, useLayoutEffect, useRef } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Badge } from "./badge.js";
import { creatureOf, say, termsOf, toggleSelected } from "./view.js";

const SHORT_RESTS = 3;

export function Clock({ state: { day, minutes, round, short_rests: rests, light }, inRound }) {
  const time = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  const count = Math.max(SHORT_RESTS - rests, 0);
  const pips = Array.from({ length: SHORT_RESTS }, (_, n) => html`<i class=${classes(n < count && "left")} />`);
  return html`
    <div class="r-clock">
      <h2>${inRound ? say("round", { round }) : say("between")}</h2>
      <span>${say("clock", { day, time })}<b class="r-light" data-light=${light}>${termsOf("light_level")[light]}</b></span>
      <span class="r-rests" role="img" aria-label=${say("rests_left", { count })}>${say("short_rest")}${pips}</span>
    </div>`;
}

function Place({ creature, isNow, isPast }) {
  const { id, name, initiative } = creature;
  const item = useRef();
  // On a phone the order is one row, which scrolls.
  useLayoutEffect(() => {
    const list = item.current.parentElement;
    if (isNow) list.scrollLeft = item.current.offsetLeft - (list.clientWidth - item.current.offsetWidth) / 2;
  }, [isNow]);
  return html`
    <li ref=${item} aria-current=${isNow} class=${classes(isPast && "past")}>
      <${Button} title=${name} onClick=${() => toggleSelected(id)}>
        <${Badge} of=${creature} />
        ${isNow ? html`<b>${name}</b>` : html`<span class="unseen">${name} </span><small>${initiative}</small>`}
      <//>
    </li>`;
}

export function TurnOrder({ order, turn }) {
  const creatures = order.map(creatureOf).filter((creature) => creature && !creature.dead);
  const isPast = ({ id }) => order.indexOf(id) < order.indexOf(turn);
  return html`
    <${List} class="r-order" aria-label=${say("order")} items=${creatures} keyOf=${({ id }) => id}>
      ${(creature) => html`<${Place} creature=${creature} isNow=${creature.id === turn} isPast=${isPast(creature)} />`}
    <//>`;
}
