// Opening a file that another machine exported.
import { api } from "../api.js";
import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { t } from "../words.js";
import { fileButton } from "./files.js";
import { attempt, problemLine, wordsFor } from "./parts.js";

const MOST_MEGABYTES = 128;

export function transferCard(lobby) {
  const problem = problemLine();
  const open = attempt(async (file) => {
    if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(t("ui_lobby_party.too_large", { name: file.name, megabytes: MOST_MEGABYTES }));
    const said = await api("lobby/transfers", { body: file, query: { file: file.name } });
    await lobby.refresh();
    openDialog(t("ui_lobby_transfers.opened"), () => said.map((line) => h("p", null, line)));
  }, problem);
  const ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) open(event.dataTransfer.files[0]);
  };
  return h(
    "div",
    { class: "card stack transfer", ondrop, ondragover: (event) => event.preventDefault() },
    h("p", { class: "quiet" }, wordsFor(lobby.games[0], "home_transfers")),
    h("div", null, fileButton(t("ui_lobby_transfers.open"), null, open)),
    problem,
  );
}
