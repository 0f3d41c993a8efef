// With no map: who else is in the area just used, and who is in each that lasts.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { lineOf } from "../line_form.js";
import { say } from "../view.js";

function Area({ name, word, members }) {
  const present = table.frame.board.creatures.filter(({ id, here, dead }) => members.includes(id) || (here && !dead));
  function toggle(creature) {
    const isIn = members.includes(creature.id);
    const onClick = () => table.send(lineOf([isIn ? "exclude" : "include", table.handle(creature.id), word]));
    return html`
      <${Button} key=${creature.id} class="r-action" aria-pressed=${isIn} disabled=${isIn && !word} onClick=${onClick}>
        <${Badge} of=${creature} />${creature.name}
      <//>`;
  }
  return html`
    <h3>${name}</h3>
    <p class="quiet">${say(word ? "area_lasts" : "area_struck")}</p>
    <div class="row" role="group" aria-label=${name}>${present.map(toggle)}</div>`;
}

export function openAreas() {
  const areas = () => table.frame.board.areas;
  const draw = () => areas().map((area) => html`<${Area} key=${area.name} ...${area} />`);
  openDialog(say("area_members"), draw, { lastsWhile: () => areas().length > 0 });
}
