// The screen that tests a party: what to simulate, and then the results.
import { api } from "../api.js";
import { field, h, redraw } from "../dom.js";
import { t } from "../words.js";
import { optionFields } from "./options.js";
import { packPicker } from "./packs.js";
import { attempt, banner, problemLine, step, wordsFor } from "./parts.js";
import { resultsPanel } from "./results.js";
import { rulesPicker } from "./rules.js";
import { varyPicker } from "./vary.js";

const say = (key, values) => t(`ui_lobby_test.${key}`, values);
const screens = new Map();

export const testTitle = (game) => (game.reads_files ? say("title", { game: game.title }) : say("title_no_party", { game: game.title }));

/** `party` is the setup screen's own picker, if any, so that a party written on one screen is there on the other. */
export function testScreen(game, party) {
  if (!screens.has(game.id)) screens.set(game.id, build(game, party));
  return screens.get(game.id)();
}

function build(game, party) {
  const path = `lobby/simulations/${game.id}`;
  const [body, partySlot, loading] = [h("div", { class: "page stack setup" }), h("div", { class: "stack" }), problemLine()];
  const heading = banner(game, testTitle(game), wordsFor(game, "test_pitch"));
  const [packSlot, packs] = [h("div"), party && packPicker(game, party)];
  let results;

  const load = attempt(async () => {
    const offered = await api(path);
    if (!results) {
      results = resultsPanel(path, (busy) => body.classList.toggle("busy", busy));
      redraw(body, form(offered), results.element);
    }
    results.show(offered.job);
  }, loading);

  function form(offered) {
    const number = (key, min, max) => h("input", { type: "number", name: key, min, max, placeholder: say(`${key}_hint`) });
    const labelled = (inputs) => inputs.map((input) => field(say(input.name), input));
    const row = (fields) => h("div", { class: "row fields numbers" }, fields);
    const given = (inputs) => Object.fromEntries(inputs.filter((input) => input.value).map((input) => [input.name, input.valueAsNumber]));
    const own = optionFields(game, game.own_options.filter(({ simulated }) => simulated));
    const level = offered.takes_level ? [number("level", 1)] : [];
    const scope = optionFields(game, Object.entries(offered.scope).map(([name, [least, most]]) => ({ name, kind: "number", help: offered.scope_help[name], least, most })));
    const conditions = [...own.fields, ...labelled(level), ...scope.fields];
    const amount = [number("runs", 1, offered.most_runs), number("seed", 0, Number.MAX_SAFE_INTEGER)];
    const switches = game.switches.filter(({ key }) => offered.switches.includes(key));
    const rules = rulesPicker({ ...game, switches }, say("switches_how"));
    rules.suit("gm");
    const [vary, problem] = [varyPicker(game, switches, offered), problemLine()];

    const onsubmit = attempt(async () => {
      const asked = {
        sheet: await party?.sheet(),
        packs: await packs?.chosen(),
        vary: vary?.chosen(),
        scope: await scope.chosen(),
        ...(await own.chosen()),
        ...rules.chosen(),
        ...given([...level, ...amount]),
      };
      results.show(await api(path, { body: asked }), { reveal: true });
    }, problem);

    return h(
      "form",
      { class: "stack testing", onsubmit },
      party && step(t("ui_lobby_setup.party"), partySlot),
      conditions.length > 0 && step(say("scope"), row(conditions), h("p", { class: "quiet" }, wordsFor(game, "test_scope"))),
      step(t("ui_lobby_setup.rules"), rules.element, packs && packSlot),
      vary && step(say("vary"), h("p", { class: "quiet" }, wordsFor(game, "test_vary")), vary.element),
      step(say("amount"), row(labelled(amount)), h("p", { class: "quiet" }, say("amount_how"))),
      h("div", { class: "launch" }, problem, h("button", { class: "primary huge" }, say("start"))),
    );
  }

  body.append(loading);
  return () => {
    party?.useSaved(null); // only a sheet or the sample can be tested
    redraw(partySlot, party?.element);
    redraw(packSlot, packs?.element);
    load();
    return [heading, body];
  };
}
