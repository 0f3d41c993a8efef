// Sheets at addresses: fetching those that the host pastes, and refreshing a table from those that it remembers.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { useFetched } from "../ui/fetching.js";
import { Problem } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { listed, t } from "../words.js";
import { useAttempts } from "./attempts.js";

const say = (key, values) => t(`ui_lobby_addresses.${key}`, values);

/** Whether a paste is addresses alone. A sheet that only holds one is not fetched from it. */
export const isAddresses = (text) => /^(<?https?:\/\/\S+(\s+|$))+$/i.test(text.normalize("NFKC").trim());

/** Gives the `files` at the addresses in a text, each with its `address`, and a sentence for each that `failed`. */
export async function fetchSheets(game, text) {
  const { files, failed } = await api("lobby/addresses", { body: { game: game.id, text } });
  const asFile = ({ name, data, address }) =>
    Object.assign(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name), { address });
  return { files: files.map(asFile), failed };
}

/** Shows a table's addresses, and fetches them when its button is pressed and `mayGoOn()` agrees. */
export function Refresh({ table, mayGoOn, onRefreshed }) {
  const { value: known = [], problem, reload } = useFetched(() => api(`lobby/tables/${table.id}/addresses`));
  const [attempt, refusal] = useAttempts();
  const [waiting, setWaiting] = useState(false);

  async function refresh() {
    if (!(await mayGoOn())) return;
    const body = { addresses: known.map(({ address }) => address) };
    setWaiting(true);
    await attempt(async () => onRefreshed(await api(`lobby/tables/${table.id}/refresh`, { body })));
    setWaiting(false);
    reload();
  }

  if (known.length === 0) return html`<${Problem}>${problem}<//>`;
  const row = ({ address, characters }) =>
    html`<li><strong>${listed(characters)}</strong> <span>${address}</span></li>`;
  return html`
    <section class="card stack addresses" aria-label=${say("known")}>
      <h3>${say("known")}</h3>
      <ul>${known.map(row)}</ul>
      <div class="row">
        <${Button} class="primary" onClick=${refresh}>${say("refresh")}<//>
        <span class="quiet" role="status">${waiting && say("waiting")}</span>
      </div>
      <${Problem}>${refusal}<//>
    </section>`;
}
