// Loading a saved table's characters again, and what came of it.
import { api, Refused } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { Form } from "../ui/form.js";
import { html } from "../ui/html.js";
import { Sentences, Warnings } from "../ui/sentences.js";
import { listed, t } from "../words.js";
import { Refresh } from "./addresses.js";
import { DialogButtons, wordsFor } from "./parts.js";
import { mayDiscard, mayGoOn, PartyEditor } from "./party.js";
import { PartyDraft } from "./party_draft.js";
import { lobby } from "./saved.js";

const say = (key, values) => t(`ui_lobby_reload.${key}`, values);

function showOutcome({ changed, ignored, unchanged, warnings, failed = [] }) {
  const draw = (close) => html`
    <${Sentences} of=${changed} />
    ${failed.length > 0 && html`<h3 class="tone-danger">${t("ui_lobby_addresses.failed")}</h3>`}
    <${Sentences} of=${failed} class="tone-danger" />
    ${ignored.length > 0 && html`<h3 class="tone-warning">${say("ignored")}</h3>`}
    <${Sentences} of=${ignored} class="tone-warning" />
    ${unchanged.length > 0 && html`<p class="quiet">${say("unchanged", { names: listed(unchanged) })}</p>`}
    <${Warnings} title=${t("ui_lobby_party.warnings", { count: warnings.length })} of=${warnings} />
    <div class="row end"><${Button} class="primary" autofocus onClick=${() => close()}>${say("close")}<//></div>`;
  openDialog(changed.length > 0 ? say("changed") : say("nothing_changed"), draw);
}

export function offerReload(game, table) {
  const read = (sheet) => api(`lobby/tables/${table.id}/party`, { body: { sheet } });
  const party = new PartyDraft(`table/${table.id}/party`, read);

  openDialog(t("ui_lobby_tables.reload"), (close) => {
    async function reload() {
      if (!(await mayGoOn(party))) return;
      const sheet = await party.sheet();
      if (!sheet) throw new Refused(say("untouched"));
      await finish(await api(`lobby/tables/${table.id}/sheets`, { body: { sheet } }));
    }

    async function finish(outcome) {
      party.forget();
      await lobby.refresh();
      close();
      showOutcome(outcome);
    }

    return html`
      <${Form} class="stack" draft="table/${table.id}/reload" onSubmit=${reload} placesProblem>
        <p>${wordsFor(game, "reload_how")}</p>
        <${Refresh} table=${table} mayGoOn=${() => mayDiscard(party)} onRefreshed=${finish} />
        <${PartyEditor} game=${game} party=${party} start="table" staying=${table.characters} />
        <${DialogButtons} onCancel=${() => close()} submit=${say("reload")} />
      <//>`;
  });
}
