// The map on the board, with its hint and its zoom buttons.
import { Button, useAction } from "../../ui/button.js";
import { classes, html, useState } from "../../ui/html.js";
import { hand } from "../hand.js";
import { creatureOf, isGm, say, view } from "../view.js";
import { aiming } from "./aiming.js";
import { AimedArea, Crosshair, ZoneNames } from "./areas.js";
import { useBrush } from "./brush.js";
import { Camera } from "./camera.js";
import { describeCursor, keysFor, tap } from "./choosing.js";
import { homeOf, useFollowing } from "./following.js";
import { useGestures } from "./gestures.js";
import { LensSelect } from "./light.js";
import { usePicture } from "./picture.js";
import { tiles } from "./shapes.js";
import { Terrain } from "./terrain.js";
import { Bound, MeleeReach, Tokens } from "./tokens.js";

const ZOOM_STEP = 1.3;

function hintFor({ board, prompt }) {
  if (aiming) return aiming.facts?.aimed && say("aim_hint");
  if (view.tool === "place") return say("hint_place", creatureOf(view.selected));
  if (view.tool === "party") return say("hint_place_party");
  if (view.tool) return say(["erase", "torch", "clear"].includes(view.tool) ? `hint_${view.tool}` : "hint_draw");
  if (view.square) return describeCursor(board);
  if (prompt || Object.keys(board.map.steps).length === 0) return null;
  const [x, y] = homeOf(board);
  return say(hand ? "hint_aside" : !isGm() && board.map.lit[y][x] === " " ? "hint_grope" : "hint_move");
}

const Control = ({ name, sign, ...props }) =>
  html`<${Button} aria-label=${say(name)} title=${say(name)} data-sign=${sign} data-repeats ...${props} />`;

export function MapView({ frame }) {
  const { board } = frame;
  const [camera] = useState(() => new Camera());
  const [picture, brush] = [usePicture(board.map.picture), useBrush()];
  const [onTap] = useAction(tap);
  const gestures = useGestures(camera, brush, onTap);
  const isIdle = !view.tool && !aiming;
  useFollowing(camera, board);
  return html`
    <div class=${classes("r-map", board.map.picture && "pictured", !isIdle && "editing", hand && "aside", board.light !== "bright" && "gloomy")}>
      <div class="r-screen" tabindex="0" role="application" aria-label=${say(aiming ? "aim_keys" : "map_keys")} data-repeats onKeyDown=${keysFor(camera, onTap)}>
        <svg class="r-picture" aria-hidden="true" ref=${camera.screen} ...${gestures}>
          <svg x="50%" y="50%" overflow="visible">
            <g ref=${camera.world}>
              <${Terrain} map=${board.map} picture=${picture} showsReach=${isIdle} />
              ${isIdle && html`<${MeleeReach} board=${board} />`}
              ${aiming && html`<${AimedArea} map=${board.map} />`}
              ${view.square && html`<rect class="cursor" x=${view.square[0]} y=${view.square[1]} width="1" height="1" rx="0.1" />`}
              ${hand && html`<${Bound} board=${board} />`}
              <${Tokens} frame=${frame} />
              <${ZoneNames} zones=${board.map.zones} />
              ${aiming && html`<${Crosshair} />`}
              <path class="wet" d=${tiles(brush.wet)} />
            </g>
          </svg>
        </svg>
      </div>
      <p class="r-hint" aria-live="polite">${hintFor(frame)}</p>
      <${LensSelect} board=${board} />
      <div class="r-zoom">
        <${Control} name="zoom_in" sign="+" onClick=${() => camera.zoomBy(ZOOM_STEP)} />
        <${Control} name="zoom_out" sign="−" onClick=${() => camera.zoomBy(1 / ZOOM_STEP)} />
        <${Control} name="centre" sign="◎" onClick=${() => camera.centreOn(homeOf(board))} />
      </div>
    </div>`;
}
