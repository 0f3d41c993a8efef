// How a creature is told from the others at a glance: its colour, and its portrait or letters.
import { portraitOf } from "../table/portraits.js";
import { table } from "../table/session.js";
import { classes, html } from "../ui/html.js";
import { initials } from "../ui/initials.js";

const HERO_HUES = [250, 150, 305, 85, 200, 345, 120, 275];
const FOE_HUE = 25;

/** A lone Latin letter would read as a monster's, so it gets the name's next. */
function lettersOf(name) {
  const letters = initials(name, table.frame.characters);
  return /^[a-z]$/i.test(letters) ? [...name.replace(/\s/g, "")].slice(0, 2).join("") : letters;
}

export function lookOf({ id, hero, mark }) {
  const { characters } = table.frame;
  const letters = hero ? lettersOf(id) : mark;
  return {
    letters,
    isLong: [...letters].length > 1,
    portrait: hero ? portraitOf(id) : undefined,
    style: { "--tint": hero ? HERO_HUES[characters.indexOf(id) % HERO_HUES.length] : FOE_HUE },
  };
}

/** With `named`, a screen reader says whose it is. */
export function Badge({ of: creature, named }) {
  const { letters, isLong, portrait, style } = lookOf(creature);
  const kind = classes("r-badge", !creature.hero && "foe", creature.secret && "hidden", isLong && "long");
  const reading = named ? { role: "img", "aria-label": creature.name, title: creature.name } : { "aria-hidden": true };
  if (portrait) return html`<span class=${kind} style=${style} ...${reading}><img src=${portrait} alt="" /></span>`;
  return html`<span class=${kind} style=${style} data-letters=${letters} ...${reading} />`;
}
