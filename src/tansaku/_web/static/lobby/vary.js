// Choosing what a simulation compares: a key and some of its values, a row for each.
import { h, select } from "../dom.js";
import { t } from "../words.js";
import { presetName } from "./parts.js";

const say = (key, values) => t(`ui_lobby_test.${key}`, values);

export function varyPicker(game, switches, { most_variants: most, takes_level: takesLevel }) {
  const presets = Object.keys(game.presets);
  const offered = [
    takesLevel && { key: "level", title: say("vary_level"), help: say("vary_level_how"), values: [] },
    presets.length > 1 && { key: "preset", title: say("vary_preset"), help: "", values: presets, name: (value) => presetName(game, value) },
    ...switches.map((one) => ({ ...one, title: `${one.key}｜${one.help.split(/[:：]/)[0]}` })),
  ].filter(Boolean);
  if (offered.length === 0) return null;
  const rows = new Map();
  const list = h("div", { class: "stack" });
  const adder = select([["", say("vary_add")], ...offered.map(({ key, title }) => [key, title])], "", { "aria-label": say("vary_add"), onchange: add });

  function add() {
    const { key, title, help, values, name = (value) => value } = offered.find((one) => one.key === adder.value);
    const option = adder.selectedOptions[0];
    const boxes = values.map((value) => h("input", { type: "checkbox", value, checked: true }));
    const typed = h("input", { required: true, maxlength: 100, placeholder: "3, 5, 7", "aria-label": title });
    const controls = values.length ? boxes.map((box) => h("label", { class: "choice" }, box, name(box.value))) : typed;
    const onclick = () => {
      rows.delete(key);
      row.remove();
      option.disabled = false;
      adder.focus();
    };
    const remove = h("button", { type: "button", class: "small ghost", "aria-label": t("ui_lobby.of", { name: key, action: say("vary_remove") }), onclick }, say("vary_remove"));
    const row = h("fieldset", { class: "varied" }, h("legend", null, values.length && key !== "preset" ? key : title), help && h("small", { class: "quiet" }, help), h("div", { class: "row" }, controls, remove));
    rows.set(key, () => (values.length ? boxes.filter((box) => box.checked).map((box) => box.value) : typed.value.split(/[\s,，、]+/).filter(Boolean)));
    list.append(row);
    [option.disabled, adder.value] = [true, ""];
    row.querySelector("input").focus();
  }

  return {
    element: [list, h("div", { class: "row" }, adder, h("small", { class: "quiet" }, say("vary_most", { most })))],
    chosen: () => [...rows].filter(([, values]) => values().length).map(([key, values]) => `${key}=${values()}`),
  };
}
