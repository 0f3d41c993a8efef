// A new table's map: none, a generated one, or the GM's own text or Universal VTT file.
import { api, Refused } from "../api.js";
import { useFetched } from "../ui/fetching.js";
import { Choices, TextArea } from "../ui/fields.js";
import { asUpload, FileButton, requireWithin } from "../ui/files.js";
import { Problem } from "../ui/form.js";
import { html } from "../ui/html.js";
import { keepFile, keptFile } from "../ui/kept_files.js";
import { t } from "../words.js";
import { lines, runs } from "./map/shapes.js";
import { useSettled } from "./settled.js";

const say = (key, values) => t(`ui_lobby_map.${key}`, values);
const EXAMPLE = "##########\n#....#...#\n#.o..+...#\n#....#.O.#\n##########";
const MEGABYTES = 40;
const PAUSE_MS = 700;
const DOOR_INK = "#e07f2b";
const INKS = [
  [/#+/g, "#29262b"],
  [/\++/g, DOOR_INK],
  [/\/+/g, `${DOOR_INK}88`],
  [/~+/g, "#8a9a5b"],
  [/o+/g, "#b9854a"],
  [/O+/g, "#a6a6ac"],
];

async function upload({ file, text }) {
  if (file) return asUpload(await keptFile(file), file.name, MEGABYTES);
  if (!text?.trim()) throw new Refused(say("missing"));
  return asUpload(text, say("map"), MEGABYTES);
}

/** Gives the picker's values as the `map` option of a new table. */
export const chosenMap = ({ kind = "rooms", ...own }) => (kind === "own" ? upload(own) : kind === "none" ? null : kind);

function Drawing({ map: { rows, walls, doors, lamps }, doors: count, picture, warnings }) {
  const size = { width: rows[0].length, height: rows.length };
  const summary = say("summary", { ...size, doors: count });
  return html`
    <svg viewBox="-0.3 -0.3 ${size.width + 0.6} ${size.height + 0.6}" width="100%" height="240" role="img" aria-label=${summary}>
      ${picture ? html`<image href=${picture} ...${size} />` : html`<rect fill="#efe0bd" ...${size} />`}
      ${INKS.map(([pattern, fill]) => html`<path d=${runs(rows, pattern)} fill=${fill} />`)}
      <path d=${lines(walls)} stroke="#7a2e2e" stroke-width="0.16" />
      <path d=${lines(doors.map(({ line }) => line))} stroke=${DOOR_INK} stroke-width="0.4" />
      ${lamps.map(([x, y]) => html`<circle cx=${x + 0.5} cy=${y + 0.5} r="0.35" fill="#ffc933" stroke="#5a2a00" stroke-width="0.08" />`)}
    </svg>
    <p>${summary}</p>
    ${warnings.length > 0 && html`<div class="warnings"><ul>${warnings.map((text) => html`<li>${text}</li>`)}</ul></div>`}`;
}

function Preview({ file, text }) {
  const { value, problem } = useFetched(async () => api("lobby/map", { body: { map: await upload({ file, text }) } }));
  if (problem) return html`<${Problem}>${problem}<//>`;
  return value ? html`<${Drawing} ...${value} />` : html`<p class="quiet">${say("reading")}</p>`;
}

function OwnMap({ values: { file, text = "" }, change }) {
  const settled = useSettled(text, PAUSE_MS);
  async function takeFile(picked) {
    requireWithin(MEGABYTES, picked);
    change({ file: await keepFile(picked) });
  }
  const box = { class: "map-text", rows: 7, wrap: "off", spellcheck: false, placeholder: EXAMPLE };
  const legend = say("legend").split("|");
  return html`
    <div class="stack">
      <${TextArea} label=${say("text")} value=${text} onChange=${(typed) => change({ text: typed, file: null })} ...${box} />
      <p class="row quiet legend">${legend.map((entry) => html`<span>${entry}</span>`)}</p>
      <div class="row">
        <${FileButton} onFiles=${takeFile}>${say("file")}<//>
        <span role="status">${file && say("chosen", file)}</span>
      </div>
      <div class="stack" data-map-preview aria-live="polite">
        ${(file || settled.trim()) && html`<${Preview} key=${file?.id ?? settled} file=${file} text=${settled} />`}
      </div>
    </div>`;
}

export function MapPicker({ values, change }) {
  const { kind = "rooms" } = values;
  const kinds = ["rooms", "cave", "own", "none"].map((one) => [one, say(one), say(`${one}_how`)]);
  return html`
    <${Choices} name="map" label=${say("map")} options=${kinds} value=${kind} onChange=${(chosen) => change({ kind: chosen })} />
    ${kind === "own" && html`<${OwnMap} values=${values} change=${change} />`}`;
}
