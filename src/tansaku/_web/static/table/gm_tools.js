// GMツール: the game's own tools, then rigged rolls, the switches, packs and a player's view.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { Select, TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toast.js";
import { t } from "../words.js";
import { openAddPacks } from "./added_packs.js";
import { table } from "./session.js";
import { openSwitches } from "./switches.js";

function RigForm() {
  const { value: rolls = [] } = useFetched(() => api("table/rolls"));
  async function rig({ roll, faces }) {
    await table.sendAnyTime(`rig ${roll} ${faces.normalize("NFKC").replace(/[,、]/g, " ")}`);
    toast(t("ui.done"));
  }
  return html`
    <${Form} draft="rig" initial=${{ roll: rolls[0]?.id, faces: "" }} keep=${["roll"]} submit=${t("ui.rig_it")} onSubmit=${rig}>
      <${Select} name="roll" label=${t("ui.roll")} options=${rolls.map(({ id, name }) => [id, name])} required />
      <${TextField} name="faces" label=${t("ui.faces")} placeholder="3 4" size="8" required />
    <//>`;
}

function GmTools({ game, close }) {
  const { frame } = table;
  function viewAs(name) {
    close();
    table.viewAs(name);
  }
  return html`
    ${game.GmTools && html`<${game.GmTools} frame=${frame} close=${close} />`}
    <h3>${t("ui.rig")}</h3>
    <${RigForm} />
    <h3>${t("ui.switches")}</h3>
    <div><${Button} data-key="switches" onClick=${openSwitches}>${t("ui.change_switches")}<//></div>
    <h3>${t("ui_lobby_packs.title")}</h3>
    <div><${Button} data-key="packs" onClick=${openAddPacks}>${t("ui_added_packs.open")}<//></div>
    <h3>${t("ui.view_as")}</h3>
    <div class="row">
      ${frame.characters.map((name) => html`<${Button} key=${name} onClick=${() => viewAs(name)}>${name}<//>`)}
    </div>`;
}

export const openGmTools = (game) =>
  openDialog(t("ui.gm_tools"), (close) => html`<${GmTools} game=${game} close=${close} />`);
