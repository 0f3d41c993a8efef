// The after-play sheet: the last expedition's in town, and in the tower what this one has come to so far.
import { ExportButtons } from "../table/exports.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { t } from "../words.js";
import { Merits } from "./merits.js";
import { MoveButton } from "./moves.js";

const XP_PARTS = ["floors", "bosses", "requests", "enemies", "extra"];

export function AfterPlay({ sheet }) {
  const parts = XP_PARTS.filter((part) => sheet.xp[part] || part !== "extra");
  const line = (part) => html`<div><dt>${t(`ui_tower.xp_${part}`)}</dt><dd>${sheet.xp[part]}</dd></div>`;
  const offer = { kind: "afterplay", label: t("ui_tower.after_play"), formats: ["text", "csv"] };
  return html`
    <section class="after-play card">
      <div class="stack">
        <h2>${offer.label}</h2>
        <p class="quiet">${t("ui_tower.after_play_summary", sheet)}</p>
        <div class="row"><${ExportButtons} offer=${offer} /></div>
      </div>
      <dl>${parts.map(line)}</dl>
      <div class="xp-total"><small>${t("ui_tower.xp_total")}</small><b>${sheet.xp.total}</b></div>
      <div class="takings">${sheet.given && html`<p><b>${sheet.given}</b></p>`}${sheet.loot && html`<p>${sheet.loot}</p>`}</div>
      <${Merits} sheet=${sheet} />
    </section>`;
}

function TakingsSoFar() {
  const sheet = table.frame.board.after_play;
  const ownAreDue = sheet.own.some(({ awards }) => awards.some(({ given }) => !given));
  const canTally = table.isGm && (sheet.rest > 0 || ownAreDue);
  const label = sheet.rest > 0 ? t("ui_tower.tally", sheet) : t("ui_tower.tally_own");
  return html`
    <${AfterPlay} sheet=${sheet} />
    ${canTally && html`<${MoveButton} class="primary" move="tally" label=${label} />`}`;
}

export function TakingsButton(props) {
  const lastsWhile = () => !table.frame.board.town;
  const open = () => openDialog(t("ui_tower.takings"), () => html`<${TakingsSoFar} />`, { lastsWhile });
  return html`<${Button} onClick=${open} ...${props}>${t("ui_tower.takings")}<//>`;
}
