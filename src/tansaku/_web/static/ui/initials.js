// The letters that stand for a name on a small token.

const graphemes = new Intl.Segmenter();
const lettersOf = (name) => [...graphemes.segment(name.replace(/(?<=.)[\s\p{P}]/gu, ""))].map(({ segment }) => segment);

/** Gives a name's first letter and, if others begin with that too, a second that no other name is given. */
export function initials(name, names) {
  const [first = "?"] = lettersOf(name);
  const alike = [...new Set([...names, name])].filter((other) => lettersOf(other)[0] === first);
  if (alike.length < 2) return first;
  const seconds = new Map();
  for (const one of alike) {
    const others = alike.filter((other) => other !== one).map(lettersOf);
    const letters = lettersOf(one);
    const telling = letters.filter((letter, place) => others.every((other) => other[place] !== letter));
    const candidates = [...telling, ...letters.slice(1), ...alike.map((_, place) => String(place + 1))];
    const taken = [...seconds.values()];
    const free = candidates.find((letter) => !taken.includes(letter));
    seconds.set(one, free);
  }
  return first + seconds.get(name);
}
