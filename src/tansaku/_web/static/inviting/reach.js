// The host's choice of who can reach the server: this computer, this Wi-Fi or the internet.
import { api } from "../api.js";
import { hostToken } from "../host.js";
import { confirmed } from "../ui/dialog.js";
import { usePolling } from "../ui/fetching.js";
import { Choices } from "../ui/fields.js";
import { Problem } from "../ui/form.js";
import { html, useLayoutEffect } from "../ui/html.js";
import { Outside } from "../ui/links.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";

const RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest";
const WINDOWS_FILE = "cloudflared-windows-amd64.exe";
const INSTALLING = "https://github.com/cloudflare/cloudflared#installing-cloudflared";
const say = (key, values) => t(`ui_sharing.${key}`, values);

/** What the server last said. It stays null in any browser but the host's. */
export let sharing = null;
let changes = 0;
/** Whether friends' links have stopped working by no choice of the host's, who has not yet seen that. */
export let isCutOff = false;

const ask = (options) => api("lobby/sharing", { ...options, link: hostToken() });

function show(said) {
  if (JSON.stringify(said) === JSON.stringify(sharing)) return;
  isCutOff ||= Boolean(sharing?.url && said.url !== sharing.url && (said.moved || said.trouble));
  sharing = said;
  redraw();
}

async function look() {
  const before = changes;
  const said = await ask();
  if (changes === before) show(said); // or it may tell of the time before the change
}

export const useSharing = (milliseconds) => usePolling(() => hostToken() && look(), milliseconds);

async function choose(reach) {
  const isOpen = sharing.url !== null;
  if (isOpen && !(await confirmed(say(reach), say("confirm_change"), { action: say("change") }))) return;
  show(await ask({ method: "PUT", body: { reach } }));
  changes++;
}

const HowToGetIt = () => html`
  <div class="stack">
    <p>${say("get_it")}</p>
    <p>${say("get_windows")} <${Outside} href="${RELEASES}/download/${WINDOWS_FILE}">${WINDOWS_FILE}<//></p>
    <p>${say("get_others")} <${Outside} href=${INSTALLING}>cloudflared<//></p>
  </div>`;

function Standing() {
  const { reach, url, connected, moved, fixed } = sharing;
  if (fixed) return html`<p>${say("fixed_who")}</p>`;
  if (!connected) return html`<p class="tone-warning">${say(url ? "reconnecting" : "connecting")}</p>`;
  if (!url) return html`<p>${say("computer_who")}</p>`;
  return html`
    <p class="tone-good"><b>${say("open_at", { url })}</b></p>
    ${moved && html`<p class="tone-danger">${say("moved")}</p>`}
    <p>${say(`${reach}_who`)}</p>
    <small class="quiet">${say(`${reach}_until`)}</small>`;
}

/** `name` keeps the radio buttons of two on one page apart. */
export function ReachChoice({ name }) {
  useSharing();
  useLayoutEffect(
    () => () => {
      isCutOff = false;
      redraw();
    },
    [],
  );
  if (!sharing) return null;
  const { reach, fixed, trouble, needs_cloudflared: needsCloudflared } = sharing;
  const options = ["computer", "wifi", "internet"].map((own) => [own, say(own), say(`${own}_how`)]);
  return html`
    <div class="stack reach">
      ${!fixed && html`<${Choices} name=${name} label=${say("where")} options=${options} value=${reach} onChange=${choose} />`}
      <div class="stack" role="status"><${Standing} /></div>
      <${Problem}>${trouble}<//>
      ${needsCloudflared && html`<${HowToGetIt} />`}
    </div>`;
}
