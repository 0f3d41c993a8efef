// The GM's picker for the table's list of monsters.
import { Reply } from "../../table/reply.js";
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { useDraft } from "../../ui/drafts.js";
import { useFetched } from "../../ui/fetching.js";
import { TextField } from "../../ui/fields.js";
import { Problem, Submit } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { List } from "../../ui/list.js";
import { Figure, LineForm } from "../line_form.js";
import { useSettled } from "../settled.js";
import { say } from "../view.js";

const PAUSE_MS = 200;

/** The reply's first part is the list. What follows it describes a monster that the words name exactly. */
async function search(words) {
  const { reply } = await table.sendAnyTime(`bestiary ${words}`);
  const [first, ...rest] = reply;
  if (first.type !== "grid") return { words, monsters: [], rest: reply };
  const monsters = first.rows.map((row) => row.map(({ text }) => text));
  return { words, monsters: monsters.map(([id, name, cr, ac, hp]) => ({ id, name, cr, ac, hp })), rest };
}

const Monster = ({ monster: { name, cr, ac, hp }, chosen, onClick }) => html`
  <li>
    <${Button} aria-pressed=${chosen} onClick=${onClick}>
      <b>${name}</b>
      <small>${[cr && `CR ${cr}`, `AC ${ac}`, `HP ${hp}`].filter(Boolean).join(" · ")}</small>
    <//>
  </li>`;

/** `place` is the words that say where it comes. */
export function Bestiary({ place, done }) {
  const [typed, setTyped] = useDraft("bestiary/search", "");
  const words = useSettled(typed.trim(), PAUSE_MS);
  const { value: found, problem } = useFetched(() => search(words), [words]);
  const monsters = found?.monsters ?? [];
  const [picked, setPicked] = useDraft("bestiary/picked", null, found?.words);
  const chosen = picked ?? (found?.words ? monsters[0]?.id : null);
  const { value: described } = useFetched(() => chosen && search(chosen), [chosen]);
  const about = chosen ? described?.words === chosen && described : found;

  const box = { type: "search", maxlength: 60, placeholder: say("search_example") };
  const move = ({ count }) => ["spawn", chosen, "count", count, place];
  return html`
    <${TextField} label=${say("search_monsters")} value=${typed} onChange=${setTyped} ...${box} />
    <${Problem}>${problem}<//>
    <${List} class="r-bestiary" aria-label=${say("source_list")} items=${monsters} keyOf=${({ id }) => id}>
      ${(monster) => html`<${Monster} monster=${monster} chosen=${monster.id === chosen} onClick=${() => setPicked(monster.id)} />`}
    <//>
    <${LineForm} name="spawn" initial=${{ count: 1 }} submit=${null} ...${{ move, done }}>
      <${Figure} name="count" min=${1} max=${60} />
      <${Submit} class="primary" disabled=${!chosen}>${say("spawn")}<//>
    <//>
    <div class="stack" data-about>${about && html`<${Reply} parts=${about.rest} />`}</div>`;
}
