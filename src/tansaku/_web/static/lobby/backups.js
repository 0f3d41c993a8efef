// Backups in the lobby: how they stand, making one, and bringing one table back.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { Select } from "../ui/fields.js";
import { Problem } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { HelpLink } from "../ui/links.js";
import { List } from "../ui/list.js";
import { dateAndTime, t } from "../words.js";
import { CardButton, showSaid } from "./parts.js";
import { lobby } from "./saved.js";

const say = (key, values) => t(`ui_lobby_backups.${key}`, values);

function Restoring({ close }) {
  const { backups, folder } = lobby.backups;
  const [chosen, choose] = useState(backups[0].name);
  const { value: found, problem } = useFetched(
    async () => ({ name: chosen, tables: await api(`lobby/backups/${chosen}`) }),
    [chosen],
  );
  const tables = found?.name === chosen ? found.tables : null;
  async function restore(table) {
    const said = await api(`lobby/backups/${chosen}/restore`, { body: { table } });
    await lobby.refresh();
    close();
    showSaid(say("restore"), said);
  }
  const option = ({ name, kind, made_at: at }) => [
    name,
    say("option", { when: dateAndTime(at), kind: say(`kind_${kind}`) }),
  ];
  const row = ({ name, lines, played_at: at }) => html`
    <li class="row">
      <span class="grow">
        <b>${name}</b><small class="quiet">${t("ui_lobby_tables.played", { when: dateAndTime(at), lines })}</small>
      </span>
      <${CardButton} class="small" of=${name} action=${say("restore_it")} onClick=${() => restore(name)} />
    </li>`;
  return html`
    <p>${say("restore_how")}</p>
    <${Select} label=${say("which")} options=${backups.map(option)} value=${chosen} onChange=${choose} />
    <${Problem}>${problem}<//>
    ${tables?.length === 0 && html`<p>${say("empty")}</p>`}
    <${List} class="rows" items=${tables ?? []} keyOf=${({ id }) => id}>${row}<//>
    <small class="quiet">${say("folder")} <code>${folder}</code></small>`;
}

async function offerRestoring() {
  await lobby.refresh(); // the rotation may have gone on since
  const lastsWhile = () => lobby.backups.backups.length > 0;
  openDialog(say("restore"), (close) => html`<${Restoring} close=${close} />`, { lastsWhile });
}

async function makeOne() {
  const said = await api("lobby/backups", { method: "POST" });
  await lobby.refresh();
  showSaid(say("title"), said);
}

export function BackupCard() {
  const { trouble, backups } = lobby.backups;
  const [latest] = backups;
  return html`
    <div class="card stack">
      <p class="quiet">${say("how")} <${HelpLink} topic="saves" /></p>
      <p>${latest ? say("latest", { when: dateAndTime(latest.made_at) }) : say("none")}</p>
      <${Problem}>${trouble && say("failed", { trouble })}<//>
      <div class="row">
        ${latest && html`<${Button} onClick=${offerRestoring}>${say("restore")}<//>`}
        <${Button} onClick=${makeOne}>${say("make")}<//>
      </div>
    </div>`;
}
