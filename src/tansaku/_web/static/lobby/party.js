// A party's cards, and the ways to add to it: files, addresses, a paste, or a form.
import { Refused } from "../api.js";
import { Button } from "../ui/button.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { readDraft, useDraft } from "../ui/drafts.js";
import { useFetched } from "../ui/fetching.js";
import { TextArea } from "../ui/fields.js";
import { download, FileButton, useDrops } from "../ui/files.js";
import { Form, Problem, useWaitFor } from "../ui/form.js";
import { html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { List } from "../ui/list.js";
import { Sentences, Warnings } from "../ui/sentences.js";
import { listed, t } from "../words.js";
import { fetchSheets, isAddresses } from "./addresses.js";
import { useAttempts } from "./attempts.js";
import { editCharacter } from "./character.js";
import { CardButton, DialogButtons, MemberCard } from "./parts.js";

const say = (key, values) => t(`ui_lobby_party.${key}`, values);
const SHEET_FILES = ".csv,.tsv,.txt,.xlsx,.json,.js,.zip,.xml";
const NEW_CHARACTER = { id: null };

const asFile = (text) => new File([text], say("pasted"));

/** Asks first if a character's form was left without saving, since what it holds would not be sent. */
export async function mayGoOn(party) {
  const unsaved = [...party.characters, NEW_CHARACTER].filter(({ id }) => readDraft(party.formKey(id)));
  if (unsaved.length === 0) return true;
  const names = listed(unsaved.map(({ member }) => member?.name ?? t("ui_lobby_character.new")));
  return confirmed(say("unsaved_title"), say("unsaved_how", { names }), { action: say("unsaved_go_on") });
}

/** Asks first if the party has been edited. */
export const mayDiscard = async (party) =>
  !party.isEdited || confirmed(say("discard_title"), say("discard_how"), { action: say("discard"), destroys: true });

function askForText({ title, label, draft, rows }, add) {
  openDialog(title, (close) => {
    const read = ({ text }) => add(text).then(close);
    return html`
      <${Form} class="stack" draft=${draft} initial=${{ text: "" }} onSubmit=${read} placesProblem>
        <${TextArea} name="text" label=${label} rows=${rows} wrap="off" required autofocus />
        <${DialogButtons} onCancel=${() => close()} submit=${say("read")} />
      <//>`;
  });
}

/** A piece or an address on the clipboard needs only Ctrl+V, wherever nothing is being typed. */
function usePastes(element, takeText, takeFiles) {
  useLayoutEffect(() => {
    function pasted({ target, clipboardData }) {
      const isCovered = [...document.querySelectorAll("dialog[open]")].some((one) => !one.contains(element.current));
      if (isCovered || target.closest?.("input:not([type=radio], [type=checkbox]), textarea")) return;
      const text = clipboardData.getData("text");
      // Excel offers a picture of its cells too.
      if (text.trim()) takeText(text);
      else if (clipboardData.files.length > 0) takeFiles(...clipboardData.files);
    }
    document.addEventListener("paste", pasted);
    return () => document.removeEventListener("paste", pasted);
  });
}

function Unsaved({ draft }) {
  const [changes] = useDraft(draft);
  return changes ? html`<small class="chip tone-warning">${say("unsaved")}</small>` : null;
}

function Cards({ game, party, staying }) {
  const { characters } = party;
  const names = characters.map(({ member }) => member.name);
  const adder = useRef();
  const remove = (id) => party.remove(id).then(() => adder.current?.focus({ preventScroll: true }));

  function card({ id, member }) {
    const edit = () => editCharacter(game, party, id);
    const unsaved = html`<${Unsaved} draft=${party.formKey(id)} />`;
    if (!member) {
      const label = html`<span aria-hidden="true">＋</span>${say("add")}${unsaved}`;
      return html`<li><button type="button" class="add" ref=${adder} onClick=${edit}>${label}</button></li>`;
    }
    const removal = html`<${CardButton} of=${member.name} action=${say("remove")} onClick=${() => remove(id)} />`;
    return html`
      <${MemberCard} member=${member} among=${names}>
        ${unsaved}
        <div class="row">
          <${CardButton} of=${member.name} action=${say("edit")} class="small" onClick=${edit} />
          ${!staying.includes(member.name) && removal}
        </div>
      <//>`;
  }
  const items = [...characters, NEW_CHARACTER];
  return html`<${List} class="members" items=${items} keyOf=${({ id }) => id ?? "new"}>${card}<//>`;
}

function ImportedFile({ note: { file, format, names, warnings } }) {
  const title = say("imported", { file, format, names: listed(names) });
  if (warnings.length === 0) return html`<p class="imported">${title}</p>`;
  return html`
    <details class="imported" open>
      <summary>${title}</summary>
      <${Sentences} of=${warnings} class="warnings" />
    </details>`;
}

function Notes({ game, party: { preview, imported } }) {
  const { warnings, csv } = preview;
  return html`
    ${imported.map((note) => html`<${ImportedFile} key=${note.ticket.id} note=${note} />`)}
    <${Warnings} title=${say("warnings", { count: warnings.length })} of=${warnings} open=${imported.length > 0} />
    <div class="row">
      <small class="quiet formats">${say("formats")}</small>
      <${Button} class="small" onClick=${() => download(`${game.id}-party.csv`, csv)}>${say("download")}<//>
    </div>`;
}

/**
 * `start` is what an untouched party is: the "sample", a "table"'s own, or "nobody". Those named in `staying`
 * cannot be taken out. The party is read again when one of `readWith` changes.
 */
export function PartyEditor({ game, party, start, staying = [], readWith = [] }) {
  const element = useRef();
  const [attempt, refusal] = useAttempts();
  const [waiting, setWaiting] = useState(false);
  const loading = useFetched(() => party.load(start === "nobody"), [start, ...readWith]);
  const waitFor = useWaitFor();
  const add = (files) => waitFor(party.add(files, { replacesStart: start !== "table" }));
  const addFetched = (text) => waitFor(fetchAndAdd(text));
  // A draft that could not be read may be put right by a change.
  const change = (work) => attempt(work).then(() => loading.problem && loading.reload());
  const take = (...files) => change(() => add(files));
  const addText = (text) => (isAddresses(text) ? addFetched(text) : add([asFile(text)]));
  usePastes(element, (text) => change(() => addText(text)), take);

  /** Those that could be read are added, and then the rest are refused. */
  async function fetchAndAdd(text) {
    setWaiting(true);
    const { files, failed } = await fetchSheets(game, text).finally(() => setWaiting(false));
    await add(files);
    if (failed.length > 0) throw new Refused([...failed, t("ui_lobby_addresses.others_added")].join("\n"));
  }

  const pasting = { title: say("paste"), label: say("paste_how"), draft: `${party.key}/paste`, rows: 9 };
  const fetching = {
    title: t("ui_lobby_addresses.open"),
    label: t("ui_lobby_addresses.how"),
    draft: `${party.key}/addresses`,
    rows: 5,
  };

  async function restart(how) {
    if (await mayDiscard(party)) await change(() => party.restart(how));
  }

  const original = start === "table" ? say("present") : say("sample");
  const toOriginal = html`<${Button} aria-pressed=${party.isUntouched} onClick=${() => restart()}>${original}<//>`;
  return html`
    <div class="stack party" ref=${element} ...${useDrops(take)}>
      <div class="row sources">
        ${start !== "nobody" && toOriginal}
        <${FileButton} accept=${SHEET_FILES} multiple onFiles=${take}>${say("upload")}<//>
        <${Button} onClick=${() => askForText(fetching, addFetched)}>${fetching.title}<//>
        <${Button} onClick=${() => askForText(pasting, addText)}>${pasting.title}<//>
        ${start !== "table" && html`<${Button} onClick=${() => restart({ empty: true })}>${say("blank")}<//>`}
      </div>
      ${waiting && html`<p class="quiet" role="status">${t("ui_lobby_addresses.waiting")}</p>`}
      <${Problem}>${refusal ?? loading.problem ?? party.preview?.problem}<//>
      ${party.preview && html`<${Cards} ...${{ game, party, staying }} /><${Notes} ...${{ game, party }} />`}
    </div>`;
}
