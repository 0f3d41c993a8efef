// Where the party is: the scene, the floor as a path, the climb so far, and the intrusion gauge.
import { h } from "../dom.js";
import { t } from "../words.js";
import { drawScenery } from "./scenery.js";

const FLOORS_A_STRATUM = 5;

function drawPath({ area, areas, floor }, { visited, stairs_open }) {
  const stop = (number) => {
    const last = number === areas;
    const boss = floor % FLOORS_A_STRATUM === 0 && !stairs_open;
    const name = last ? t(boss ? "ui_tower.boss_room" : "ui_tower.stairs") : t("ui_tower.area", { area: number });
    const classes = [number === area && "here", visited.includes(number) && "visited", last && "last"];
    return h("li", { class: classes, "aria-current": number === area ? "location" : null, title: name, "aria-label": name }, last ? (boss ? "♛" : "▲") : number);
  };
  return h("ol", { class: "path", "aria-label": t("ui_tower.path") }, Array.from({ length: areas }, (_, index) => stop(index + 1)));
}

function drawClimb({ floor, stratum, highest_floor }) {
  const top = stratum * FLOORS_A_STRATUM;
  const storey = (number) =>
    h("li", { class: [number === floor && "here", (number < floor || number <= highest_floor) && "climbed", number === top && "boss"] }, `${number}F`);
  return h("ol", { class: "climb", "aria-label": t("ui_tower.climb") }, Array.from({ length: FLOORS_A_STRATUM }, (_, down) => storey(top - down)));
}

export function drawScene({ state, board }) {
  if (board.town) {
    const title = h("div", { class: "scene-title" }, h("small", null, state.guild ?? t("ui_tower.town_over")), h("h2", null, t("ui_tower.town")));
    return h("section", { class: "scene" }, drawScenery("town", 3), title);
  }
  const title = h(
    "div",
    { class: "scene-title" },
    h("small", null, t("ui_tower.stratum", { stratum: state.stratum, name: board.stratum.name })),
    h("h2", null, t("ui_tower.whereabouts", state)),
    !state.combat && h("p", null, board.description),
  );
  return h("section", { class: ["scene", state.combat && "embattled"] }, drawScenery(board.stratum.scenery, state.floor * 16 + state.area), title, drawPath(state, board), drawClimb(state));
}

export function drawIntrusion({ state: { intrusion }, board: { threshold, foe_beaten } }) {
  const notches = Math.min(Math.max(threshold, 15), 40);
  const notch = (value) => h("i", { class: [value <= intrusion && "lit", value % 5 === 0 && "check", value === threshold && "next"], vars: { heat: Math.min(value / 12, 1) } });
  const outlook = foe_beaten ? t("ui_tower.foe_beaten") : t("ui_tower.next_check", { threshold });
  const meter = { role: "meter", "aria-label": t("ui_tower.intrusion"), "aria-valuenow": intrusion, "aria-valuemin": 0, "aria-valuemax": threshold };
  return h(
    "section",
    { class: ["intrusion", "card", foe_beaten && "calm"] },
    h("div", { class: "intrusion-value" }, h("small", null, t("ui_tower.intrusion")), h("b", null, intrusion)),
    h("div", { class: "grow" }, h("div", { class: "notches", ...meter }, Array.from({ length: notches }, (_, index) => notch(index + 1))), h("small", { class: "quiet" }, outlook)),
  );
}

/** The whole screen answers an F.O.E. or a boss. It takes no clicks, and the log says the same. */
export function announce(kind, text) {
  document.querySelector(".arrival")?.remove();
  const arrival = h("div", { class: ["arrival", kind], "aria-hidden": true }, h("div", null, h("b", null, kind === "foe" ? "F.O.E." : "BOSS"), h("p", null, text.replace(/^[!！\s]+/, ""))));
  document.body.append(arrival);
  setTimeout(() => arrival.remove(), 2800);
  if (kind === "foe" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([180, 80, 320]);
}
