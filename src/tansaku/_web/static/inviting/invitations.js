// 招待: each seat's link, to copy, show as a QR code, or replace.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { copyText } from "../ui/clipboard.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { Problem } from "../ui/form.js";
import { html } from "../ui/html.js";
import { HelpLink } from "../ui/links.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";
import { ReachChoice, sharing } from "./reach.js";

const OWN_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

const seatKind = ({ role, leads }) => (role === "gm" ? "gm" : leads ? "leader" : "onlooker");
export const seatName = (seat) => seat.character || t(`ui.seat_${seatKind(seat)}`);

function Invitation({ link, giver, onReplaced }) {
  const { role, character, leads, url, qr } = link;
  const name = seatName(link);
  const showCode = () => openDialog(name, () => html`<img class="qr" src=${qr} alt=${url} />`);
  async function replace() {
    if (!(await confirmed(t("ui.revoke"), t("ui.confirm_revoke", { name }), { destroys: true }))) return;
    await api("table/links/revoke", { body: { role, character, leads }, link: giver });
    onReplaced();
  }
  return html`
    <li class="invitation card" data-seat=${name}>
      <h3>${name} ${!character && html`<small class="quiet">${t(`ui.seat_${seatKind(link)}_does`)}</small>`}</h3>
      <input readonly value=${url} aria-label=${name} onFocus=${({ target }) => target.select()} />
      <div class="row">
        <${Button} class="small primary" onClick=${() => copyText(url)}>${t("ui.copy_link")}<//>
        <${Button} class="small" onClick=${showCode}>${t("ui.qr")}<//>
        ${!url.endsWith(giver) && html`<${Button} class="small ghost" onClick=${replace}>${t("ui.revoke")}<//>`}
      </div>
    </li>`;
}

function Invitations({ giver }) {
  const { value: links = [], problem, reload } = useFetched(() => api("table/links", { link: giver }), [sharing?.url]);
  const isLocal = links.some(({ url }) => OWN_MACHINE.includes(new URL(url).hostname));
  return html`
    <${ReachChoice} name="reach-of-links" />
    ${isLocal && !sharing && html`<p class="tone-warning">${t("ui_sharing.ask_host")}</p>`}
    <p class="quiet">${t("ui.invite_how")} <${HelpLink} topic="hosting" /></p>
    <${Problem}>${problem}<//>
    <${List} class="invitations" items=${links} keyOf=${({ url }) => url}>
      ${(link) => html`<${Invitation} link=${link} giver=${giver} onReplaced=${reload} />`}
    <//>`;
}

/** `giver` is the token of the GM or leader whose table it is. */
export const openInvitations = (giver) => openDialog(t("ui.invite"), () => html`<${Invitations} giver=${giver} />`);
