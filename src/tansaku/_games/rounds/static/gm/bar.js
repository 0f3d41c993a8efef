// The GM's row of tools above the map, which becomes the brushes while drawing.
import { Button } from "../../ui/button.js";
import { html } from "../../ui/html.js";
import { isPainting, isPaintingLight, LIGHT_BRUSHES } from "../map/brush.js";
import { change, NOTHING_CHOSEN, say, view } from "../view.js";
import { openAreas } from "./areas.js";
import { openHiddenTurns } from "./hidden_turns.js";
import { openLight } from "./light.js";
import { openNewCreature } from "./new_creature.js";
import { openNewMap } from "./new_map.js";
import { openSight } from "./sight.js";

const BRUSHES = ["wall", "floor", "door", "half", "three-quarters", "difficult"];

const Tool = ({ name, ...props }) => html`<${Button} class="small" ...${props}>${say(name)}<//>`;

function Brushes({ board: { map } }) {
  const terrains = map.walls.length + map.doors.length > 0 ? [...BRUSHES, "erase"] : BRUSHES;
  const [kind, brushes] = isPaintingLight() ? ["brush", LIGHT_BRUSHES] : ["terrain", terrains];
  const brush = (tool) =>
    html`<${Tool} key=${tool} name="${kind}_${tool}" aria-pressed=${view.tool === tool} onClick=${() => change({ tool })} />`;
  return html`<${Tool} name="stop_drawing" onClick=${() => change({ tool: null })} />${brushes.map(brush)}`;
}

const Tools = ({ board: { map, areas, in_round: inRound } }) => html`
  ${areas.length > 0 && html`<${Tool} name="area_members" onClick=${openAreas} />`}
  <${Tool} name="add_creature" onClick=${openNewCreature} />
  <${Tool} name=${map ? "sight" : "sight_and_distance"} onClick=${openSight} />
  <${Tool} name="light" onClick=${openLight} />
  ${map && html`<${Tool} name="draw" onClick=${() => change({ ...NOTHING_CHOSEN, tool: "wall" })} />`}
  <${Tool} name="new_map" disabled=${inRound} onClick=${openNewMap} />
  <${Tool} name="hidden_turns" onClick=${openHiddenTurns} />`;

export const GmBar = ({ board }) => html`
  <div class="r-gm" key=${isPainting()} role="group" aria-label="GM">
    <${isPainting() ? Brushes : Tools} board=${board} />
  </div>`;
