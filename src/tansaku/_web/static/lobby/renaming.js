// The dialog that renames a table, or anything else that the lobby lists.
import { openDialog } from "../ui/dialog.js";
import { writeDraft } from "../ui/drafts.js";
import { TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toast.js";
import { t } from "../words.js";
import { DialogButtons } from "./parts.js";
import { lobby } from "./saved.js";

/** `rename(name)` asks the server. `longest` is in characters. */
export function askForName({ draft, label, name, longest, rename }) {
  openDialog(t("ui_lobby.rename"), (close) => {
    async function save(values) {
      await rename(values.name);
      await lobby.refresh();
      close();
      toast(t("ui_lobby.renamed"));
    }

    function cancel() {
      writeDraft(draft, undefined);
      close();
    }

    const box = { required: true, maxlength: longest, autofocus: true, onFocus: ({ target }) => target.select() };
    return html`
      <${Form} class="stack" draft=${draft} initial=${{ name }} onSubmit=${save} placesProblem>
        <${TextField} name="name" label=${label} ...${box} />
        <${DialogButtons} onCancel=${cancel} submit=${t("ui.change")} />
      <//>`;
  });
}
