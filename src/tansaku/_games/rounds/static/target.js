// A creature in a list of targets.
import { Chance } from "../ui/figures.js";
import { html } from "../ui/html.js";
import { Badge } from "./badge.js";
import { bearing } from "./view.js";

export const Target = ({ of: creature, chance, rough }) => html`
  <${Badge} of=${creature} />
  <b>${creature.name}</b>
  <${Chance} of=${chance} rough=${rough} />
  <span class="quiet">${[`HP ${creature.hp}/${creature.max_hp}`, ...bearing(creature)].join(" · ")}</span>`;
