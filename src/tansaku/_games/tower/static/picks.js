// What can be picked for one action, what was picked last time, and the line that the picks make.
import { table } from "../table/session.js";
import { readDraft, writeDraft } from "../ui/drafts.js";
import { t } from "../words.js";
import { fighter } from "./fighters.js";
import { givenWords } from "./given.js";

/** The order in which they are used. A slot takes one choice, but for `free`. */
const IN_ORDER = ["round", "move", "minor", "free", "check", "major"];
const memoryOf = (who) => readDraft(`picks/${who}`) ?? { last: null, along: {} };

/** Gives the choices that take a step and no skill: engaging, withdrawing and shaking off 威圧. */
function steps(frame) {
  const step = ({ line, words: [command, other] }) => {
    if (!["engage", "withdraw", "recover"].includes(command)) return [];
    const name = t(`ui_turn.${command}`, { name: other && fighter(other, frame).label });
    const words = other ? [command, table.handle(other)] : [command];
    return { id: line, kind: "step", slot: command === "recover" ? "minor" : "move", name, words };
  };
  return frame.actions.flatMap(step);
}

/** Gives all that a kit's owner could pick. A choice that is `barred` cannot be picked now. */
export function choicesOf(kit, frame) {
  const attack = { kind: "attack", slot: "major", checks: true };
  const unentered = { key: "", declared: true, isUnentered: true, figures: ["hit", "damage"] };
  const isOnTurn = frame.state.combat?.turn === kit.who;
  return [
    ...(isOnTurn ? [{ ...attack, id: "attack", name: t("ui_turn.plain_attack") }] : []),
    ...kit.skills.filter(({ slot }) => slot).map((skill) => ({ ...skill, kind: "skill", id: `skill/${skill.key}` })),
    ...kit.items.map((item) => ({ ...item, kind: "use", id: `use/${item.key}` })),
    ...(isOnTurn ? [...steps(frame), { ...attack, ...unentered, id: "unentered", name: t("ui_turn.unentered") }] : []),
  ];
}

export const bySlot = (choices) =>
  choices.toSorted((one, other) => IN_ORDER.indexOf(one.slot) - IN_ORDER.indexOf(other.slot));

/** Gives the picked choices that can be used, in their order. The last is the action itself. */
export function inOrder(ids, choices) {
  const sorted = bySlot(choices.filter(({ id, barred }) => ids.includes(id) && !barred));
  const used = sorted.filter(({ slot }) => slot !== "check");
  const main = used.at(-1);
  const forTheCheck = main?.checks ? sorted.filter(({ slot }) => slot === "check") : [];
  return main ? [...used.slice(0, -1), ...forTheCheck, main] : [];
}

/** Gives the ids with a choice put in or taken out. It takes the place of another in its slot. */
export function toggled(ids, choice, choices) {
  if (ids.includes(choice.id)) return ids.filter((id) => id !== choice.id);
  const isRival = (id) => choice.slot !== "free" && choices.some((one) => one.id === id && one.slot === choice.slot);
  return [...ids.filter((id) => !isRival(id)), choice.id];
}

export const lastMajor = (who) => memoryOf(who).last;

/** Gives the picks with which a major action was last used: their `ids`, their `aims` and its `focus`. */
export function recalled(who, major) {
  const { ids = [], aims = {}, focus = null } = memoryOf(who).along[major] ?? {};
  return { ids: major ? [...ids, major] : [], aims, focus };
}

/** Keeps the skills that went with a major action. An item, a step and Fate are picked afresh each time. */
export function remember(who, picked, aims, focus) {
  const main = picked.at(-1);
  if (main.slot !== "major" || main.kind === "use") return;
  const ids = picked.filter((one) => one !== main && one.kind === "skill").map(({ id }) => id);
  writeDraft(`picks/${who}`, { last: main.id, along: { ...memoryOf(who).along, [main.id]: { ids, aims, focus } } });
}

/** Gives the line for the picks. `aims` holds a target for some of the earlier ones, by their ids. */
export function lineOf(who, picked, { waves = [], aims = {}, fate = null }) {
  const main = picked.at(-1);
  if (main.kind === "step") return main.words.join(" ");
  const part = (one) => {
    const aim = aims[one.id] && fighter(aims[one.id], table.frame) ? [table.handle(aims[one.id])] : [];
    return ["with", ...(one.words ?? [one.key, ...aim, ...givenWords(who, one)])];
  };
  return [
    ...(main.kind === "attack" ? ["attack"] : [main.kind, table.handle(who), main.key]),
    waves.map((wave) => wave.map((id) => table.handle(id)).join(" ")).join(" then "),
    ...givenWords(who, main),
    ...picked.slice(0, -1).flatMap(part),
    ...(fate === null ? [] : ["fate", String(fate)]),
  ]
    .filter(Boolean)
    .join(" ");
}
