// Aiming an area or a teleport on the map. The server's `aim` says what it would catch, and the dock confirms it.
import { useAnswer } from "../../table/answers.js";
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { Chance } from "../../ui/figures.js";
import { classes, html, useLayoutEffect } from "../../ui/html.js";
import { redraw } from "../../ui/redraw.js";
import { Badge } from "../badge.js";
import { lineFor, sendPower, shownFrame } from "../hand.js";
import { lineOf } from "../line_form.js";
import { change, creatureOf, NOTHING_CHOSEN, say, sizeOf, turnKey } from "../view.js";

// A drag asks no more often than this, so that it stays within the server's rate limit.
const ASKING_MS = 150;

/** What is being aimed, or null. `square` is under the finger, `asked` lags behind it, and `facts` are the answer. */
export let aiming = null;

export const isAiming = () => aiming !== null;

const sceneKey = (frame) => `${turnKey(frame)}/${frame.board.map && sizeOf(frame.board.map)}/${table.viewingAs}`;

/**
 * Starts to aim the power of `who` that `words` name, as they follow `verb` in a line that lacks only the square.
 * `prefix` goes before the verb, and is a command and then the user, as in `react p1`.
 */
export function startAiming({ who, words, name, teleport = false, verb = "cast", prefix = "" }) {
  const question = [lineFor(who, "aim"), prefix.split(" ").slice(1), words];
  const send = (square) => sendPower(who, prefix, lineOf([verb, words, square && String(square)]));
  aiming = { name, teleport, question, send, scene: sceneKey(table.frame), square: null, asked: null, facts: null };
  change({ ...NOTHING_CHOSEN, tool: null });
  // The dialog that was just closed gives the focus back first.
  setTimeout(() => document.querySelector(".r-screen")?.focus({ preventScroll: true }));
}

export function stopAiming() {
  aiming = null;
  redraw();
}

/** Moves the aim to a square, unless the area has no aim. */
export function aimAt(square) {
  const state = aiming;
  if (!state || state.facts?.aimed === false || String(square) === String(state.square)) return;
  state.square = square;
  if (!state.resting) catchUp(state);
  redraw();
}

function catchUp(state) {
  state.resting = state.asked !== state.square;
  if (!state.resting) return;
  state.asked = state.square;
  setTimeout(catchUp, ASKING_MS, state);
  redraw();
}

/** Uses the power, but only on what is on screen. */
export async function confirmAim() {
  const state = aiming;
  if (!state?.isReady || state.square !== state.asked || state.isSent) return;
  state.isSent = true;
  try {
    await state.send(state.square);
  } finally {
    state.isSent = false;
  }
  if (aiming === state) stopAiming();
}

table.onUpdate(({ frame }) => {
  if (aiming && (shownFrame().prompt || aiming.scene !== sceneKey(frame))) aiming = null;
});

function Caught({ id, name, side, ally, spared, chance }) {
  const creature = creatureOf(id);
  return html`
    <li class=${classes(ally && !spared && "ally")}>
      ${creature && html`<${Badge} of=${creature} />`}${name}
      ${side && html`<small>${side}</small>`}
      <${Chance} of=${chance} />
    </li>`;
}

function Outcome({ facts, refusal }) {
  if (refusal) return html`<p class="refused">${refusal}</p>`;
  if (!facts?.placed) return html`<p class="quiet">${say(aiming.teleport ? "aim_where_to" : "aim_where")}</p>`;
  if (facts.caught.length === 0) return html`<p class="quiet">${facts.summary}</p>`;
  const each = facts.caught.map((one) => html`<${Caught} key=${one.id} ...${one} />`);
  return html`<ul tabindex="0" aria-label=${facts.summary}>${each}</ul>`;
}

/** Takes the dock's place while aiming. Its height never changes, or the map would shift under the finger. */
export function AimingDock() {
  const state = aiming;
  const { facts, refusal, isFresh } = useAnswer(state && lineOf([state.question, state.asked && String(state.asked)]));
  const isReady = Boolean(state && isFresh && !refusal && facts?.placed && state.square === state.asked);
  useLayoutEffect(() => {
    if (!state) return;
    Object.assign(state, { facts, isReady, isRefused: Boolean(refusal) });
    redraw();
  }, [state, facts, isReady, refusal]);
  if (!state) return null;
  const hasAllies = !refusal && facts?.hostile && facts.caught.some(({ ally, spared }) => ally && !spared);
  return html`
    <div class="r-dock r-aiming" onKeyDown=${({ key }) => key === "Escape" && stopAiming()}>
      <div class=${classes("r-caught", facts?.hostile && "hostile")} role="status">
        <${Outcome} facts=${facts} refusal=${refusal} />
      </div>
      <div class="r-main">
        <${Button} class="primary next-step" disabled=${!isReady} onClick=${confirmAim}>
          ${say("aim_confirm", { name: state.name })}
          <small>${hasAllies ? say("aim_allies_too") : facts?.note}</small>
        <//>
        <${Button} class="r-end" onClick=${stopAiming}>${say("aim_cancel")}<//>
      </div>
    </div>`;
}
