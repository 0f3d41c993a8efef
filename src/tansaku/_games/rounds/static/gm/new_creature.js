// Bringing on a monster: from the table's list, by a wandering table, or the GM's own.
import { table } from "../../table/session.js";
import { Tabs } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { useDraft } from "../../ui/drafts.js";
import { Select } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { LineForm, worded } from "../line_form.js";
import { change, NOTHING_CHOSEN, say, termsOf, view } from "../view.js";
import { Bestiary } from "./bestiary.js";
import { OwnCreature } from "./own_creature.js";

function Wanderer({ done }) {
  const byTheRules = ["", say("by_the_rules")];
  const move = (values) => ["wander", values.table, values.tier];
  return html`
    <${LineForm} name="roll" initial=${{ table: "", tier: "" }} submitClass="primary" ...${{ move, done }}>
      <${Select} label=${say("table")} name="table" options=${[byTheRules, ...Object.entries(termsOf("wandering"))]} />
      <${Select} label=${say("tier")} name="tier" options=${[byTheRules, 1, 2, 3]} />
    <//>`;
}

const SOURCES = { list: Bestiary, own: OwnCreature, wandering: Wanderer };

function NewCreature({ square, done }) {
  const [{ map }, sources] = [table.frame.board, Object.keys(SOURCES)];
  const [source, setSource] = useDraft("creature_source", sources[0]);
  const placed = map && source !== "wandering";
  return html`
    <${Tabs} tabs=${worded("source", sources)} value=${source} onChange=${setSource} />
    <p class="quiet">${say(!placed ? "arrives" : square ? "arrives_there" : "arrives_anywhere")}</p>
    <${SOURCES[source]} place=${map && square && ["at", String(square)]} done=${done} />`;
}

export function openNewCreature() {
  const square = view.selected ? null : view.square;
  function draw(close) {
    function done() {
      close();
      if (square) change(NOTHING_CHOSEN); // or the big button would walk someone onto the newcomer
    }
    return html`<${NewCreature} square=${square} done=${done} />`;
  }
  openDialog(say("add_creature"), draw, { kind: "r-tall" });
}
