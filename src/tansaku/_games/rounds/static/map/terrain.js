// The map's ground. Its large layers take the rows as one text, and are drawn again only when that changes.
import { html, memo } from "../../ui/html.js";
import { Zones } from "./areas.js";
import { Light, LightMarks } from "./light.js";
import { crates, leaves, lines, pillars, runs, tiles, wallFaces } from "./shapes.js";

const Path = ({ kind, d }) => (d ? html`<path class=${kind} d=${d} />` : null);

/** `picture` is an address, and takes the place of the floor. */
const Floor = memo(({ plan, picture }) => {
  const rows = plan.split("\n");
  const [size, floor] = [{ width: rows[0].length, height: rows.length }, runs(rows, /[^# ]+/g)];
  return html`
    <defs>
      <pattern id="r-tile" width="2" height="2" patternUnits="userSpaceOnUse">
        <path class="check" d="M0 0h1v1h1v1h-1v-1h-1z" />
        <path class="joint" d="M0 0h2v2h-2zM1 0v2M0 1h2" />
      </pattern>
      <pattern id="r-rough" width="1" height="1" patternUnits="userSpaceOnUse">
        <path class="tufts" d="M.12 .38l.13 -.2l.13 .2zM.58 .52l.14 -.22l.14 .22zM.26 .86l.13 -.2l.13 .2z" />
      </pattern>
    </defs>
    <rect class="bounds" ...${size} />
    ${picture ? html`<image class="art" href=${picture} preserveAspectRatio="none" ...${size} />` : html`<path class="floor" d=${floor} />`}
    <path d=${floor} fill="url(#r-tile)" />`;
});

const Obstacles = memo(({ plan }) => {
  const rows = plan.split("\n");
  const rough = runs(rows, /~+/g);
  return html`
    ${rough && html`<path class="rough" d=${rough} /><path d=${rough} fill="url(#r-rough)" />`}
    <${Path} kind="wall" d=${runs(rows, /#+/g)} />
    <${Path} kind="crate" d=${crates(rows)} />
    <${Path} kind="pillar" d=${pillars(rows)} />
    <${Path} kind="leaf" d=${leaves(rows, /\+/g)} />
    <${Path} kind="leaf open" d=${leaves(rows, /\//g)} />`;
});

const WallFaces = memo(({ plan }) => html`<${Path} kind="edge" d=${wallFaces(plan.split("\n"))} />`);

function Reach({ map: { steps, move } }) {
  const ends = Object.keys(steps);
  return html`
    <${Path} kind="reach" d=${tiles(ends.filter((square) => steps[square] <= move))} />
    <${Path} kind="reach sneak" d=${tiles(ends.filter((square) => steps[square] > move))} />`;
}

export function Terrain({ map, picture, showsReach }) {
  const plan = map.rows.join("\n");
  const doors = (open) => lines(map.doors.filter((door) => door.open === open).map(({ line }) => line));
  return html`
    <${Floor} plan=${plan} picture=${picture} />
    <${Obstacles} plan=${plan} />
    <${Light} map=${map} plan=${plan} />
    ${showsReach && html`<${Reach} map=${map} />`}
    <${Zones} zones=${map.zones} />
    <${WallFaces} plan=${plan} />
    <${Path} kind="edge" d=${lines(map.walls)} />
    <${Path} kind="door" d=${doors(false)} />
    <${Path} kind="door open" d=${doors(true)} />
    ${map.lamps && html`<${LightMarks} map=${map} plan=${plan} />`}`;
}
