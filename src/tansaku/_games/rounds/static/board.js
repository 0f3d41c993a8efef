// The board of exploration rounds: the clock and the order, the map or the distances, and the cards.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { html } from "../ui/html.js";
import { Cards } from "./cards.js";
import { GmBar } from "./gm/bar.js";
import { openLight } from "./gm/light.js";
import { openNewMap } from "./gm/new_map.js";
import { shownFrame, useHand } from "./hand.js";
import { Lanes } from "./lanes.js";
import { MapView } from "./map/map.js";
import { Clock, TurnOrder } from "./time.js";
import { isGm, say } from "./view.js";

export { Dock } from "./dock/dock.js";
export { Prompt } from "./prompt.js";

const LeadersTools = ({ hasGm }) => html`
  <div class="row">
    ${!hasGm && html`<${Button} class="small" onClick=${openLight}>${say("light")}<//>`}
    <${Button} class="small" onClick=${openNewMap}>${say("new_map")}<//>
  </div>`;

export function Board() {
  useHand();
  const frame = shownFrame();
  const { state, board } = frame;
  const mayMoveOn = !table.isGm && frame.seat.leads && !board.in_round;
  return html`
    <div class="rounds">
      <div class="r-top">
        <${Clock} state=${state} inRound=${board.in_round} />
        <${TurnOrder} order=${state.order} turn=${table.frame.board.turn?.who} />
        ${mayMoveOn && html`<${LeadersTools} hasGm=${state.rules.enemy_turns !== "auto"} />`}
      </div>
      <div class="r-stage">
        ${isGm() && html`<${GmBar} board=${board} />`}
        <${board.map ? MapView : Lanes} frame=${frame} />
      </div>
      <${Cards} board=${board} />
    </div>`;
}
