// The story's scenes, which open over the board, and the tips, which stand above the next choice.
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";

const OPENERS = ["episode.passage", "epilogue.passage", "milestone.cleared", "hunt.learnt"];
const TOLD = /^(episode|epilogue|milestone)\.|^hunt\.(learnt|ready)$/;
const HEADINGS = ["episode.scene", "epilogue.heading"];

let tips = [];
let scene = null; // the entries in the dialog, while it is open

function Scene({ close }) {
  const part = ({ kind, text }) => {
    if (HEADINGS.includes(kind)) return html`<h3>${text}</h3>`;
    return html`<p class=${kind.endsWith(".passage") || kind === "story.line" ? "passage" : "tone-good"}>${text}</p>`;
  };
  return html`${scene.map(part)}<${Button} class="primary" onClick=${() => close()}>${t("ui_tower.read_on")}<//>`;
}

export function noteNarration(entries) {
  if (entries.some(({ kind }) => kind !== "chat")) tips = entries.filter(({ kind }) => kind.startsWith("tip."));
  if (!entries.some(({ kind }) => OPENERS.includes(kind))) return;
  const told = entries.filter(({ kind }, place) => TOLD.test(kind) || entries[place + 1]?.kind === "hunt.learnt");
  if (scene) return void scene.push(...told);
  scene = told;
  openDialog(t("ui_tower.story"), (close) => html`<${Scene} close=${close} />`, { kind: "narration" }).closed.then(
    () => {
      scene = null;
    },
  );
}

export const Tips = () => tips.map(({ text }) => html`<p class="tip" role="note">${text}</p>`);
