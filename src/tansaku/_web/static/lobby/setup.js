// The screen that sets up a new table.
import { field, h, redraw } from "../dom.js";
import { t } from "../words.js";
import { optionFields } from "./options.js";
import { packPicker } from "./packs.js";
import { attempt, banner, choices, problemLine, sitDown, step, wordsFor } from "./parts.js";
import { rulesPicker } from "./rules.js";

const say = (key) => t(`ui_lobby_setup.${key}`);

// Kept, so that a look at the home screen does not lose what was chosen.
const screens = new Map();

/** `party` is null for a game that reads no files. */
export function setupScreen(lobby, game, party, query) {
  if (!screens.has(game.id)) screens.set(game.id, build(lobby, game, party));
  const screen = screens.get(game.id);
  screen.open(query);
  return screen.element;
}

function build(lobby, game, party) {
  const [rules, problem] = [rulesPicker(game, say("switches_how")), problemLine()];
  const own = game.hooks.setupFields?.({ lobby, game, party }) ?? optionFields(game, game.own_options);
  const [partySlot, packSlot, packs] = [h("div", { class: "stack" }), h("div"), party && packPicker(game, party)];
  const name = h("input", { maxlength: 60, placeholder: say("name_hint") });
  const seats = ["leader", "gm"].map((kind) => [kind, say(kind), wordsFor(game, `${kind}_how`)]);
  let seat = "leader";
  const chooseSeat = (chosen) => rules.suit((seat = chosen));

  function open(query) {
    redraw(partySlot, party?.element);
    redraw(packSlot, packs?.element);
    own.open?.(query);
  }

  const onsubmit = attempt(async () => {
    await sitDown("lobby/tables", {
      game: game.id,
      seat,
      name: name.value.trim() || null,
      sheet: await party?.sheet(),
      packs: await packs?.chosen(),
      ...(await own.chosen?.()),
      ...rules.chosen(),
    });
  }, problem);

  const form = h(
    "form",
    { class: "page stack setup", onsubmit },
    step(say("who"), choices(say("who"), "seat", seats, seat, chooseSeat)),
    party && step(say("party"), partySlot, game.simulates && h("a", { href: `#test/${game.id}` }, t("ui_lobby_test.this_party"))),
    step(say("stage"), h("div", { class: "row fields names" }, field(say("name"), name), own.fields), own.below),
    step(say("rules"), rules.element, packs && packSlot),
    h("div", { class: "launch" }, problem, h("button", { class: "primary huge" }, wordsFor(game, "start"))),
  );
  return { element: [banner(game, game.title, wordsFor(game, "pitch")), form], open };
}
