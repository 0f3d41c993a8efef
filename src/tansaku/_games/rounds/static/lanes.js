// With no map: how far each creature is from the viewpoint, on a ruler.
import { h } from "../dom.js";
import { badge, bearing, creatureOf, keepScroll, play, say, toggleSelected, view } from "./view.js";

const TICK = 30;

function drawLane(creature, me, farthest, { actions, board }) {
  const stepButton = (way) => {
    const action = actions.find(({ words }) => words[0] === "move" && words[1] === way && words[2] === creature.id);
    const props = { class: "small", disabled: !action, "data-key": `${way}/${creature.id}`, "aria-label": `${creature.name}: ${say(way)}`, title: action?.label };
    return h("button", { ...props, onclick: () => play(action) }, say(way));
  };
  const [feet, ...rest] = bearing(creature);
  return h(
    "li",
    { class: "r-lane", "data-lane": creature.id },
    h("p", null, h("b", null, creature.name), h("strong", null, feet), rest.map((text) => h("span", { class: "chip" }, text))),
    board.turn?.mine && h("div", { class: "row" }, stepButton("toward"), stepButton("away")),
    h(
      "div",
      { class: "r-track", vars: { share: creature.feet / farthest, ticks: farthest / 5 } },
      badge(me),
      h("button", { "aria-label": creature.name, "aria-pressed": view.selected === creature.id, "data-key": `lane/${creature.id}`, onclick: () => toggleSelected(creature.id) }, badge(creature)),
    ),
  );
}

export function drawLanes(frame) {
  const me = creatureOf(frame.board.viewpoint);
  const others = frame.board.creatures.filter((creature) => creature.feet !== null).sort((one, other) => one.feet - other.feet);
  const foes = others.filter((creature) => creature.hero !== me.hero);
  const allies = others.filter((creature) => creature.hero === me.hero);
  const farthest = Math.ceil(Math.max(2 * TICK, ...foes.map(({ feet }) => feet)) / TICK) * TICK;
  const lanes = h(
    "section",
    { class: "r-lanes" },
    h("h3", null, say("seen_from", { name: me.name })),
    foes.length > 0 ? h("ul", null, foes.map((foe) => drawLane(foe, me, farthest, frame))) : h("div", { class: "r-calm" }, badge(me), h("p", null, say("calm"))),
    h("p", { class: "r-allies" }, allies.map((ally) => h("span", null, badge(ally), `${ally.name} ${ally.feet}ft`))),
  );
  return keepScroll("lanes", lanes);
}
