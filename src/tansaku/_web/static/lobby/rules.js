// A new table's preset, and the switches that differ from it.
import { h, redraw, select } from "../dom.js";
import { t } from "../words.js";
import { choices, presetName, wordsFor } from "./parts.js";

const MOST_DAYS = 36500;

export function rulesPicker(game, switchesHow) {
  const usualPreset = (seat) => [seat === "leader" && "solo", "standard", ...Object.keys(game.presets)].find((name) => name in game.presets);
  let [preset, changed, seat] = [usualPreset("leader"), {}, "leader"];
  const offered = Object.keys(game.presets).map((name) => [name, presetName(game, name), wordsFor(game, `preset_${name}_how`)]);
  const [presets, switches] = [h("div"), h("div", { class: "switches" })];
  // With no GM, a table whose enemies wait for one would never move.
  const implied = () => (seat === "leader" ? { enemy_turns: "auto" } : {});
  const values = () => ({ ...game.presets[preset], ...implied(), ...changed });

  function switchRow({ key, help, values: allowed }) {
    const props = { name: key, onchange: ({ target }) => (changed[key] = target.value) };
    const control = allowed.length
      ? select(allowed, values()[key], props)
      : h("input", { type: "number", min: 0, max: MOST_DAYS, value: values()[key], ...props });
    return h("label", null, h("span", null, help), control);
  }

  function use(chosen) {
    [preset, changed] = [chosen, {}];
    draw();
  }

  function draw() {
    redraw(presets, choices(t("ui_lobby_setup.rules"), "preset", offered, preset, use));
    redraw(switches, game.switches.map(switchRow));
  }

  draw();
  const hasChoice = offered.length > 1;
  const how = h("p", { class: "quiet" }, switchesHow);
  return {
    element: [hasChoice && presets, h("details", { open: !hasChoice }, h("summary", null, t("ui_lobby_setup.switches")), how, switches)],
    suit(chosen) {
      seat = chosen;
      if (["solo", "standard"].includes(preset)) preset = usualPreset(seat);
      draw();
    },
    chosen() {
      const differing = Object.entries(values()).filter(([key, value]) => value !== game.presets[preset][key]);
      return { preset, rules: differing.map(([key, value]) => `${key}=${value}`) };
    },
  };
}
