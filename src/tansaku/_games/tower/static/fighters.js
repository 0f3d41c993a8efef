// Characters and enemies alike: their figures, and their faces.
import { Face } from "../table/portraits.js";
import { html } from "../ui/html.js";

/** Gives a fighter's figures from the state, with what the board adds, or undefined for one who has gone. */
export function fighter(id, { state, board }) {
  const hero = board.heroes.find((one) => one.id === id);
  if (hero) return { ...state.party[id], ...hero, label: id, isHero: true };
  const enemy = board.enemies.find((one) => one.id === id);
  return enemy && { ...state.combat.enemies[id], ...enemy };
}

export const FighterFace = ({ one }) =>
  one.isHero ? html`<${Face} name=${one.id} />` : html`<span class="face enemy" aria-hidden="true">${one.glyph}</span>`;
