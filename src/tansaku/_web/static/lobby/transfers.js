// Opening a file that another machine exported.
import { api } from "../api.js";
import { FileButton, requireWithin, useDrops } from "../ui/files.js";
import { Problem } from "../ui/form.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { useAttempts } from "./attempts.js";
import { showSaid, wordsFor } from "./parts.js";
import { lobby } from "./saved.js";

const MOST_MEGABYTES = 128;

async function takeIn(file) {
  requireWithin(MOST_MEGABYTES, file);
  const said = await api("lobby/transfers", { body: file, query: { file: file.name } });
  await lobby.refresh();
  showSaid(t("ui_lobby_transfers.opened"), said);
}

export function TransferCard() {
  const [attempt, problem] = useAttempts();
  const open = (file) => attempt(() => takeIn(file));
  return html`
    <div class="card stack transfer" ...${useDrops(open)}>
      <p class="quiet">${wordsFor(lobby.games[0], "home_transfers")}</p>
      <div><${FileButton} onFiles=${open}>${t("ui_lobby_transfers.open")}<//></div>
      <${Problem}>${problem}<//>
    </div>`;
}
