// The board of exploration rounds: the clock and the order, the map or the distances, and the cards.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { html } from "../ui/html.js";
import { Cards } from "./cards.js";
import { GmBar } from "./gm/bar.js";
import { openNewMap } from "./gm/new_map.js";
import { Lanes } from "./lanes.js";
import { MapView } from "./map/map.js";
import { Clock, TurnOrder } from "./time.js";
import { isGm, say } from "./view.js";

export { Dock } from "./dock/dock.js";
export { Prompt } from "./prompt.js";

export function Board({ frame }) {
  const { state, board } = frame;
  const mayMoveOn = !table.isGm && frame.seat.leads && !board.in_round;
  return html`
    <div class="rounds">
      <div class="r-top">
        <${Clock} state=${state} inRound=${board.in_round} />
        <${TurnOrder} state=${state} />
        ${mayMoveOn && html`<${Button} class="small" onClick=${openNewMap}>${say("new_map")}<//>`}
      </div>
      <div class="r-stage">
        ${isGm() && html`<${GmBar} board=${board} />`}
        <${board.map ? MapView : Lanes} frame=${frame} />
      </div>
      <${Cards} board=${board} />
    </div>`;
}
