// Learning and forgetting spells, from the table's list.
import { useAnswer } from "../../table/answers.js";
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { useDraft } from "../../ui/drafts.js";
import { Select } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { List, Row, SearchedList, useSteadyItems } from "../../ui/list.js";
import { Loading } from "../powers/kit.js";
import { levelName, SPELL_LEVELS } from "../slots.js";
import { say } from "../view.js";

function Toggle({ who, id, name, has }) {
  const verb = has ? "forget" : "learn";
  const onClick = () => table.sendAnyTime(`${verb} ${table.handle(who)} ${id}`);
  return html`<${Button} class="small" aria-label=${say("aimed_at", { action: say(verb), target: name })} onClick=${onClick}>${say(verb)}<//>`;
}

function Known({ kit }) {
  const known = kit.powers.filter(({ verb, word }) => verb === "cast" && kit.spells.includes(word));
  const row = ({ word, name, level, isGone }) =>
    html`<${Row} title=${name} chips=${html`<span class="chip">${levelName(level)}</span>`} isGone=${isGone}><${Toggle} who=${kit.who} id=${word} name=${name} has /><//>`;
  const items = useSteadyItems(
    known.toSorted((one, other) => one.level - other.level),
    ({ word }) => word,
  );
  return html`
    <details>
      <summary>${say("known_spells", { count: known.length })}</summary>
      <${List} items=${items} keyOf=${({ word }) => word}>${row}<//>
    </details>`;
}

export function Spellbook({ kit }) {
  const [filter, setFilter] = useDraft(`spellbook/${kit.who}`, { list: kit.spell_list ?? "", level: 1 });
  const { facts, refusal } = useAnswer(`spells ${filter.list} ${filter.level}`);
  if (!facts) return html`<${Loading} refusal=${refusal} />`;
  const lists = [["", say("every_class")], ...Object.entries(facts.classes)];
  function row({ id, name, text, narrated, ritual, concentration }) {
    const has = kit.spells.includes(id);
    const marks = Object.entries({ known: has, concentration, ritual, narrated }).filter(([, holds]) => holds);
    const chips = marks.map(
      ([mark]) => html`<span class=${mark === "known" ? "chip tone-good" : "chip"}>${say(mark)}</span>`,
    );
    return html`<${Row} title=${name} chips=${chips} note=${text}><${Toggle} who=${kit.who} ...${{ id, name, has }} /><//>`;
  }
  return html`
    <${Known} kit=${kit} />
    <div class="row fields">
      <${Select} label=${say("class")} options=${lists} value=${filter.list} onChange=${(list) => setFilter({ ...filter, list })} />
      <${Select} label=${say("spell_level")} options=${SPELL_LEVELS.map((level) => [level, levelName(level)])} value=${filter.level} onChange=${(level) => setFilter({ ...filter, level })} />
    </div>
    <${SearchedList} items=${facts.spells} keyOf=${({ id }) => id} textOf=${({ id, name }) => `${name} ${id}`}>${row}<//>`;
}
