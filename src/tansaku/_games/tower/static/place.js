// Where the party is: the scene, the floor as a path, the climb so far, and the intrusion gauge.
import { classes, html } from "../ui/html.js";
import { t } from "../words.js";
import { Scenery } from "./scenery.js";

const FLOORS_A_STRATUM = 5;
const oneTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

function Path({ state: { area, areas, floor }, board: { visited, stairs_open } }) {
  const hasBoss = floor % FLOORS_A_STRATUM === 0 && !stairs_open;
  const end = hasBoss ? ["♛", t("ui_tower.boss_room")] : ["▲", t("ui_tower.stairs")];
  const stop = (number) => {
    const [sign, name] = number === areas ? end : [number, t("ui_tower.area", { area: number })];
    const look = classes(number === area && "here", visited.includes(number) && "visited", number === areas && "last");
    const current = number === area ? "location" : null;
    return html`<li class=${look} aria-current=${current} title=${name} aria-label=${name}>${sign}</li>`;
  };
  return html`<ol class="path" aria-label=${t("ui_tower.path")}>${oneTo(areas).map(stop)}</ol>`;
}

function Climb({ state: { floor, stratum, highest_floor } }) {
  const top = stratum * FLOORS_A_STRATUM;
  const storey = (number) => {
    const climbed = number < floor || number <= highest_floor;
    return html`<li class=${classes(number === floor && "here", climbed && "climbed", number === top && "boss")}>${number}F</li>`;
  };
  const floors = oneTo(FLOORS_A_STRATUM).map((down) => top + 1 - down);
  return html`<ol class="climb" aria-label=${t("ui_tower.climb")}>${floors.map(storey)}</ol>`;
}

const TownScene = ({ guild }) => html`
  <section class="scene">
    <${Scenery} kind="town" seed=${3} />
    <div class="scene-title"><small>${guild ?? t("ui_tower.town_over")}</small><h2>${t("ui_tower.town")}</h2></div>
  </section>`;

export function Scene({ frame: { state, board } }) {
  if (board.town) return html`<${TownScene} guild=${state.guild} />`;
  return html`
    <section class=${classes("scene", state.combat && "embattled", state.rules.story === "on" && "storied")}>
      <${Scenery} kind=${board.stratum.scenery} seed=${state.floor * 16 + state.area} />
      <div class="scene-title">
        <small>${t("ui_tower.stratum", { stratum: state.stratum, name: board.stratum.name })}</small>
        <h2>${t("ui_tower.whereabouts", state)}</h2>
        ${!state.combat && html`<p>${board.description}</p>`}
      </div>
      <${Path} state=${state} board=${board} />
      <${Climb} state=${state} />
    </section>`;
}

export function Intrusion({ frame: { state, board } }) {
  const [{ intrusion }, { threshold, foe_beaten, quarry }] = [state, board];
  const notch = (value) => {
    const look = classes(value <= intrusion && "lit", value % 5 === 0 && "checked", value === threshold && "next");
    return html`<i class=${look} style=${{ "--heat": Math.min(value / 12, 1) }} />`;
  };
  const range = { "aria-valuenow": intrusion, "aria-valuemin": 0, "aria-valuemax": threshold };
  return html`
    <section class=${classes("intrusion card", foe_beaten && "calm")}>
      <div class="intrusion-value"><small>${t("ui_tower.intrusion")}</small><b>${intrusion}</b></div>
      <div class="grow">
        <div class="notches" role="meter" aria-label=${t("ui_tower.intrusion")} ...${range}>
          ${oneTo(Math.min(Math.max(threshold, 15), 40)).map(notch)}
        </div>
        <small class="quiet">${foe_beaten ? t("ui_tower.foe_beaten") : t("ui_tower.next_check", { threshold })}</small>
        ${quarry && !foe_beaten && html`<small class="quiet quarry">${t("ui_tower.quarry", { ...quarry, known: quarry.known.length })}</small>`}
      </div>
    </section>`;
}
