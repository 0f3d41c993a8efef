// A creature's sheet. Whoever runs the creature also has tabs for what a player keeps up by hand.
import { Reply } from "../../table/reply.js";
import { Tabs } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { html, useState } from "../../ui/html.js";
import { worded } from "../line_form.js";
import { Loading, useKit } from "../powers/kit.js";
import { creatureOf, runs } from "../view.js";
import { Belongings } from "./belongings.js";
import { Growth } from "./growth.js";
import { Orders } from "./orders.js";
import { Spellbook } from "./spellbook.js";
import { Supplies } from "./supplies.js";

const TABS = { supplies: Supplies, orders: Orders, spellbook: Spellbook, belongings: Belongings, growth: Growth };
const FOR_CHARACTERS = ["belongings", "growth"];

/** The first block is one row, from the name to the notes, which is too wide for a phone as a table. */
function Figures({ blocks: [main, ...rest] }) {
  if (!main) return null;
  const cells = main.rows[0].map(({ text }, place) => [main.header[place], text]);
  const figure = ([title, text]) => title && html`<div key=${title}><dt>${title}</dt><dd>${text}</dd></div>`;
  const [, notes] = cells.at(-1);
  return html`
    <dl class="r-main-figures">${cells.map(figure)}</dl>
    ${notes && html`<p class="quiet">${notes}</p>`}
    <${Reply} parts=${rest} />`;
}

function Sheet({ creature, first }) {
  const [tab, setTab] = useState(first);
  const { blocks, kit, refusal } = useKit(creature.id);
  if (blocks.length === 0 && !kit) return html`<${Loading} refusal=${refusal} />`;
  const figures = html`<${Figures} blocks=${blocks} />`;
  if (!kit || !runs(creature)) return figures;
  const tabs = Object.keys(TABS).filter((one) => creature.hero || !FOR_CHARACTERS.includes(one));
  return html`
    <${Tabs} class="r-jumps" tabs=${worded("tab", ["figures", ...tabs])} value=${tab} onChange=${setTab} />
    ${tab === "figures" ? figures : html`<${TABS[tab]} who=${creature.id} kit=${kit} />`}`;
}

export function openSheet({ id, name }, first = "figures") {
  const draw = () => html`<${Sheet} creature=${creatureOf(id)} first=${first} />`;
  openDialog(name, draw, { kind: "r-tall r-sheet", lastsWhile: () => Boolean(creatureOf(id)) });
}
