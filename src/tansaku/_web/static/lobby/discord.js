// Discord in the lobby: making the bot, and joining a saved table to a channel or a webhook.
// A token or an address is kept in no draft, and the server never gives one back.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { copyFetched } from "../ui/clipboard.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { usePolling } from "../ui/fetching.js";
import { TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { HelpLink, Outside } from "../ui/links.js";
import { toast } from "../ui/toast.js";
import { t } from "../words.js";
import { lobby } from "./saved.js";

const PORTAL = "https://discord.com/developers/applications";
const say = (key, values) => t(`ui_lobby_discord.${key}`, values);

export const channelsOf = (table) => lobby.discord.channels.filter((channel) => channel.table === table.id);

function BotState() {
  const { state, name, servers } = lobby.discord.bot;
  const tone = { online: "tone-good", refused: "tone-danger", unreachable: "tone-warning" }[state] ?? "quiet";
  return html`<p class=${tone} role="status">${say(`bot_${state}`, { name, servers })}</p>`;
}

function TokenForm() {
  const [token, setToken] = useState("");
  async function save() {
    await api("lobby/discord/token", { method: "PUT", body: { token } });
    setToken("");
    await lobby.refreshDiscord();
  }
  return html`
    <${Form} draft="discord/token" onSubmit=${save} submit=${say("connect")} submitClass="primary">
      <${TextField} type="password" required label=${say("token")} value=${token} onChange=${setToken} />
    <//>`;
}

function BotSetup() {
  usePolling(lobby.refreshDiscord);
  const { state, invitation, is_public: isPublic } = lobby.discord.bot;
  async function forget() {
    if (!(await confirmed(say("forget"), say("forget_how"), { destroys: true }))) return;
    await api("lobby/discord/token", { method: "DELETE" });
    await lobby.refreshDiscord();
  }
  if (state === "missing") return html`<${BotState} /><code>uv run --extra discord tansaku</code>`;
  return html`
    <ol class="steps">
      <li><${Outside} href=${PORTAL}>Discord Developer Portal<//> ${say("step_application")}</li>
      <li>${say("step_private")}</li>
      <li>
        <p>${say("step_token")}</p>
        <${TokenForm} />
        <${BotState} />
        ${isPublic && html`<p class="tone-warning">${say("is_public")}</p>`}
      </li>
      <li>
        <p>${say("step_invite")}</p>
        ${invitation && html`<${Outside} class="button primary" href=${invitation}>${say("invite")}<//>`}
      </li>
      <li>${say("step_play")}</li>
    </ol>
    ${state !== "off" && html`<div class="row end"><${Button} class="small" onClick=${forget}>${say("forget")}<//></div>`}`;
}

const openBotSetup = () => openDialog(say("bot_title"), () => html`<${BotSetup} />`);

export const DiscordCard = () => html`
  <div class="card stack">
    <p>${say("pitch")} <${HelpLink} topic="discord" /></p>
    <${BotState} />
    <div class="row"><${Button} onClick=${openBotSetup}>${say("set_up")}<//></div>
  </div>`;

function ChannelState({ table, channel }) {
  async function part() {
    const action = say(`part_${channel.kind}`);
    if (!(await confirmed(action, say("part_how", channel), { destroys: true }))) return;
    await api(`lobby/tables/${table.id}/channels/${channel.kind}`, { method: "DELETE" });
    await lobby.refreshDiscord();
  }
  return html`
    <div class="row">
      <p class="grow ${channel.trouble ? "tone-danger" : "tone-good"}" role="status">
        ${channel.trouble ?? say(`joined_${channel.kind}`)} ${channel.waiting > 0 && say("waiting", channel)}
      </p>
      <${Button} class="small" onClick=${part}>${say(`part_${channel.kind}`)}<//>
    </div>`;
}

function WebhookForm({ table, webhook }) {
  const [url, setUrl] = useState("");
  const seats = [table.has_gm ? "gm" : "leader", ...table.characters];
  const initial = Object.fromEntries(seats.map((seat) => [seat, webhook?.mentions[seat] ?? ""]));
  async function save(mentions) {
    await api(`lobby/tables/${table.id}/webhook`, { method: "PUT", body: { url: url.trim() || null, mentions } });
    setUrl("");
    await lobby.refreshDiscord();
    toast(say("saved"));
  }
  const label = (seat, place) => (place === 0 ? say(`seat_${seat}`) : seat);
  return html`
    <${Form} class="stack" draft="table/${table.id}/mentions" initial=${initial} onSubmit=${save} submit=${say("save")} submitClass="primary">
      <${TextField}
        type="password"
        required=${!webhook}
        label=${say("url")}
        hint=${webhook ? say("url_kept") : say("url_how")}
        value=${url}
        onChange=${setUrl}
      />
      <p class="quiet">${say("mentions_how")}</p>
      <div class="row fields">
        ${seats.map((seat, place) => html`<${TextField} key=${seat} name=${seat} label=${label(seat, place)} inputmode="numeric" />`)}
      </div>
    <//>`;
}

function TableChannels({ table }) {
  usePolling(lobby.refreshDiscord);
  const [channel, webhook] = ["bot", "webhook"].map((kind) => channelsOf(table).find((one) => one.kind === kind));
  const copyCode = () => copyFetched(`lobby/tables/${table.id}/code`, {}, say("code_copied"));
  return html`
    <h3>${say("with_bot")}</h3>
    ${channel && html`<${ChannelState} table=${table} channel=${channel} />`}
    <p>${say("open_how")}</p>
    <div class="row">
      <${Button} onClick=${copyCode}>${say("copy_code")}<//>
      ${lobby.discord.bot.state !== "online" && html`<${Button} onClick=${openBotSetup}>${say("set_up")}<//>`}
    </div>
    <h3>${say("with_webhook")}</h3>
    ${webhook ? html`<${ChannelState} table=${table} channel=${webhook} />` : html`<p>${say("webhook_how")}</p>`}
    <${WebhookForm} table=${table} webhook=${webhook} />`;
}

export const openChannels = (table) =>
  openDialog(say("table_title", table), () => html`<${TableChannels} table=${table} />`);
