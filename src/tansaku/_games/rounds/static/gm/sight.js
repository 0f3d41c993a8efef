// The GM's grid of who has discovered whom, with each pair's cover and distance.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { NumberField, Select } from "../../ui/fields.js";
import { Submit } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { LineForm } from "../line_form.js";
import { creatureOf, gloomOf, say, termsOf } from "../view.js";

const handlesOf = (...creatures) => creatures.map(({ id }) => table.handle(id)).join(" ");

function Look({ observer, target, sees, cover, clarity }) {
  const [both, label] = [handlesOf(observer, target), `${observer.name} → ${target.name}`];
  const covers = [
    ...Object.entries(termsOf("cover")),
    ...(table.frame.board.map ? [["clear", say("by_the_map")]] : []),
  ];
  const toggle = () => table.sendAnyTime(`${sees ? "conceal" : "reveal"} ${both}`);
  const setCover = (chosen) => table.sendAnyTime(`cover ${both} ${chosen}`);
  return html`
    <div class="r-look">
      <${Button} class="small" aria-pressed=${sees} onClick=${toggle}>
        <${Badge} of=${observer} named />→<${Badge} of=${target} named />${say(sees ? "found" : "unfound")}
        ${gloomOf(clarity) && html`<span class="chip r-gloom" data-clarity=${clarity}>${gloomOf(clarity)}</span>`}
      <//>
      <${Select} aria-label="${label}: ${say("cover")}" options=${covers} value=${cover} onChange=${setCover} />
    </div>`;
}

function Distance({ hero, monster, feet }) {
  const both = handlesOf(hero, monster);
  const label = `${hero.name} ↔ ${monster.name}: ${say("distance")}`;
  const fields = (values) => html`
    <${NumberField} name="feet" aria-label=${label} min=${0} max=${99999} required /> ft
    <${Submit} class="small" disabled=${String(values.feet) === String(feet)}>${say("set_distance")}<//>`;
  const move = (values) => ["distance", both, values.feet];
  return html`
    <${LineForm} name="set_distance" draft="distance/${both}" class="row" initial=${{ feet }} submit=${null} move=${move}>
      ${fields}
    <//>`;
}

function Pair({ pair }) {
  const [hero, monster] = [creatureOf(pair.hero), creatureOf(pair.monster)];
  return html`
    <td>
      <div class="r-pair">
        ${table.frame.board.map ? html`<b>${pair.feet} ft</b>` : html`<${Distance} hero=${hero} monster=${monster} feet=${pair.feet} />`}
        <${Look} observer=${hero} target=${monster} sees=${pair.hero_sees} cover=${pair.monster_cover} clarity=${pair.monster_clarity} />
        <${Look} observer=${monster} target=${hero} sees=${pair.monster_sees} cover=${pair.hero_cover} clarity=${pair.hero_clarity} />
      </div>
    </td>`;
}

const Heading = ({ id, scope }) =>
  html`<th scope=${scope}><${Badge} of=${creatureOf(id)} /> ${creatureOf(id).name}</th>`;

function Sight({ pairs }) {
  if (pairs.length === 0) return html`<p class="quiet">${say("no_pairs")}</p>`;
  const rows = [...Map.groupBy(pairs, ({ monster }) => monster)];
  const row = ([monster, cells]) => html`
    <tr key=${monster}>
      <${Heading} id=${monster} scope="row" />
      ${cells.map((pair) => html`<${Pair} key=${pair.hero} pair=${pair} />`)}
    </tr>`;
  return html`
    <p class="quiet">${say("sight_how")}</p>
    <div class="scroller">
      <table class="r-sight">
        <thead><tr><td />${rows[0][1].map(({ hero }) => html`<${Heading} key=${hero} id=${hero} scope="col" />`)}</tr></thead>
        <tbody>${rows.map(row)}</tbody>
      </table>
    </div>
    <${Button} onClick=${() => table.sendAnyTime("reveal all")}>${say("reveal_all")}<//>`;
}

export function openSight() {
  openDialog(say("sight"), () => html`<${Sight} pairs=${table.frame.board.pairs} />`);
}
