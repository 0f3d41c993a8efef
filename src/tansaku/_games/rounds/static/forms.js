// Dialogs for what one button cannot say: targets, a stance, a narrated action, checks, saves, and a choice of edge or skill.
import { field, h, select } from "../dom.js";
import { openDialog } from "../overlays.js";
import { table } from "../table/session.js";
import { badge, bearing, creatureOf, drawChance, isGm, play, say, termsOf } from "./view.js";

export const termSelect = (kind, chosen, props) => select(Object.entries(termsOf(kind)), chosen, props);
export const named = (name, props) => h("input", { name, "data-key": name, ...props });

/** `lineOf` makes a line, or picks a listed move, from the named controls' values. `done` is called once it is accepted. */
export function lineForm(key, fields, lineOf, done) {
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await table.send(lineOf(Object.fromEntries(new FormData(event.target))), null)) done?.();
  };
  return h("form", { class: "row fields r-form", "data-form": key, onsubmit }, fields.map(([label, control]) => field(say(label), control)), h("button", null, say(key)));
}

export function drawTargets(offers, dialog) {
  const [{ power, name, detail }] = offers;
  const send = (move) => {
    dialog.close();
    play(move);
  };
  const describe = ({ target, ...offer }) => [badge(target), h("b", null, target.name), drawChance(offer), h("span", { class: "quiet" }, [`HP ${target.hp}/${target.max_hp}`, ...bearing(target)].join(" · "))];
  if (!(power?.targets > 1)) return [h("p", { class: "quiet" }, detail), offers.map((offer) => h("button", { class: "row", "data-target": offer.target.id, onclick: () => send(offer) }, describe(offer)))];
  const boxes = offers.map(() => h("input", { type: "checkbox" }));
  const sendTicked = () => {
    const ticked = offers.filter((_, n) => boxes[n].checked);
    send(ticked.length === 1 ? ticked[0] : { line: `use ${name} ${ticked.map(({ target }) => table.handle(target.id)).join(" ")}` });
  };
  return [h("p", { class: "quiet" }, detail), offers.map((offer, n) => h("label", { class: "row" }, boxes[n], describe(offer))), h("button", { class: "primary", onclick: sendTicked }, name)];
}

export function openDeclarations() {
  const { turn, creatures, viewpoint, map } = table.frame.board;
  const mine = creatures.filter(({ id, hero, dead }) => !dead && (isGm() || (hero && table.plays(id))));
  const who = (...more) => ["who", select([...mine.map(({ id, name }) => [table.handle(id), name]), ...more], table.handle(viewpoint), { name: "who" })];
  const rollers = () => (mine.length > 1 ? who(["all", say("whole_party")]) : who());
  const skill = (chosen) => ["skill", select(Object.entries({ ...termsOf("skill"), ...termsOf("ability") }), chosen, { name: "skill" })];
  const { actions } = table.frame;
  const offered = (verb) => actions.filter(({ words }) => words[0] === verb);
  const aimed = ({ line, words }, action) => [line, say("aimed", { action, target: creatureOf(words.at(-1)).name })];
  const blows = [
    ...offered("use").filter(({ words }) => turn.powers.some(({ name, attack }) => attack && name === words[1])).map((blow) => aimed(blow, blow.words[1])),
    ...["attack", "capture"].flatMap((verb) => offered(verb).map((blow) => aimed(blow, say(`do_${verb}`)))),
  ];
  const fugitives = offered("pursue").map(({ words }) => [table.handle(words[1]), creatureOf(words[1]).name]);
  const dc = () => ["dc", named("dc", { type: "number", min: 0, max: 99 })];
  const lean = () => ["lean", select([["", "—"], ["adv", say("adv")], ["dis", say("dis")]], "", { name: "lean" })];
  const others = creatures.filter(({ feet, unfound }) => feet !== null && !unfound).sort((one, other) => one.hero - other.hero).map(({ id, name }) => [table.handle(id), name]);
  const options = (name, keys) => select(keys.map(([value, key]) => [value, say(key)]), null, { name });
  const stepFields = [
    ["how", options("how", [["move", "quietly"], ["sneak", "sneaking"]])],
    ["whom", select(others, null, { name: "whom" })],
    ["way", options("way", [["toward", "toward"], ["away", "away"]])],
    ["distance", named("feet", { type: "number", min: 5, step: 5, value: 5, required: true })],
  ];
  const tied = creatures.filter((one) => one.hero && one.id !== viewpoint && one.initiative !== null && one.initiative === creatureOf(viewpoint).initiative);
  openDialog(say("declare"), (dialog) => {
    const form = (key, fields, lineOf) => lineForm(key, fields, lineOf, () => dialog.close());
    return [
      fugitives.length > 0 && form("do_pursue", [["whom", select(fugitives, null, { name: "whom" })], skill("survival")], (v) => `pursue ${v.whom} ${v.skill}`),
      blows.length > 0 && form("strike", [["do_attack", select(blows, null, { name: "blow" })], lean()], (v) => (v.lean ? `${v.blow} ${v.lean}` : actions.find(({ line }) => line === v.blow))),
      form("set_stance", [who(), ["stance", named("text", { required: true, placeholder: say("stance_example") })]], (v) => `stance ${v.who} ${v.text}`),
      turn?.mine && form("act", [["cost", options("cost", [["", "action"], ["bonus", "bonus_short"]])], ["deed", named("text", { required: true, placeholder: say("deed_example") })]], (v) => `act ${v.cost} ${v.text}`),
      turn?.mine && !map && others.length > 0 && form("step", stepFields, (v) => `${v.how} ${v.way} ${v.whom} ${v.feet}`),
      form("check", [rollers(), skill("perception"), dc(), lean()], (v) => `check ${v.who} ${v.skill} ${v.dc} ${v.lean}`),
      form("save", [rollers(), ["ability", termSelect("ability", "dex", { name: "ability" })], dc(), lean()], (v) => `save ${v.who} ${v.ability} ${v.dc} ${v.lean}`),
      creatureOf(viewpoint).hero && tied.length > 0 && form("swap", [["whom", select(tied.map(({ id }) => [table.handle(id), id]), null, { name: "whom" })]], (v) => `swap ${table.handle(viewpoint)} ${v.whom}`),
    ];
  });
}
