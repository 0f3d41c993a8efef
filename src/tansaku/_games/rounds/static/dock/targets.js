// Choosing whom an action is aimed at.
import { Refused } from "../../api.js";
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { Checkbox } from "../../ui/fields.js";
import { Chance } from "../../ui/figures.js";
import { Form } from "../../ui/form.js";
import { html } from "../../ui/html.js";
import { Badge } from "../badge.js";
import { bearing, play, say, thisTurn, turnKey } from "../view.js";
import { listedOffers } from "./offers.js";

const Target = ({ offer: { target, chance } }) => html`
  <${Badge} of=${target} />
  <b>${target.name}</b>
  <${Chance} of=${chance} />
  <span class="quiet">${[`HP ${target.hp}/${target.max_hp}`, ...bearing(target)].join(" · ")}</span>`;

function SeveralTargets({ offers, aim }) {
  const [{ name, group, power }] = offers;
  const fieldOf = ({ target }) => `at/${target.id}`;
  function onSubmit(values) {
    const ticked = offers.filter((offer) => values[fieldOf(offer)]);
    if (ticked.length === 0) throw new Refused(say("tick_targets", { most: power.targets }));
    const targets = ticked.map(({ target }) => table.handle(target.id));
    return aim(ticked.length === 1 ? ticked[0] : { line: `use ${name} ${targets.join(" ")}` });
  }
  const box = (offer) =>
    html`<${Checkbox} key=${offer.line} class="r-target" name=${fieldOf(offer)} label=${html`<${Target} offer=${offer} />`} />`;
  return html`
    <${Form} class="stack" draft=${group} about=${turnKey()} submit=${name} submitClass="primary" onSubmit=${onSubmit}>
      ${offers.map(box)}
    <//>`;
}

function Targets({ offers, close }) {
  async function aim(move) {
    await play(move);
    close();
  }
  const button = (offer) =>
    html`<${Button} key=${offer.line} class="row r-target" onClick=${() => aim(offer)}><${Target} offer=${offer} /><//>`;
  return html`
    <p class="quiet">${offers[0].detail}</p>
    ${offers[0].power?.targets > 1 ? html`<${SeveralTargets} offers=${offers} aim=${aim} />` : offers.map(button)}`;
}

/** Opens the targets of one group of offers, which follow the table until none is left. */
export function openTargets({ name, group }) {
  const offers = () => listedOffers().filter((offer) => offer.group === group);
  const isThisTurn = thisTurn();
  const lastsWhile = () => isThisTurn() && offers().length > 0;
  openDialog(name, (close) => html`<${Targets} offers=${offers()} close=${close} />`, { lastsWhile });
}
