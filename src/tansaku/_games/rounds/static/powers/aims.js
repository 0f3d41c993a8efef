// Choosing whom a power is used on by name: one at a tap, several, a share of its darts, or those in its area.
import { Button } from "../../ui/button.js";
import { html, useState } from "../../ui/html.js";
import { Target } from "../target.js";
import { creatureOf, say, view } from "../view.js";

const same = (some, others) => some.length === others.length && some.every((id) => others.includes(id));

const Row = ({ of: { id, chance, rough }, children, ...props }) => html`
  <${Button} class="row r-target" data-target=${id} ...${props}>
    <${Target} of=${creatureOf(id)} chance=${chance} rough=${rough} />${children}
  <//>`;

/** Gives whom to tick at first: those around the user, the chosen creature, or all where there is room for all. */
function usualAmong(targets, way, most) {
  const ids = targets.map(({ id }) => id);
  const inside = targets.filter((target) => target.inside).map(({ id }) => id);
  if (inside.length > 0) return inside;
  if (way.aim === "targets" && ids.length <= (way.darts ? 1 : most)) return ids;
  return ids.filter((id) => id === view.selected);
}

/** Gives each dart's target. Those that are left over go round the ones picked, as at the table. */
const shared = (picked, darts) =>
  picked.length > 0 ? Array.from({ length: darts }, (_, place) => picked[place % picked.length]) : [];

function Several({ way, targets, most, verb, onUse }) {
  const [own, setOwn] = useState(null);
  const usual = usualAmong(targets, way, most);
  const picked = (own ?? usual).filter((id) => targets.some((target) => target.id === id)).slice(-most);
  const darts = way.darts ? shared(picked, most) : [];
  const pick = (id) =>
    setOwn(picked.includes(id) && !way.darts ? picked.filter((other) => other !== id) : [...picked, id]);
  const row = (target) => {
    const count = darts.filter((id) => id === target.id).length;
    return html`
      <${Row} key=${target.id} of=${target} aria-pressed=${picked.includes(target.id)} data-repeats=${way.darts || null} onClick=${() => pick(target.id)}>
        ${count > 0 && html`<strong class="r-count">×${count}</strong>`}
      <//>`;
  };
  // Unnamed, an area round its user also catches those whom the user has not noticed.
  const isAsItLies = targets.some(({ inside }) => inside) && same(picked, usual);
  const how = way.aim === "area" ? "pick_in_area" : way.darts ? "pick_darts" : "pick_several";
  return html`
    <div class="row">
      <p class="quiet grow">${say(how, { most })}</p>
      ${way.darts && html`<${Button} class="small" disabled=${picked.length === 0} onClick=${() => setOwn([])}>${say("pick_afresh")}<//>`}
    </div>
    ${targets.map(row)}
    <${Button} class="primary pinned" data-key="use" disabled=${picked.length === 0 && !way.may_be_empty} onClick=${() => onUse(isAsItLies ? [] : picked)}>
      ${picked.length > 0 ? say("use_on", { verb, count: new Set(picked).size }) : verb}
    <//>`;
}

/** `most` is how many it takes at the chosen level, and `onUse` is given their ids. */
export function Aims({ who, way, most, verb, onUse }) {
  const targets = way.targets.filter(({ id }) => creatureOf(id));
  const only = (label, ids) =>
    html`<${Button} class="primary pinned" data-key="use" onClick=${() => onUse(ids)}>${label}<//>`;
  const atATap = (target) => html`<${Row} key=${target.id} of=${target} onClick=${() => onUse([target.id])} />`;
  if (way.aim === "square") return only(say(way.surrounds ? "check_on_map" : "aim_on_map"), []);
  if (way.aim === "teleport") {
    return html`${targets.length > 0 && html`<p class="quiet">${say("teleport_toward")}</p>`}${targets.map(atATap)}${only(say("teleport_away"), [])}`;
  }
  if (targets.length === 0)
    return way.may_be_empty ? only(verb, []) : html`<p class="problem">${say("no_targets")}</p>`;
  if (way.aim === "area") return html`<${Several} most=${targets.length} ...${{ way, targets, verb, onUse }} />`;
  if (targets.length === 1 && targets[0].id === who) return only(verb, [who]);
  if (most > 1) return html`<${Several} ...${{ way, targets, most, verb, onUse }} />`;
  const chosenFirst = targets.toSorted((one, other) => (other.id === view.selected) - (one.id === view.selected));
  return html`<p class="quiet">${say("pick_one")}</p>${chosenFirst.map(atATap)}`;
}
