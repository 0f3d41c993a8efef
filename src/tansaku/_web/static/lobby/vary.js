// Choosing what a simulation compares. `varied` holds, by key, the values that are ticked or the numbers as typed.
import { Checkbox, Select, TextField } from "../ui/fields.js";
import { html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";
import { CardButton, presetName, Step, wordsFor } from "./parts.js";

const say = (key, values) => t(`ui_lobby_vary.${key}`, values);

/** Gives a request's `vary`. */
export function chosenVariants(varied) {
  const valuesIn = (chosen) => (Array.isArray(chosen) ? chosen : chosen.split(/[\s,，、]+/).filter(Boolean));
  const pairs = Object.entries(varied).map(([key, chosen]) => [key, valuesIn(chosen)]);
  return pairs.filter(([, values]) => values.length > 0).map(([key, values]) => `${key}=${values}`);
}

function comparable(game, switches, takesLevel) {
  const presets = Object.keys(game.presets).map((value) => ({ value, name: presetName(game, value) }));
  return [
    takesLevel && { key: "level", name: say("level"), help: say("level_how"), choices: [] },
    presets.length > 1 && { key: "preset", name: say("preset"), choices: presets },
    ...switches,
  ].filter(Boolean);
}

function Varied({ setting: { name, help, choices }, chosen, isNew, set, remove }) {
  const element = useRef();
  useLayoutEffect(() => void (isNew && element.current.querySelector("input").focus()), []);

  function box({ value, name: label }) {
    const all = choices.map((choice) => choice.value);
    const tick = (on) => set(all.filter((one) => (one === value ? on : chosen.includes(one))));
    const ticked = chosen.includes(value);
    return html`<${Checkbox} key=${value} class="choice" label=${label} value=${ticked} onChange=${tick} />`;
  }
  const typed = { required: true, maxlength: 100, placeholder: "3, 5, 7", "aria-label": name };
  return html`
    <li ref=${element}>
      <fieldset class="varied">
        <legend>${name}</legend>
        ${help && html`<small class="quiet">${help}</small>`}
        <div class="row">
          ${choices.length > 0 ? choices.map(box) : html`<${TextField} value=${chosen} onChange=${set} ...${typed} />`}
          <${CardButton} of=${name} action=${say("remove")} onClick=${remove} />
        </div>
      </fieldset>
    </li>`;
}

export function VaryStep({ game, switches, offered, varied, setVaried }) {
  const [added, setAdded] = useState(null);
  const adder = useRef();
  const settings = comparable(game, switches, offered.takes_level);
  if (settings.length === 0) return null;
  const settingOf = (key) => settings.find((setting) => setting.key === key);

  function add(key) {
    const { choices } = settingOf(key);
    setAdded(key);
    setVaried({ ...varied, [key]: choices.length > 0 ? choices.map(({ value }) => value) : "" });
  }

  function row(key) {
    const { [key]: chosen, ...others } = varied;
    const set = (values) => setVaried({ ...varied, [key]: values });
    function remove() {
      setVaried(others);
      adder.current.querySelector("select").focus();
    }
    return html`<${Varied} setting=${settingOf(key)} isNew=${key === added} ...${{ chosen, set, remove }} />`;
  }

  const unused = settings.filter(({ key }) => !(key in varied)).map(({ key, name }) => [key, name]);
  return html`
    <${Step} title=${say("title")}>
      <p class="quiet">${wordsFor(game, "test_vary")}</p>
      <${List} class="stack" items=${Object.keys(varied)} keyOf=${(key) => key}>${row}<//>
      <div class="row" ref=${adder}>
        <${Select} aria-label=${say("add")} options=${[["", say("add")], ...unused]} value="" onChange=${add} />
        <small class="quiet">${say("most", { most: offered.most_variants })}</small>
      </div>
    <//>`;
}
