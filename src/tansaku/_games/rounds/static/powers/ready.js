// Readying an action or a spell for a trigger, and what a readied action can be besides a power.
import { table } from "../../table/session.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { Select, TextField } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { LineForm, NOT_BLANK } from "../line_form.js";
import { say, thisTurn } from "../view.js";
import { Loading, useKit } from "./kit.js";

const TRIGGERS = ["comes_near", "comes_in_sight", "attacks", "casts", "door_opens", "signal"];

function Ready({ who, done }) {
  const { kit, refusal } = useKit(who);
  if (!kit) return html`<${Loading} refusal=${refusal} />`;
  const spells = kit.powers.filter(({ readiable, why }) => readiable && !why);
  const triggers = TRIGGERS.map((key) => say(`trigger_${key}`));
  const spellIn = (values) => spells.find(({ word }) => word === values.spell);
  const levelIn = (values, { slots }) => (slots.includes(values.level) ? values.level : slots[0]);
  function move(values) {
    const spell = spellIn(values);
    const level = spell && levelIn(values, spell);
    // In brackets, a trigger that begins with a spell's name is not taken for that spell.
    const trigger = values.trigger || (spell ? values.own : say("quoted", { text: values.own.trim() }));
    return ["ready", spell?.word, level && ["level", level], trigger];
  }
  function fields(values, change) {
    const spell = spellIn(values);
    const deeds = [["", say("ready_plain")], ...spells.map(({ word, name }) => [word, name])];
    const levels = spell?.slots.map((level) => [level, say("level_short", { level })]) ?? [];
    const held = table.frame.board.creatures.find(({ id }) => id === who).concentration;
    return html`
      <${Select} label=${say("trigger")} name="trigger" options=${[...triggers, ["", say("trigger_own")]]} />
      ${!values.trigger && html`<${TextField} label=${say("trigger_own")} name="own" maxlength="100" ...${NOT_BLANK} />`}
      ${spells.length > 0 && html`<${Select} label=${say("ready_what")} name="spell" options=${deeds} />`}
      ${levels.length > 1 && html`<${Select} label=${say("slot")} name="level" options=${levels} value=${levelIn(values, spell)} onChange=${(level) => change({ level })} />`}
      <p class="quiet r-whole">${say(spell ? "ready_spell_how" : "ready_how")}</p>
      ${spell && held && html`<p class="r-warning r-whole" role="note">${say("ends_concentration", { name: held })}</p>`}`;
  }
  const initial = { trigger: triggers[0], own: "", spell: "", level: 0 };
  return html`<${LineForm} name="do_ready" draft="ready/${who}" submitClass="primary" inTurn ...${{ initial, move, done }}>${fields}<//>`;
}

export function openReady(who) {
  openDialog(say("ready"), (close) => html`<${Ready} who=${who} done=${close} />`, { lastsWhile: thisTurn() });
}

/** Stands above the picker's powers, while the creature waits for its trigger. */
export function Readied({ of: { id, readied }, holdsSpell }) {
  const { creatures, turn } = table.frame.board;
  const others = creatures.filter((other) => other.id !== id && other.here && !other.dead);
  const options = others.toSorted((one, other) => one.hero - other.hero).map((one) => [table.handle(one.id), one.name]);
  const react = (...words) => ["react", table.handle(id), words];
  const moving = html`
    <${LineForm} name="step" draft="react/move" initial=${{ whom: options[0]?.[0], way: "toward" }} inTurn done=${closeDialogs} move=${({ way, whom }) => react("move", way, whom)}>
      <${Select} label=${say("whom")} name="whom" options=${options} required />
      <${Select} label=${say("way")} name="way" options=${["toward", "away"].map((way) => [way, say(way)])} />
    <//>`;
  const otherwise = html`
    <details>
      <summary>${say("react_otherwise")}</summary>
      <div class="stack">
        ${options.length > 0 && moving}
        <${LineForm} name="act" draft="react/act" initial=${{ text: "" }} inTurn done=${closeDialogs} move=${({ text }) => react("act", text)}>
          <${TextField} label=${say("react_deed")} name="text" placeholder=${say("deed_example")} ...${NOT_BLANK} />
        <//>
      </div>
    </details>`;
  return html`<p class="r-warning" role="note">${say("readied", { trigger: readied })}</p>${turn?.who !== id && !holdsSpell && otherwise}`;
}
