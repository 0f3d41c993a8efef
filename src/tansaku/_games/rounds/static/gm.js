// The GM's tools: the brushes, new maps and creatures, a creature's HP and conditions, and hidden foes' turns.
import { h, meter, select } from "../dom.js";
import { openDialog } from "../overlays.js";
import { table } from "../table/session.js";
import { drawBestiary } from "./bestiary.js";
import { lineForm, named, termSelect } from "./forms.js";
import { drawSight } from "./sight.js";
import { change, creatureOf, keepScroll, say, send, termsOf, view } from "./view.js";

const BRUSHES = ["wall", "floor", "door", "half", "three-quarters"];
const ERASER = "erase";
const number = (name, value, min, max) => named(name, { type: "number", value, min, max, required: true });

export function openNewMap() {
  const kinds = ["rooms", "cave", ...(table.isGm ? ["blank", "rock"] : []), "off"].map((kind) => [kind, say(`map_${kind}`)]);
  const fields = [["kind", select(kinds, "rooms", { name: "kind" })], ["width", number("width", 30, 10, 200)], ["height", number("height", 20, 10, 200)]];
  openDialog(say("new_map"), (dialog) => [
    h("p", { class: "quiet" }, say("new_map_how")),
    lineForm("move_on", fields, ({ kind, width, height }) => (kind === "off" ? "newmap off" : `newmap ${kind} ${width} ${height}`), () => dialog.close()),
  ]);
}

function openNewCreature() {
  const at = view.square ? `at ${view.square}` : "";
  const fields = [
    ["name", named("name", { required: true, size: 12 })],
    ["ac", number("ac", 13, 0, 99)],
    ["hp", number("hp", 11, 1, 99999)],
    ["to_hit", number("attack", 4, -30, 99)],
    ["damage", named("damage", { value: "1d6+2", required: true, size: 7 })],
    ["damage_type", termSelect("damage_type", "slashing", { name: "type" })],
    ["stealth_bonus", number("stealth", 0, -30, 99)],
    ["count", number("count", 1, 1, 60)],
    ["more_fields", named("more", { placeholder: "range 80/320 size 2" })],
  ];
  // A command takes a name of one word.
  const lineOf = (v) => `creature ${v.name.trim().replace(/\s+/g, "-")} ${v.ac} ${v.hp} attack ${v.attack} damage ${v.damage} ${v.type} stealth ${v.stealth} count ${v.count} ${v.more} ${at}`;
  const tiers = [["", say("by_the_rules")], "1", "2", "3"];
  openDialog(say("add_creature"), (dialog) => [
    table.frame.board.bestiary > 0 && drawBestiary(() => dialog.close()),
    h("h3", null, say("do_wander")),
    lineForm("roll", [["table", termSelect("wandering", "one", { name: "table" })], ["tier", select(tiers, "", { name: "tier" })]], (v) => `wander ${v.table} ${v.tier}`, () => dialog.close()),
    h("h3", null, say("own_creature")),
    h("p", { class: "quiet" }, say("arrives")),
    lineForm("bring_on", fields, lineOf, () => dialog.close()),
  ]);
}

export function openCreature(id) {
  const who = table.handle(id);
  const amount = (key) => ["amount", named("amount", { required: true, size: 7, placeholder: "2d6+3", "data-key": key })];
  const types = [["", "—"], ...Object.entries(termsOf("damage_type"))];
  // Built once, so that another seat's move does not wipe what is being typed.
  const forms = [
    lineForm("hurt", [amount("hurt"), ["damage_type", select(types, "", { name: "type", "data-key": "type" })]], (v) => `damage ${who} ${v.amount} ${v.type}`),
    lineForm("heal", [amount("heal"), ["kind", select([["", "HP"], ["temp", say("temp_hp")]], "", { name: "temp", "data-key": "temp" })]], (v) => `heal ${who} ${v.amount} ${v.temp}`),
  ];
  table.liveDialog(creatureOf(id).name, (dialog) => {
    const creature = creatureOf(id);
    if (!creature) return dialog.close();
    const toggle = ([key, label]) => {
      const has = creature.conditions.includes(key);
      return h("button", { class: "small", "aria-pressed": has, "data-key": key, onclick: () => send(`condition ${who} ${has ? "off" : ""} ${key}`) }, label);
    };
    const command = (verb) => h("button", { class: "small", "data-key": verb, onclick: () => send(`${verb} ${who}`) }, say(verb));
    return [
      meter("HP", creature.hp, creature.max_hp),
      forms,
      h("h3", null, say("conditions")),
      h("div", { class: "row" }, Object.entries(termsOf("condition")).map(toggle)),
      h("div", { class: "row" }, !creature.here && command("rejoin"), !creature.hero && command("remove")),
    ];
  });
}

export function openHiddenTurns() {
  const drawWay = (way) =>
    h("button", { class: "r-way", "aria-pressed": table.frame.state.rules.hidden_turns === way, "data-key": `hidden/${way}`, onclick: () => send(`rule hidden_turns=${way}`) }, h("b", null, say(`hidden_${way}`)), h("small", null, say(`hidden_${way}_how`)));
  table.liveDialog(say("hidden_turns"), () => ["gm", "wait", "auto"].map(drawWay));
}

export function drawGmBar({ map, in_round: inRound }) {
  const button = (key, onclick, props) => h("button", { class: "small", "data-key": key, onclick, ...props }, say(key));
  const brush = (tool) => button(`terrain_${tool}`, () => change({ tool: view.tool === tool ? null : tool }), { "aria-pressed": view.tool === tool });
  const drawing = [...BRUSHES, ERASER].includes(view.tool);
  const tools = drawing
    ? [button("stop_drawing", () => change({ tool: null }), { "data-key": "draw" }), BRUSHES.map(brush), map.walls.length + map.doors.length > 0 && brush(ERASER)]
    : [
        button("add_creature", openNewCreature),
        button(map ? "sight" : "sight_and_distance", () => table.liveDialog(say("sight"), drawSight), { "data-key": "sight" }),
        map && button("draw", () => change({ tool: "wall", selected: null })),
        button("new_map", openNewMap, { disabled: inRound }),
        button("hidden_turns", openHiddenTurns),
      ];
  return keepScroll(`gm/${drawing}`, h("div", { class: "r-gm", role: "group", "aria-label": "GM" }, tools));
}
