// The GM's grid of who has discovered whom, with each pair's cover and distance.
import { h, select } from "../dom.js";
import { table } from "../table/session.js";
import { badge, creatureOf, keepScroll, say, send, termsOf } from "./view.js";

function drawPair(pair, hasMap) {
  const [hero, monster] = [creatureOf(pair.hero), creatureOf(pair.monster)];
  const drawLook = (observer, target, sees, cover) => {
    const [both, label] = [`${table.handle(observer.id)} ${table.handle(target.id)}`, `${observer.name} → ${target.name}`];
    const covers = [...Object.entries(termsOf("cover")), ...(hasMap ? [["clear", say("by_the_map")]] : [])];
    return h(
      "div",
      { class: "r-look" },
      h("button", { class: "small", "aria-pressed": sees, "aria-label": `${label}: ${say("found")}`, "data-key": `sees ${both}`, onclick: () => send(`${sees ? "conceal" : "reveal"} ${both}`) }, `${observer.mark}→${target.mark} ${say(sees ? "found" : "unfound")}`),
      select(covers, cover, { "aria-label": `${label}: ${say("cover")}`, "data-key": `cover ${both}`, onchange: ({ target: { value } }) => send(`cover ${both} ${value}`) }),
    );
  };
  const both = `${table.handle(hero.id)} ${monster.id}`;
  const onchange = ({ target }) => send(`distance ${both} ${target.value}`);
  const feet = hasMap ? pair.feet : h("input", { type: "number", min: 0, step: 5, value: pair.feet, "aria-label": `${hero.name} ↔ ${monster.name}: ${say("distance")}`, "data-key": `feet ${both}`, onchange });
  return h("td", null, h("div", { class: "r-pair" }, h("b", null, feet, " ft"), drawLook(hero, monster, pair.hero_sees, pair.monster_cover), drawLook(monster, hero, pair.monster_sees, pair.hero_cover)));
}

export function drawSight() {
  const { pairs, map } = table.frame.board;
  if (!pairs.length) return h("p", { class: "quiet" }, say("no_pairs"));
  const rows = [...Map.groupBy(pairs, ({ monster }) => monster)];
  const heading = (id, scope) => h("th", { scope }, badge(creatureOf(id)), " ", creatureOf(id).name);
  const grid = h(
    "table",
    { class: "r-sight" },
    h("tr", null, h("td"), rows[0][1].map(({ hero }) => heading(hero, "col"))),
    rows.map(([monster, row]) => h("tr", null, heading(monster, "row"), row.map((pair) => drawPair(pair, Boolean(map))))),
  );
  return [h("p", { class: "quiet" }, say("sight_how")), keepScroll("sight", h("div", { class: "scroller" }, grid)), h("button", { "data-key": "reveal_all", onclick: () => send("reveal all") }, say("reveal_all"))];
}
