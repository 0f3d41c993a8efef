// Choosing whom an action is aimed at.
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { html } from "../../ui/html.js";
import { Target } from "../target.js";
import { play, thisTurn } from "../view.js";
import { listedOffers } from "./offers.js";

function Targets({ offers, close }) {
  async function aim(move) {
    await play(move);
    close();
  }
  const button = (offer) =>
    html`<${Button} key=${offer.line} class="row r-target" onClick=${() => aim(offer)}><${Target} of=${offer.target} chance=${offer.chance} rough=${offer.rough} /><//>`;
  return html`
    <p class="quiet">${offers[0].detail}</p>
    ${offers.map(button)}`;
}

/** Opens the targets of one group of offers, which follow the table until none is left. */
export function openTargets({ name, group }) {
  const offers = () => listedOffers().filter((offer) => offer.group === group);
  const isThisTurn = thisTurn();
  const lastsWhile = () => isThisTurn() && offers().length > 0;
  openDialog(name, (close) => html`<${Targets} offers=${offers()} close=${close} />`, { lastsWhile });
}
