// All of a creature's spells and features, by level, with the slots that are left and why one cannot be used.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { classes, html, useRef } from "../../ui/html.js";
import { List } from "../../ui/list.js";
import { openSheet } from "../sheet/sheet.js";
import { Slots, SPELL_LEVELS } from "../slots.js";
import { creatureOf, say } from "../view.js";
import { openCasting } from "./casting.js";
import { Loading, obstacleTo, Tags, untilAsked, useKit } from "./kit.js";
import { Readied } from "./ready.js";

const SECTIONS = ["now", "legendary", "weapon", ...SPELL_LEVELS, "no_level", "feature"];

const sectionOf = ({ group, level }) => (group === "spell" ? (level ?? "no_level") : group);
const titleOf = (section) => (section > 0 ? say("level_short", { level: section }) : say(`group_${section}`));

function Title({ section, slots }) {
  const [, left, most] = slots.find(([level]) => level === section) ?? [];
  return html`${titleOf(section)}${most > 0 && html`<${Slots} bare level=${section} ...${{ left, most }} />`}`;
}

function PowerRow({ who, power }) {
  const { id, name, figures, text, ends } = power;
  const why = obstacleTo(power);
  return html`
    <li>
      <${Button} class=${classes("r-power", why && "unusable")} data-power=${id} onClick=${() => openCasting(who, power)}>
        <span class="r-power-name"><b>${name}</b>${figures && html`<span class="r-figures">${figures}</span>`}</span>
        <${Tags} of=${power} />
        ${text && html`<small class="r-line">${text}</small>`}
        ${why ? html`<small class="r-why">${why}</small>` : ends && html`<small class="tone-warning">${say("ends_concentration", { name: ends })}</small>`}
      <//>
    </li>`;
}

/** What the creature keeps going, each with a button that ends it. */
function Kept({ who, kit }) {
  async function drop({ word, name }) {
    const agreed = await confirmed(say("end_named", { name }), say("drop_how", { name }), { action: say("end_it") });
    if (agreed) await table.sendAnyTime(`drop ${table.handle(who)} ${word}`);
  }
  const button = (kept) =>
    html`<${Button} key=${kept.word} class="small" onClick=${() => drop(kept)}>${say("end_named", kept)}…<//>`;
  return kit.droppable.length > 0 && html`<div class="row">${kit.droppable.map(button)}</div>`;
}

function Picker({ creature, usableOnly }) {
  const { id: who, slots, readied } = creature;
  const [{ kit, refusal }, list] = [useKit(who), useRef()];
  if (!kit) return html`<${Loading} refusal=${refusal} />`;
  const holdsSpell = kit.powers.some(({ group, verb }) => group === "now" && verb === "cast");
  // In its own turn, the dock has its weapons.
  const listed = kit.powers.filter(({ group }) => group !== "weapon" || (readied !== null && !holdsSpell));
  const shown = usableOnly ? listed.filter(({ why }) => !why) : listed;
  const bySection = Map.groupBy(shown, sectionOf);
  const hasSlots = (section) => !usableOnly && slots.some(([level]) => level === section);
  const sections = SECTIONS.filter((section) => bySection.has(section) || hasSlots(section));
  const jump = (section) => list.current.querySelector(`[data-section="${section}"]`).scrollIntoView();
  const link = (section) =>
    html`<${Button} key=${section} class="small" onClick=${() => jump(section)}><${Title} ...${{ section, slots }} /><//>`;
  const part = (section) => html`
    <section key=${section} data-section=${section}>
      <h3><${Title} ...${{ section, slots }} /></h3>
      <${List} class="r-powers" items=${bySection.get(section) ?? []} keyOf=${({ id }) => id} empty=${say("only_higher")}>
        ${(power) => html`<${PowerRow} ...${{ who, power }} />`}
      <//>
    </section>`;
  return html`
    ${sections.length > 2 && html`<div class="r-jumps">${sections.map(link)}</div>`}
    ${readied !== null && html`<${Readied} of=${creature} holdsSpell=${holdsSpell} />`}
    <${Kept} ...${{ who, kit }} />
    <div class="stack" ref=${list}>${sections.length > 0 ? sections.map(part) : html`<p class="quiet">${say("none_usable")}</p>`}</div>
    <div class="row">
      ${["supplies", "orders", "spellbook"].map((tab) => html`<${Button} key=${tab} class="small" onClick=${() => openSheet(creature, tab)}>${say(`tab_${tab}`)}…<//>`)}
    </div>`;
}

export function openPicker({ id, name }, { usableOnly = false } = {}) {
  const draw = () => html`<${Picker} creature=${creatureOf(id)} usableOnly=${usableOnly} />`;
  openDialog(say("powers_of", { name }), draw, { kind: "r-picker", lastsWhile: untilAsked(id) });
}
