// Ready-made portraits, drawn on a canvas of 100 by 100.
import { html, useLayoutEffect, useRef } from "../ui/html.js";

const SIZE = 192;
const INK = "#2b2230";
const HAIR = {
  spiky: ["", "M25 52 20 30l9 3 1-16 11 7 9-13 8 13 12-7 1 16 9-3-5 22-7-14-9 5-8-7-9 8-9-6z"],
  long: ["M22 48c0-42 56-42 56 0l4 42H18z", "M26 52c-4-38 52-38 48 0-8-4-18-11-22-20-4 10-16 17-26 20z"],
  bob: ["M21 50c0-44 58-44 58 0v14c0 10-58 10-58 0z", "M26 46c0-32 48-32 48 0l-12-2-2-6-3 6H26z"],
  tails: [
    "M26 34C6 34 6 66 12 78c12-8 14-26 14-44zM74 34c20 0 20 32 14 44-12-8-14-26-14-44z",
    "M25 52c-4-42 54-42 50 0-9-3-20-9-25-17-5 8-16 14-25 17z",
  ],
  beard: ["", "M26 48c-2-36 50-36 48 0-4-10-12-13-24-13S30 38 26 48zM27 56c2 36 44 36 46 0-6 12-14 7-23 7s-17 5-23-7z"],
  ears: ["M26 36 22 8l22 14zM74 36l4-28-22 14z", "M25 54c-5-44 55-44 50 0l-8-14-8 6-9-10-9 10-8-6z"],
};

export const FACES = [
  ["spiky", "#b5452f", "#f3cfae", 30],
  ["long", "#e8d48a", "#f8dcc4", 210],
  ["bob", "#30304a", "#f3cfae", 330],
  ["tails", "#e58aa8", "#f8dcc4", 170],
  ["beard", "#6b4a2e", "#dba57c", 95],
  ["ears", "#d9d4e6", "#f8dcc4", 270],
  ["spiky", "#25324d", "#b97c53", 190],
  ["long", "#3a2622", "#8f5b3b", 45],
  ["bob", "#5fa37c", "#f8dcc4", 15],
  ["ears", "#d8862f", "#dba57c", 130],
  ["beard", "#d6d6d6", "#f3cfae", 235],
];

function draw(canvas, [style, hair, skin, hue]) {
  const pen = canvas.getContext("2d");
  const fill = (colour, path) => {
    pen.fillStyle = colour;
    pen.fill(new Path2D(path));
  };
  pen.setTransform(SIZE / 100, 0, 0, SIZE / 100, 0, 0);
  fill(`hsl(${hue} 45% 62%)`, "M0 0h100v100H0z");
  fill(hair, HAIR[style][0]);
  fill(`hsl(${hue} 40% 30%)`, "M14 100c4-28 68-28 72 0z");
  fill(skin, "M27 48c0-30 46-30 46 0 0 38-46 38-46 0z");
  fill(hair, HAIR[style][1]);
  fill(INK, "M37 55a3 4.5 0 1 0 6 0 3 4.5 0 1 0-6 0M57 55a3 4.5 0 1 0 6 0 3 4.5 0 1 0-6 0M45 66q5 6 10 0z");
}

export function DrawnFace({ face }) {
  const canvas = useRef();
  useLayoutEffect(() => draw(canvas.current, face), [face]);
  return html`<canvas ref=${canvas} width=${SIZE} height=${SIZE} />`;
}

export function pictureOf(face) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  draw(canvas, face);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
