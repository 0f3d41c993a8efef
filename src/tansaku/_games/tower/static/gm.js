// The GM's own tools in the tower: noise, charts, enemies, and fights played elsewhere.
import { h, select } from "../dom.js";
import { commandForm } from "../table/menus.js";
import { table } from "../table/session.js";
import { listed, t } from "../words.js";
import { moveButton } from "./town.js";

const number = (props) => h("input", { type: "number", required: true, ...props });
const closeTools = () => document.querySelector("dialog[open]")?.close();

export function gmTools() {
  const { state, board } = table.frame;
  const closing = (key, line) => h("button", { onclick: async () => (await table.send(line, null)) && closeTools() }, t(`ui_tower.${key}`));
  const fields = ["intrusion", "gold", "floor"].map((name) => [name, t(`ui_tower.${name}`)]);
  return [
    state.phase === "combat" && [
      h("h3", null, t("ui_tower.elsewhere")),
      h("div", { class: "row" }, closing("cleanup", "cleanup"), closing("win", "win"), closing("lose", "lose")),
    ],
    h("h3", null, t("ui_tower.improvise")),
    h(
      "div",
      { class: "row fields" },
      commandForm("chart", t("ui_tower.roll_chart"), [[t("ui_tower.chart"), select(board.gm.charts, "event")]], closeTools),
      commandForm("raise", t("ui_tower.raise"), [[t("ui_tower.intrusion"), number({ value: 1 })]], closeTools),
      closing("intrude", "intrude"),
    ),
    commandForm(
      "enemy add",
      t("ui_tower.add_enemy"),
      [
        [t("ui_tower.enemy"), h("input", { required: true, list: "kinds" })],
        ["Lv", number({ min: 1, value: Object.values(state.party)[0].level })],
        [t("ui_tower.count"), number({ min: 1, value: 1 })],
      ],
      closeTools,
    ),
    h("datalist", { id: "kinds" }, board.gm.kinds.map((name) => h("option", { value: name }))),
    commandForm("give", t("ui_tower.give"), [
      [t("ui_tower.item"), h("input", { required: true })],
      [t("ui_tower.count"), number({ min: 1, value: 1 })],
    ]),
    commandForm("set", t("ui.change"), [[t("ui_tower.field"), select(fields)], [t("ui_tower.value"), number({ min: 0 })]]),
  ];
}

export function drawLineup({ board: { gm } }) {
  if (!gm?.lineup.length) return null;
  const names = listed(gm.lineup.map(({ name, level }) => `${name} Lv${level}`));
  return h(
    "section",
    { class: "lineup card row" },
    h("span", { class: "chip" }, t("ui.secret")),
    h("span", { class: "grow" }, t("ui_tower.lineup", { names })),
    moveButton(t("ui_tower.fight_ordinary"), "fight"),
    moveButton(t("ui_tower.fight_event"), "fight event"),
    moveButton(t("ui_tower.remove"), `enemy remove ${gm.lineup.at(-1).id}`),
  );
}
