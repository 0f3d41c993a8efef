// Adding packs to the table: the GM chooses files, reads what they would change, and then adds them.
import { api, Refused } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { asUpload, FileButton, useDrops } from "../ui/files.js";
import { Form, Problem, Submit } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { Findings, MOST_MEGABYTES, MOST_PACKS, PACK_FILES } from "../ui/pack_findings.js";
import { toast } from "../ui/toast.js";
import { listed, t } from "../words.js";

const say = (key, values) => t(`ui_added_packs.${key}`, values);

/** Gives the files as uploads with what the server found in them. A refusal is the `problem`. */
async function check(files) {
  const names = files.map(({ name }) => name);
  try {
    if (files.length > MOST_PACKS) throw new Refused(t("ui_lobby_packs.too_many", { most: MOST_PACKS }));
    const packs = await Promise.all(files.map((file) => asUpload(file, file.name, MOST_MEGABYTES)));
    return { names, packs, found: await api("table/packs/check", { body: { packs } }) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { names, problem: error.message };
  }
}

function AddPacks({ close }) {
  const [{ names, packs, found, problem }, setChosen] = useState({});
  const choose = async (...files) => setChosen(await check(files));

  async function add() {
    await api("table/packs", { body: { packs } });
    close();
    toast(say("added"));
  }

  return html`
    <div class="stack" ...${useDrops(choose)}>
      <p>${say("how")}</p>
      <div><${FileButton} accept=${PACK_FILES} multiple onFiles=${choose}>${say("choose")}<//></div>
      ${names && html`<h3>${listed(names)}</h3>`}
      <${Problem}>${problem}<//>
      ${found && html`<${Findings} found=${found} />`}
      <${Form} class="row end" draft="add-packs" key=${packs} onSubmit=${add}>
        <${Button} onClick=${() => close()}>${t("ui.cancel")}<//>
        ${found?.mistakes.length === 0 && html`<${Submit} class="primary">${say("add")}<//>`}
      <//>
    </div>`;
}

export const openAddPacks = () => openDialog(say("open"), (close) => html`<${AddPacks} close=${close} />`);
