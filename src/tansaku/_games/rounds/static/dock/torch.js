// Lighting a torch or a lantern, and handling one that is alight.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { classes, html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { FlameChip, FlameSign } from "../flame.js";
import { lineFor, shownFrame } from "../hand.js";
import { creatureOf, isGm, runs, say, termsOf } from "../view.js";

const HEADINGS = [..."↖↑↗←·→↙↓↘"].map((arrow, place) => ({
  arrow,
  step: [(place % 3) - 1, Math.floor(place / 3) - 1],
}));

/** Gives why a creature cannot handle a flame now, or cannot spend an action on it. The GM may at any other time. */
function obstacles(who) {
  const { turn, in_round: inRound } = shownFrame().board;
  if (turn?.mine && turn.who === who) return { isTurn: true, costly: !turn.action && say("flame_no_action") };
  const why = inRound && !isGm() && say("flame_not_now");
  return { free: why, costly: why };
}

function Beam({ at, map, deed }) {
  function heading({ arrow, step }) {
    const [x, y] = at.map((place, axis) => place + step[axis]);
    const isOnMap = arrow !== "·" && map.rows[y]?.[x];
    return isOnMap ? deed(`${x},${y}`, `${arrow}\uFE0E`) : html`<span key=${arrow} />`;
  }
  return html`
    <h3>${say("flame_point")}</h3>
    <div class="r-compass" role="group" aria-label=${say("flame_point")}>${HEADINGS.map(heading)}</div>`;
}

function Flames({ creature: { id, flame, at }, close }) {
  const [{ isTurn, free, costly }, { map }] = [obstacles(id), table.frame.board];
  const send = (word) => table.sendAnyTime(lineFor(id, `torch ${table.handle(id)} ${word}`)).then(close);
  const deed = (word, label, { why = free, ...props } = {}) =>
    html`<${Button} key=${word} disabled=${Boolean(why)} onClick=${() => send(word)} ...${props}>${label}<//>`;
  const usual = flame?.kind ?? "torch";
  function kindle([kind, name]) {
    const isRest = kind === flame?.kind && !flame.lit;
    const label = html`<b>${name}</b><small>${isRest ? say("flame_rest", flame) : say(`flame_about_${kind}`)}</small>`;
    const isObvious = kind === usual && (!flame?.lit || flame.low);
    return deed(kind, label, { why: costly, class: classes(isObvious && "primary"), "data-flame": kind });
  }
  const hood = say(flame?.hooded ? "flame_unhood" : "flame_hood");
  const handling = () => html`
    <div class="row">
      <${FlameChip} of=${flame} />
      ${deed("off", say("flame_douse"))}
      ${flame.kind === "lantern" && deed("hood", isTurn ? say("takes_action", { deed: hood }) : hood, { why: costly })}
    </div>
    ${flame.kind === "bullseye" && at && html`<${Beam} ...${{ at, map, deed }} />`}`;
  const title = say(flame?.lit ? "flame_replace" : "flame_kindle");
  return html`
    ${costly && html`<p class="r-warning" role="note">${costly}</p>`}
    ${flame?.lit && handling()}
    <h3>${isTurn ? say("takes_action", { deed: title }) : title}</h3>
    <div class="r-flames">${Object.entries(termsOf("flame")).map(kindle)}</div>`;
}

function openFlames({ id, name }) {
  const draw = (close) => html`<${Flames} creature=${creatureOf(id)} close=${close} />`;
  openDialog(say("flame_of", { name }), draw, { lastsWhile: () => Boolean(creatureOf(id)) });
}

export function FlameButton({ of: creature, named }) {
  const { flame, here, hp } = creature;
  if (!(runs(creature) && here && hp > 0)) return null;
  return html`
    <${Button} class=${classes("r-action r-flame", flame?.lit && flame.low && "low")} data-torch=${creature.id} onClick=${() => openFlames(creature)}>
      ${named && html`<${Badge} of=${creature} named />`}
      <${FlameSign} isLit=${Boolean(flame?.lit)} />${say("flame")}…
      ${flame?.lit && html`<small>${say("minutes_short", flame)}</small>`}
    <//>`;
}

/** Lists those whose flame is worth a button unasked: any that this seat is playing, if it has one or may need one. */
export function bearers({ board, actions, seat }, user) {
  const isListed = ({ id }) => actions.some(({ words: [verb, who] }) => verb === "torch" && who === id);
  const own = user ? [user] : seat.leads && !board.in_round ? board.creatures.filter(({ hero }) => hero) : [];
  return own.filter((one) => one.flame || isListed(one) || (one.hero && board.light !== "bright"));
}
