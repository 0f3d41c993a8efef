// The picture behind a place's name: three layers of silhouettes, different in each area.
import { html, memo } from "../ui/html.js";

const [WIDTH, HEIGHT] = [1000, 200];

/** The same area always gets the same picture. */
function wanderingNumbers(seed) {
  let state = seed * 7919 + 13;
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + (state / 2147483647) * (high - low);
  };
}

const across = (step, between, draw) => {
  const shapes = [];
  for (let x = between(-40, 20); x < WIDTH + 40; x += between(step * 0.6, step * 1.4)) shapes.push(draw(x));
  return shapes;
};
const path = (d, props) => html`<path d=${d} ...${props} />`;
const circle = (props) => html`<circle ...${props} />`;
const rect = (props) => html`<rect ...${props} />`;
const lights = (between, count, low, high, size = 1.8) =>
  Array.from({ length: count }, () =>
    circle({ class: "light", cx: between(0, WIDTH), cy: between(low, high), r: between(0.5, size) }),
  );

function ground(between, level, swell) {
  const humps = across(220, between, (x) => `T${x + 200} ${level + between(-swell, swell)}`);
  return path(`M-50 ${HEIGHT}V${level}Q0 ${level - swell} 60 ${level}${humps.join("")}V${HEIGHT}z`);
}

function gear(x, y, radius) {
  const teeth = Math.round(radius / 3.5);
  const rim = 2 * Math.PI * radius;
  return [
    circle({
      class: "outline",
      cx: x,
      cy: y,
      r: radius,
      "stroke-width": radius * 0.3,
      "stroke-dasharray": rim / teeth / 2,
    }),
    circle({ class: "outline", cx: x, cy: y, r: radius * 0.76, "stroke-width": radius * 0.26 }),
    path(`M${x - radius * 0.7} ${y}h${radius * 1.4}M${x} ${y - radius * 0.7}v${radius * 1.4}`, {
      class: "outline",
      "stroke-width": radius * 0.16,
    }),
  ];
}

// Each draws one layer; `near` runs from 0, the farthest, to 2.
const SCENES = {
  forest: (between, near) => [
    across(70 + near * 90, between, (x) => {
      const half = between(3, 6) + near * 6;
      const crown = [-1, 0, 1].map((side) =>
        circle({ cx: x + side * between(25, 50), cy: between(-25, 30 - near * 14), r: between(32, 52) }),
      );
      return [
        path(`M${x - half} 0h${half * 2}q-2 150 ${half * 1.6} 200h${-half * 5.2}q${half * 1.8} -50 ${half * 1.6} -200`),
        crown,
      ];
    }),
    ground(between, 165 + near * 12, 8),
    near === 1 && lights(between, 26, 60, 180, 2.4),
  ],
  library: (between, near) => [
    across(130 + near * 130, between, (x) => {
      const [wide, top] = [48 + near * 22, between(0, 55) - near * 30];
      const books = [0, 1, 2, 3, 4].map((shelf) =>
        path(`M${x + 6} ${top + 24 + shelf * 30}h${wide - 12}`, {
          class: "books",
          "stroke-dasharray": `${between(2, 5)} 2 6 1 3 2`,
        }),
      );
      return [path(`M${x} ${HEIGHT}V${top + 10}q${wide / 2} -28 ${wide} 0V${HEIGHT}z`), books];
    }),
    ground(between, 150 + near * 18, 3),
    near === 2 && lights(between, 22, 20, 170, 3),
  ],
  desert: (between, near) => [
    near === 0 && circle({ class: "light", cx: between(550, 850), cy: 48, r: 34 }),
    across(170 + near * 120, between, (x) =>
      path(`M${x} 190l${between(5, 30)} ${-between(70, 130)}l14 20l${between(4, 16)} 110z`),
    ),
    ground(between, 135 + near * 24, 16),
  ],
  furnace: (between, near) => [
    across(170 + near * 110, between, (x) => [
      gear(x, between(10, 170), between(28, 50) + near * 8),
      path(`M${x + 90} 0h${8 + near * 4}V${HEIGHT}h${-8 - near * 4}z`),
    ]),
    ground(between, 176 + near * 7, 0),
    near === 1 && lights(between, 40, 90, 195),
  ],
  stars: (between, near) => [
    near === 0 && [lights(between, 110, 0, 150, 1.6), circle({ class: "light", cx: between(600, 900), cy: 52, r: 22 })],
    across(150 + near * 110, between, (x) => {
      const top = between(80, 125) - near * 14;
      return path(`M${x} 200V${top}m0 22l-15 -15m15 32l20 -20m-20 42l-24 -22`, {
        class: "outline",
        "stroke-width": 2 + near * 2,
        "stroke-linecap": "round",
      });
    }),
    across(55, between, (x) => circle({ cx: x, cy: 200 + near * 14, r: between(30, 52) })),
  ],
  town: (between, near) => [
    near === 0 && [
      lights(between, 60, 0, 110, 1.3),
      path("M618 200l16-80h-6l3-9h5l8-58h-5l3-8h4l5-50h18l5 50h4l3 8h-5l8 58h5l3 9h-6l16 80z"),
    ],
    near > 0 &&
      across(52 + near * 14, between, (x) => {
        const top = between(118, 150) + near * 12;
        return [
          path(`M${x} 200V${top}h-4l26 -20l26 20h-4V200z`),
          between(0, 1) > 0.35 && rect({ class: "light", x: x + 17, y: top + 6, width: 7, height: 9 }),
        ];
      }),
  ],
};

export const Scenery = memo(({ kind, seed }) => {
  const between = wanderingNumbers(seed + 1);
  const layer = (name, near) => html`<g class=${name}>${SCENES[kind](between, near)}</g>`;
  return html`
    <svg class="scenery ${kind}" viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      ${["far", "middle", "near"].map(layer)}
    </svg>`;
});
