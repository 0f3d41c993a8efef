// Correcting how many slots and uses are left.
import { table } from "../../table/session.js";
import { Select } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { List, Row } from "../../ui/list.js";
import { LineForm } from "../line_form.js";
import { levelName, SPELL_LEVELS } from "../slots.js";
import { creatureOf, say } from "../view.js";

const LEVELS = SPELL_LEVELS.slice(1);
const upTo = (most) => Array.from({ length: most + 1 }, (_, count) => count);

export function Supplies({ kit }) {
  const who = table.handle(kit.who);
  const slots = creatureOf(kit.who).slots.map(([level, left, most]) => {
    return { words: `slots ${level}`, name: say("slots_of_level", { level }), left, most };
  });
  const uses = kit.resources.map((resource) => ({ ...resource, words: `uses ${resource.word}` }));
  const row = ({ words, name, back, left, most }) => html`
    <${Row} title=${name} note=${back}>
      <${Select} aria-label=${name} options=${upTo(Math.max(left, most)).map((count) => [count, `${count}/${most}`])} value=${left} onChange=${(next) => table.sendAnyTime(`set ${who} ${words} ${next}`)} />
    <//>`;
  return html`
    <${List} items=${[...slots, ...uses]} keyOf=${({ words }) => words} empty=${say("no_supplies")}>${row}<//>
    <details>
      <summary>${say("more_slots")}</summary>
      <${LineForm} name="set_slots" draft="slots/${who}" initial=${{ level: 1, count: 1 }} move=${({ level, count }) => ["set", who, "slots", level, count]}>
        <${Select} label=${say("slot")} name="level" options=${LEVELS.map((level) => [level, levelName(level)])} />
        <${Select} label=${say("number")} name="count" options=${LEVELS} />
      <//>
    </details>`;
}
