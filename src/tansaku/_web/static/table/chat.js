// The one box for chat, dice and commands, with who speaks and who hears.
import { api, Refused } from "../api.js";
import { Button } from "../ui/button.js";
import { useDraft, writeDraft } from "../ui/drafts.js";
import { useFetched } from "../ui/fetching.js";
import { Checkbox, Select, TextField } from "../ui/fields.js";
import { Form, Problem, Submit } from "../ui/form.js";
import { classes, html, useState } from "../ui/html.js";
import { folded } from "../ui/list.js";
import { t } from "../words.js";
import { Outbox, post } from "./outbox.js";
import { Palette } from "./palette.js";
import { table } from "./session.js";

const COMMAND = /^[/／](.*?)(\S*)$/s;
const MOST_SUGGESTIONS = 60;
// These two cannot be a character's name.
const ANOTHER_NAME = " another";
const GM_ALONE = " secret";

function putInBox(text) {
  writeDraft("chat", { text });
  // A dialog that is closing gives the focus back first.
  setTimeout(() => document.querySelector(".talk [name=text]").focus());
}

/** Starts a command in the box, for the user to finish. */
export function beginCommand(text) {
  putInBox(`/${text}`);
}

function useHasPalettes(frame) {
  const { value = [] } = useFetched(() => api("table/commands"));
  return value.some(({ name }) => name === "palette") && frame.characters.some((name) => table.plays(name));
}

function Suggestions({ typed }) {
  const [, before, begun = ""] = typed.match(COMMAND) ?? [];
  const load = async () => ({
    before,
    words: before === undefined ? [] : await api("table/completions", { query: { text: before, names: true } }),
  });
  const { value } = useFetched(load, [before]);
  const words = value && value.before === before ? value.words : [];
  const fitting = words.filter((word) => folded(word).startsWith(folded(begun))).slice(0, MOST_SUGGESTIONS);
  const suggestion = (word) =>
    html`<${Button} key=${word} class="small" onClick=${() => beginCommand(`${before}${word} `)}>${word}<//>`;
  return html`<div class="suggestions">${fitting.map(suggestion)}</div>`;
}

function Speaker({ frame, manner, change }) {
  const own = [["", t(table.isGm ? "ui.seat_gm" : "ui.party")], ...frame.characters];
  const options = table.isGm ? [...own, [ANOTHER_NAME, t("ui.another_name")]] : own;
  const naming = {
    "aria-label": t("ui.speaker_name"),
    placeholder: t("ui.speaker_name"),
    maxlength: 30,
    required: true,
  };
  return html`
    <${Select} label=${t("ui.speaker")} options=${options} value=${manner.speaker} onChange=${(speaker) => change({ speaker })} />
    ${manner.speaker === ANOTHER_NAME && html`<${TextField} value=${manner.name} onChange=${(name) => change({ name })} ...${naming} />`}`;
}

function Hearers({ frame, manner, change }) {
  if (frame.seat.role !== "gm") {
    const onChange = (isOn) => change({ to: isOn ? GM_ALONE : "" });
    return html`<${Checkbox} class="quiet" label=${t("ui.secret_dice")} value=${manner.to === GM_ALONE} onChange=${onChange} />`;
  }
  const whispers = frame.characters.map((name) => [name, t("ui.whisper_to", { name })]);
  const options = [["", t("ui.everyone")], [GM_ALONE, t("ui.secret_dice")], ...whispers];
  return html`<${Select} label=${t("ui.hearers")} options=${options} value=${manner.to} onChange=${(to) => change({ to })} />`;
}

function messageOf(text, { speaker, name, to }) {
  return {
    text,
    speaker: (speaker === ANOTHER_NAME ? name.trim() : speaker) || null,
    secret: to !== "",
    to: to === GM_ALONE ? null : to || null,
  };
}

export function Chat({ frame, onSent }) {
  const [manner, setManner] = useDraft("chat-manner", { speaker: "", name: "", to: "" });
  const picking = { frame, manner, change: (changes) => setManner((before) => ({ ...before, ...changes })) };

  const [problem, setProblem] = useState(null);
  const hasPalettes = useHasPalettes(frame);
  const [isPaletteOpen, setPaletteOpen] = useDraft("palette-open", false);

  function refused(error) {
    if (!(error instanceof Refused)) throw error;
    setProblem(error.message);
  }

  /** It does not wait for the reply, so the form is emptied for the next line. */
  function send({ text }) {
    setProblem(null);
    if (text.trim()) post(messageOf(text.trim(), manner)).then(onSent, refused);
  }

  const box = { "aria-label": t("ui.chat"), placeholder: t("ui.chat"), enterkeyhint: "send", maxlength: 1900 };
  const controls = ({ text }) => html`
    <${Outbox} />
    <${Suggestions} typed=${text} />
    <${Problem}>${problem}<//>
    ${frame.seat.leads && !table.viewingAs && html`<div class="row manner"><${Speaker} ...${picking} />${table.isGm && html`<${Hearers} ...${picking} />`}</div>`}
    <div class="row">
      ${hasPalettes && html`<${Button} class="small" data-key="palette" aria-expanded=${isPaletteOpen} onClick=${() => setPaletteOpen(!isPaletteOpen)}>${t("ui_palette.open")}<//>`}
      <${TextField} name="text" class="grow" onKeyDown=${() => setProblem(null)} disabled=${Boolean(table.viewingAs)} ...${box} />
      <${Submit} disabled=${Boolean(table.viewingAs)}>${t("ui.send")}<//>
    </div>
    <div class="row">
      <div class="grow">${!table.isGm && !table.viewingAs && html`<${Hearers} ...${picking} />`}</div>
      <${Button} class="small ghost" onClick=${() => table.ask("why", t("ui.why"))}>${t("ui.why")}<//>
      <${Button} class="small ghost" onClick=${() => table.ask("copy")}>${t("ui.copy_step")}<//>
    </div>`;
  const kind = classes("talk", manner.to !== "" && "private");
  const palette = {
    name: frame.characters.find((name) => name === (manner.speaker || frame.seat.character)),
    onPick: (speaker) => picking.change({ speaker }),
    onSend: (text) => send({ text }),
    onEdit: putInBox,
  };
  return html`
    ${hasPalettes && isPaletteOpen && html`<${Palette} ...${palette} />`}
    <${Form} draft="chat" class=${kind} initial=${{ text: "" }} onSubmit=${send}>${controls}<//>`;
}
