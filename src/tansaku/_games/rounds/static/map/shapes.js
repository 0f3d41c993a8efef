// SVG paths for a map's rows and lines, in squares as units. One path for each kind keeps a large map light.

const matches = (rows, pattern, shape) =>
  rows.flatMap((row, y) => [...row.matchAll(pattern)].map(({ index, 0: run }) => shape(index, y, run.length))).join("");

/** Covers every run of squares that matches. */
export const runs = (rows, pattern) => matches(rows, pattern, (x, y, length) => `M${x} ${y}h${length}v1h${-length}z`);

export const lines = (segments) => segments.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");

/** Marks each of some squares, which are written `x,y`. */
export const tiles = (squares) => squares.map((square) => `M${square}m.06 .06h.88v.88h-.88z`).join("");

export const squareOf = (text) => text.split(",").map(Number);

export const filled = (squares) => squares.map((square) => `M${square}h1v1h-1z`).join("");

/** Outlines some squares, which are written `x,y`. */
export function outline(squares) {
  const inside = new Set(squares);
  const side = (beyond, line) => (inside.has(String(beyond)) ? "" : line);
  const sides = ([x, y]) => [
    side([x, y - 1], `M${x} ${y}h1`),
    side([x, y + 1], `M${x} ${y + 1}h1`),
    side([x - 1, y], `M${x} ${y}v1`),
    side([x + 1, y], `M${x + 1} ${y}v1`),
  ];
  return squares.map(squareOf).flatMap(sides).join("");
}

export const crates = (rows) =>
  matches(rows, /o/g, (x, y) => `M${x + 0.22} ${y + 0.22}h.56v.56h-.56zl.56 .56m0 -.56l-.56 .56`);

const ring = (radius) => `a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

export const pillars = (rows) =>
  matches(rows, /O/g, (x, y) => `M${x + 0.13} ${y + 0.5}${ring(0.37)}m.17 0${ring(0.2)}`);

/** Draws the doors that match, each along the wall that it is set in. */
export function leaves(rows, pattern) {
  const liesAcross = (x, y) => /[#+/]/.test(`${rows[y][x - 1]}${rows[y][x + 1]}`);
  return matches(rows, pattern, (x, y) =>
    liesAcross(x, y) ? `M${x} ${y + 0.34}h1v.32h-1z` : `M${x + 0.34} ${y}h.32v1h-.32z`,
  );
}

/** Outlines the sides of walls that face open ground. */
export function wallFaces(rows) {
  const face = (x, y, line) => (/[^# ]/.test(rows[y]?.[x] ?? " ") ? line : "");
  const faces = (x, y) => [
    face(x, y - 1, `M${x} ${y}h1`),
    face(x, y + 1, `M${x} ${y + 1}h1`),
    face(x - 1, y, `M${x} ${y}v1`),
    face(x + 1, y, `M${x + 1} ${y}v1`),
  ];
  return matches(rows, /#/g, (x, y) => faces(x, y).join(""));
}
