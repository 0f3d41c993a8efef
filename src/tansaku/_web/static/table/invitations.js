// 招待: each seat's link, to copy, show as a QR code, or replace.
import { api, token } from "../api.js";
import { Button } from "../ui/button.js";
import { copyText } from "../ui/clipboard.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { Problem } from "../ui/form.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";

const OWN_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

const seatKind = ({ role, leads }) => (role === "gm" ? "gm" : leads ? "leader" : "onlooker");
export const seatName = (seat) => seat.character || t(`ui.seat_${seatKind(seat)}`);

function Invitation({ link, onReplaced }) {
  const { role, character, leads, url, qr } = link;
  const name = seatName(link);
  const showCode = () => openDialog(name, () => html`<img class="qr" src=${qr} alt=${url} />`);
  async function replace() {
    if (!(await confirmed(t("ui.revoke"), t("ui.confirm_revoke", { name }), { destroys: true }))) return;
    await api("table/links/revoke", { body: { role, character, leads } });
    onReplaced();
  }
  return html`
    <li class="invitation card" data-seat=${name}>
      <h3>${name} ${!character && html`<small class="quiet">${t(`ui.seat_${seatKind(link)}_does`)}</small>`}</h3>
      <input readonly value=${url} aria-label=${name} onFocus=${({ target }) => target.select()} />
      <div class="row">
        <${Button} class="small primary" onClick=${() => copyText(url)}>${t("ui.copy_link")}<//>
        <${Button} class="small" onClick=${showCode}>${t("ui.qr")}<//>
        ${!url.endsWith(token) && html`<${Button} class="small ghost" onClick=${replace}>${t("ui.revoke")}<//>`}
      </div>
    </li>`;
}

function Invitations() {
  const { value: links = [], problem, reload } = useFetched(() => api("table/links"));
  const isLocal = links.some(({ url }) => OWN_MACHINE.includes(new URL(url).hostname));
  return html`
    <p class="quiet">${t("ui.invite_how")}</p>
    <${Problem}>${problem}<//>
    ${isLocal && html`<p class="tone-warning">${t("ui.invite_local")} <code>tansaku serve --host 0.0.0.0</code></p>`}
    <${List} class="invitations" items=${links} keyOf=${({ url }) => url}>
      ${(link) => html`<${Invitation} link=${link} onReplaced=${reload} />`}
    <//>`;
}

export const openInvitations = () => openDialog(t("ui.invite"), () => html`<${Invitations} />`);
