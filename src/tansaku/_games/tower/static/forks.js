// The two ways on, as buttons with what the party can read of each.
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { Chance } from "../ui/figures.js";
import { classes, html } from "../ui/html.js";
import { t } from "../words.js";

function Way({ way, move, frame }) {
  const press = { onClick: () => table.send(move), about: frame.stamp, disabled: !move, "data-line": move?.line };
  return html`
    <${Button} class=${classes("way", !way.name && "unread")} ...${press}>
      <small>${way.path}</small>
      <b>${way.name ?? t("ui_tower.sign_unread")}</b>
      <small>${way.sign && html`<span class="sign-read">${way.sign}</span>`}${way.detail}</small>
      <small class=${classes("rise", way.intrusion > 1 && "tone-warning")}>
        ${t("ui_tower.rise", way)}
        ${way.passing !== null && html` ${t("ui_tower.check_follows")}<${Chance} of=${way.passing} />`}
      </small>
    <//>`;
}

/** A seat that does not lead sees the ways too, so that it can say which it wants. */
export function Forks({ frame }) {
  const way = (one, place) =>
    html`<${Way} key=${place} way=${one} move=${table.listed("next", String(place + 1))} frame=${frame} />`;
  return html`<div class="ways" role="group" aria-label=${t("ui_tower.ways")}>${frame.state.ways.map(way)}</div>`;
}
