// A preset, and the switches that differ from it. They are a form's values `preset` and `switches`, beside its `seat`.
import { Choices, SwitchField } from "../ui/fields.js";
import { numberIn } from "../ui/form.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { Packs } from "./packs.js";
import { Folded, presetName, Step, wordsFor } from "./parts.js";

const say = (key, values) => t(`ui_lobby_setup.${key}`, values);

function presetOf(game, { preset, seat }) {
  const liked = [preset, seat === "leader" && "solo", "standard", ...Object.keys(game.presets)];
  return liked.find((name) => name in game.presets);
}

/** With no GM, a table whose enemies wait for one would never move. */
const usualSwitches = (game, values, starting) => ({
  ...game.presets[presetOf(game, values)],
  ...starting,
  ...(values.seat === "leader" && { enemy_turns: "auto" }),
});

/** Gives the changes to a form when its seat is chosen: the preset follows, unless it is a special one. */
export const seatChanges = ({ preset }, seat) => ({
  seat,
  preset: ["solo", "standard"].includes(preset) ? null : preset,
});

/** Gives a request's `preset` and `rules`. `starting` are the switches that a form lays over every preset. */
export function chosenRules(game, values, starting) {
  const preset = presetOf(game, values);
  const all = { ...usualSwitches(game, values, starting), ...values.switches };
  const written = ({ key, choices }) => `${key}=${choices.length > 0 ? all[key] : numberIn(all[key])}`;
  return { preset, rules: game.switches.filter(({ key }) => all[key] !== game.presets[preset][key]).map(written) };
}

/** `switches` are those to offer, and `how` is a sentence above them. */
export function RulesStep({ game, switches, starting, how, values, change }) {
  const presets = Object.keys(game.presets).map((name) => [
    name,
    presetName(game, name),
    wordsFor(game, `preset_${name}_how`),
  ]);
  const usual = usualSwitches(game, values, starting);
  const present = { ...usual, ...values.switches };
  const count = switches.filter(({ key }) => present[key] !== usual[key]).length;
  const chosen = { value: presetOf(game, values), onChange: (preset) => change({ preset, switches: {} }) };
  const presetChoices = html`<${Choices} name="preset" label=${say("rules")} options=${presets} ...${chosen} />`;

  function field(setting) {
    const { key } = setting;
    const set = (value) => change({ switches: { ...values.switches, [key]: value } });
    return html`<${SwitchField} key=${key} setting=${setting} value=${present[key]} onChange=${set} />`;
  }
  return html`
    <${Step} title=${say("rules")} topic="commands">
      ${presets.length > 1 && presetChoices}
      <${Folded} title=${count > 0 ? say("switches_changed", { count }) : say("switches")} open=${presets.length === 1}>
        <p class="quiet">${how}</p>
        <div class="switches">${switches.map(field)}</div>
      <//>
      ${game.reads_files && html`<${Packs} game=${game} />`}
    <//>`;
}
