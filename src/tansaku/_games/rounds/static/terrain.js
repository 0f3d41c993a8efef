// The map's picture, in squares as units. Each kind of ground is one path, so that a large map stays light.
import { svg } from "../dom.js";
import { hueOf, view } from "./view.js";

export const TERRAINS = { "#": "wall", ".": "floor", o: "half", O: "three-quarters", "+": "door", "/": "open_door", " ": "unseen" };

/** A path of every run of squares that matches. */
function runs(rows, pattern) {
  return rows.flatMap((row, y) => [...row.matchAll(pattern)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1h${-run.length}z`)).join("");
}

const each = (rows, pattern, shape) => rows.flatMap((row, y) => [...row.matchAll(pattern)].map(({ index }) => shape(index, y))).join("");
const path = (kind, d) => d && svg("path", { class: kind, d });
export const squaresPath = (squares) => squares.map((square) => `M${square.replace(",", " ")}m.06 .06h.88v.88h-.88z`).join("");

const linesPath = (lines) => lines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");

function wallFaces(rows) {
  const open = (x, y) => /[^# ]/.test(rows[y]?.[x] ?? " ");
  return each(rows, /#/g, (x, y) =>
    [open(x, y - 1) && `M${x} ${y}h1`, open(x, y + 1) && `M${x} ${y + 1}h1`, open(x - 1, y) && `M${x} ${y}v1`, open(x + 1, y) && `M${x + 1} ${y}v1`].filter(Boolean).join(""),
  );
}

/** `picture` is an element to take the place of the floor. */
export function drawTerrain({ rows, lit, walls, doors, steps, move }, picture) {
  const [width, height] = [rows[0].length, rows.length];
  const liesAcross = (x, y) => /[#+/]/.test(`${rows[y][x - 1]}${rows[y][x + 1]}`);
  const door = (x, y) => (liesAcross(x, y) ? `M${x} ${y + 0.34}h1v.32h-1z` : `M${x + 0.34} ${y}h.32v1h-.32z`);
  const remembered = rows.map((row, y) => [...row].map((square, x) => (square !== " " && square !== "#" && lit[y][x] === " " ? "?" : " ")).join(""));
  const tile = svg("pattern", { id: "r-tile", width: 2, height: 2, patternUnits: "userSpaceOnUse" }, path("check", "M0 0h1v1h1v1h-1v-1h-1z"), path("joint", "M0 0h2v2h-2zM1 0v2M0 1h2"));
  const floor = runs(rows, /[^# ]+/g);
  const ends = Object.keys(steps);
  return [
    svg("defs", null, tile),
    svg("rect", { class: "bounds", width, height }),
    picture ?? path("floor", floor),
    svg("path", { d: floor, fill: "url(#r-tile)" }),
    !view.tool && path("reach", squaresPath(ends.filter((square) => steps[square] <= move))),
    !view.tool && path("reach sneak", squaresPath(ends.filter((square) => steps[square] > move))),
    path("wall", runs(rows, /#+/g)),
    path("crate", each(rows, /o/g, (x, y) => `M${x + 0.22} ${y + 0.22}h.56v.56h-.56zl.56 .56m0 -.56l-.56 .56`)),
    path("pillar", each(rows, /O/g, (x, y) => `M${x + 0.13} ${y + 0.5}a.37 .37 0 1 0 .74 0a.37 .37 0 1 0 -.74 0m.17 0a.2 .2 0 1 0 .4 0a.2 .2 0 1 0 -.4 0`)),
    path("leaf", each(rows, /\+/g, door)),
    path("leaf open", each(rows, /\//g, door)),
    path("remembered", runs(remembered, /\?+/g)),
    path("edge", wallFaces(rows) + linesPath(walls)),
    path("door", linesPath(doors.filter(({ open }) => !open).map(({ line }) => line))),
    path("door open", linesPath(doors.filter(({ open }) => open).map(({ line }) => line))),
  ];
}

const COVER_MARKS = { half: "½", "three-quarters": "¾", total: "■" };

export function drawToken(creature, { acting, targetable }) {
  const { at, size, hp, max_hp: most } = creature;
  const states = [!creature.hero && "foe", creature.secret && "hidden", hp === 0 && "down", creature.sneaking && "sneaking"];
  const cover = COVER_MARKS[creature.cover];
  return svg(
    "g",
    { class: ["token", ...states], "data-token": creature.id, vars: { tint: hueOf(creature) }, transform: `translate(${at[0] + size / 2} ${at[1] + size / 2}) scale(${size / 100})` },
    svg("title", null, creature.name),
    acting && svg("circle", { class: "halo", r: 56 }),
    targetable && svg("circle", { class: "sights", r: 56 }),
    view.selected === creature.id && svg("rect", { class: "chosen", x: -52, y: -52, width: 104, height: 104, rx: 12 }),
    creature.hero ? svg("circle", { class: "body", r: 42 }) : svg("path", { class: "body", d: "M0 -47L41 -24V24L0 47L-41 24V-24z" }),
    svg("text", { y: 15 }, creature.dead ? "✕" : creature.mark),
    hp > 0 && [svg("rect", { class: "gauge", x: -38, y: 36, width: 76, height: 13, rx: 5 }), svg("rect", { class: ["life", hp * 4 <= most && "low"], x: -35, y: 39, width: 70 * Math.min(hp / most, 1), height: 7, rx: 3 })],
    cover && [svg("circle", { class: "pin", cx: 38, cy: -36, r: 22 }), svg("text", { class: "pinned", x: 38, y: -25 }, cover)],
    !creature.dead && creature.conditions.length > 0 && [svg("circle", { class: "pin", cx: -38, cy: -36, r: 18 }), svg("text", { class: "pinned", x: -38, y: -25 }, "!")],
  );
}
