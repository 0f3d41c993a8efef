// A simulation as it runs, and its tables and plots when it ends.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { download } from "../ui/files.js";
import { Problem } from "../ui/form.js";
import { classes, html, memo, useEffect, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { t } from "../words.js";

const POLL_MS = 400;
const say = (key, values) => t(`ui_lobby_test.${key}`, values);

export const isRunning = (job) => ["running", "drawing"].includes(job?.stage);

/** Gives `[job, setJob]`, and follows the job while it runs. Its `outage` says why the last look at it failed. */
export function useJob(path, first) {
  const [job, setJob] = useState(first);
  useEffect(() => {
    if (!isRunning(job)) return;
    const look = () =>
      api(path).then(
        (form) => setJob(form.job),
        (error) => setJob({ ...job, outage: error.message }),
      );
    const timer = setTimeout(look, job.outage ? 5 * POLL_MS : POLL_MS);
    return () => clearTimeout(timer);
  }, [job]);
  return [job, setJob];
}

function Running({ path, job }) {
  const element = useRef();
  useLayoutEffect(() => void (job.isNew && element.current.querySelector("button").focus()), []);
  const stop = () => api(`${path}/stop`, { method: "POST" });
  const isNearing = job.stage === "running" && job.expected < job.runs;
  return html`
    <section class="card stack" ref=${element}>
      <progress aria-label=${say("progress")} max=${job.expected} value=${job.done} />
      <div class="row">
        <p class="grow">${job.outage ?? say(isNearing ? "nearing" : job.stage, job)}</p>
        <${Button} disabled=${job.stage !== "running"} onClick=${stop}>${say("stop")}<//>
      </div>
    </section>`;
}

const Swatch = ({ colour }) => html`<i class="swatch" style=${{ "--colour": colour }} />`;

/** As an image, a plot keeps its own styles, which the page's policy would refuse inline. */
const Plot = ({ plot: [title, svg, wide] }) => html`
  <figure class=${classes(wide && "wide")} tabindex=${wide ? 0 : undefined}>
    <img alt=${title} src="data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}" />
  </figure>`;

function Figures({ sheet: [groups, rows], variants, compared, caption }) {
  const groupHead = (group) => html`<th colspan=${variants.length}>${group}</th>`;
  const variantHead = ({ colour, short }) => html`<th scope="col"><${Swatch} colour=${colour} />${short}</th>`;
  const cell = ([value, interval, count]) =>
    html`<td title="n = ${count}"><b>${value}</b><small>${interval}</small></td>`;
  const row = ([name, cells]) =>
    html`<tr><th scope="row" style=${{ "--letters": name.length }}>${name}</th>${cells.map(cell)}</tr>`;
  return html`
    <table class=${classes(compared && "compared")}>
      ${caption && html`<caption>${caption}</caption>`}
      <thead>
        ${groups[0] && html`<tr><td />${groups.map(groupHead)}</tr>`}
        ${compared && html`<tr><td />${groups.map(() => variants.map(variantHead))}</tr>`}
      </thead>
      <tbody>${rows.map(row)}</tbody>
    </table>`;
}

function Part({ part: { title, plots, sheet, differences }, variants, differenceTitle }) {
  const compared = Boolean(variants[0].label);
  const key = ({ colour, label }) => html`<span><${Swatch} colour=${colour} />${label}</span>`;
  const table = (name, figures) => html`
    <div class="scroller" tabindex="0" role="group" aria-label=${name}>
      <${Figures} compared=${compared} ...${figures} />
    </div>`;
  return html`
    <section class="card stack">
      <h3>${title}</h3>
      ${compared && html`<p class="row keys">${variants.map(key)}</p>`}
      <div class="findings">
        ${plots.map((plot) => html`<${Plot} plot=${plot} />`)}
        ${table(title, { sheet, variants })}
        ${differences && table(`${title} ${differenceTitle}`, { sheet: differences, variants: variants.slice(1), caption: differenceTitle })}
      </div>
    </section>`;
}

const Report = memo(({ path, report: { facts, warnings, footnote, variants, parts, difference_title } }) => {
  async function save(kind) {
    const { name, text } = await api(`${path}/files/${kind}`);
    download(name, text);
  }
  const saver = (kind) => html`<${Button} key=${kind} onClick=${() => save(kind)}>${say(`save_${kind}`)}<//>`;
  return html`
    <section class="card stack">
      <h2 tabindex="-1">${say("results")}</h2>
      ${warnings.map((text) => html`<p class="tone-warning">${text}</p>`)}
      <ul>${facts.map((text) => html`<li>${text}</li>`)}</ul>
      <p class="quiet">${footnote}</p>
      <div class="row">${["html", "csv", "json"].map(saver)}</div>
    </section>
    ${parts.map((part) => html`<${Part} part=${part} variants=${variants} differenceTitle=${difference_title} />`)}`;
});

export function Results({ path, job }) {
  const element = useRef();
  const running = isRunning(job);
  const wasRunning = useRef(running);
  useLayoutEffect(() => {
    // Someone who has gone on to fill in the next run is left to it.
    const isTyping = document.activeElement.matches("input, textarea, select");
    if (wasRunning.current && !running && !isTyping) {
      element.current.querySelector("h2")?.focus({ preventScroll: true });
      element.current.scrollIntoView();
    }
    wasRunning.current = running;
  }, [running]);
  return html`
    <div class="stack results" ref=${element}>
      ${running && html`<${Running} path=${path} job=${job} />`}
      ${job?.report && html`<${Report} path=${path} report=${job.report} />`}
      <${Problem}>${job?.problem}<//>
    </div>`;
}
