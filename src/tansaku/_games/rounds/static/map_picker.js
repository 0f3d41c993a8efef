// A new table's map: none, a generated one, or the GM's own text or Universal VTT file.
import { api } from "../api.js";
import { field, h, redraw, svg } from "../dom.js";
import { asUpload, fileButton } from "../lobby/files.js";
import { choices } from "../lobby/parts.js";
import { t } from "../words.js";

const say = (key, values) => t(`ui_lobby_map.${key}`, values);
const EXAMPLE = "##########\n#....#...#\n#.o..+...#\n#....#.O.#\n##########";

const MEGABYTES = 40;
const PAUSE_MS = 700;
const INKS = { "#": "#29262b", "+": "#e07f2b", "/": "#e07f2b88", o: "#b9854a", O: "#a6a6ac" };

function drawPreview({ map: { rows, walls, doors }, doors: count, picture, warnings }) {
  const [width, height] = [rows[0].length, rows.length];
  const squares = (char) => rows.flatMap((row, y) => [...row].map((one, x) => (one === char ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const lines = (list, stroke, wide) => svg("path", { d: list.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join(""), stroke, "stroke-width": wide });
  const summary = say("summary", { width, height, doors: count });
  return [
    svg(
      "svg",
      { viewBox: `-0.3 -0.3 ${width + 0.6} ${height + 0.6}`, width: "100%", height: 240, role: "img", "aria-label": summary },
      picture ? svg("image", { href: picture, width, height }) : svg("rect", { width, height, fill: "#efe0bd" }),
      Object.entries(INKS).map(([char, fill]) => svg("path", { d: squares(char), fill })),
      lines(walls, "#7a2e2e", 0.16),
      lines(doors.map(({ line }) => line), INKS["+"], 0.4),
    ),
    h("p", null, summary),
    warnings.length > 0 && h("div", { class: "warnings" }, h("ul", null, warnings.map((text) => h("li", null, text)))),
  ];
}

export function mapPicker() {
  let [kind, file, timer] = ["rooms", null, null];
  const chosenFile = h("span", { role: "status" });
  const text = h("textarea", { class: "map-text", rows: 7, wrap: "off", spellcheck: "false", placeholder: EXAMPLE, oninput });
  const preview = h("div", { class: "stack", "data-map-preview": true, "aria-live": "polite" });
  const upload = () => asUpload(file ?? text.value, file?.name ?? say("map"), MEGABYTES);

  function oninput() {
    useFile(null);
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE_MS);
  }

  function useFile(picked) {
    file = picked;
    chosenFile.textContent = file ? say("chosen", file) : "";
    redraw(preview);
    if (!file) return;
    text.value = "";
    look();
  }

  async function look() {
    const asked = file ?? text.value;
    if (!asked) return;
    redraw(preview, h("p", { class: "quiet" }, say("reading")));
    const shown = await upload()
      .then((map) => api("lobby/map", { body: { map } }))
      .then(drawPreview, (error) => h("p", { class: "tone-danger" }, error.message));
    if (asked === (file ?? text.value)) redraw(preview, shown);
  }

  const own = h(
    "div",
    { class: "stack", hidden: true },
    field(say("text"), text),
    h("p", { class: "row quiet legend" }, say("legend").split("|").map((entry) => h("span", null, entry))),
    h("div", { class: "row" }, fileButton(say("file"), null, useFile), chosenFile),
    preview,
  );
  const choose = (chosen) => (own.hidden = (kind = chosen) !== "own");
  const kinds = ["rooms", "cave", "own", "none"].map((one) => [one, say(one), say(`${one}_how`)]);
  return {
    element: [choices(say("map"), "ui_lobby_map", kinds, kind, choose), own],
    chosen: () => (kind === "own" ? upload() : kind === "none" ? null : kind),
  };
}
