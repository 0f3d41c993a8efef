// Estimates on a prompt's buttons, which the server works out by simulation while the prompt waits.
import { api } from "../api.js";
import { html } from "../ui/html.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";
import { table } from "./session.js";

const POLL_MS = 500;
let weighed = [];
let asked = {};
let timer;

async function ask(mine) {
  const reply = await api("table/estimates").catch(() => []);
  if (asked !== mine) return;
  weighed = reply;
  redraw();
  if (weighed.some(({ estimate }) => !estimate)) timer = setTimeout(ask, POLL_MS, mine);
}

table.onUpdate(({ frame: { prompt, stamp }, reset }) => {
  if (stamp === asked.stamp && !reset) return;
  if (prompt?.stamp !== asked.prompt) weighed = [];
  asked = { stamp, prompt: prompt?.stamp };
  clearTimeout(timer);
  if (prompt?.asked.some(({ who, mine }) => mine && !who)) ask(asked);
});

export function Estimate({ optionId }) {
  const found = weighed.find(({ option }) => option === optionId);
  if (!found) return null;
  const { cost, risk, basis } = found.estimate ?? { basis: t("ui_estimate.waiting") };
  return html`
    <span class="estimate" data-estimate=${optionId}>
      ${found.estimate && html`<span>${cost}</span><b>${risk}</b>`}
      <small>${basis}</small>
    </span>`;
}
