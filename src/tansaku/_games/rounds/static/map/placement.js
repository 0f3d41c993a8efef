// Where each token is drawn, and so which one a tap means.

export const holds = ({ at, size }, [x, y]) =>
  Boolean(at) && x >= at[0] && x < at[0] + size && y >= at[1] && y < at[1] + size;

export const overlaps = (one, other) =>
  Boolean(one.at && other.at) &&
  one.at.every((place, axis) => place < other.at[axis] + other.size && other.at[axis] < place + one.size);

/** Spreads the creatures that would hide each other round the middle of their square. */
function spread(sharing) {
  const count = sharing.length;
  const share = count === 1 ? 1 : count === 2 ? 0.64 : 1 / Math.sqrt(count);
  return sharing.map((creature, n) => {
    const { at, size } = creature;
    const [angle, out] = [2 * Math.PI * (n / count + 5 / 8), size * (1 - share) * 0.75];
    const centre = [at[0] + size / 2 + out * Math.cos(angle), at[1] + size / 2 + out * Math.sin(angle)];
    return { creature, centre, width: size * share };
  });
}

/** The living keep their size, and the dead beside them are pushed into a corner. */
function arranged(sharing) {
  const { living = [], dead = [] } = Object.groupBy(sharing, (creature) => (creature.dead ? "dead" : "living"));
  if (living.length === 0) return spread(dead);
  const inTheCorner = (creature) => {
    const { at, size } = creature;
    return { creature, centre: [at[0] + size * 0.86, at[1] + size * 0.14], width: size * 0.4 };
  };
  return [...spread(living), ...dead.map(inTheCorner)];
}

/** Gives each token's `centre` and `width` in squares, in drawing order: the large and the dead lie underneath. */
export function placed(creatures) {
  const standing = creatures.filter(({ at }) => at);
  const spots = [...Map.groupBy(standing, ({ at, size }) => `${at}/${size}`).values()].flatMap(arranged);
  return spots.sort(({ creature: one }, { creature: other }) => other.size - one.size || other.dead - one.dead);
}

/** Gives the creature that a tap at a point means: of the smallest on that square, the nearest. */
export function creatureAt(point, creatures) {
  const distance = ({ centre }) => Math.hypot(centre[0] - point[0], centre[1] - point[1]);
  const spots = placed(creatures).filter(({ creature }) => holds(creature, point));
  return spots.sort((one, other) => one.creature.size - other.creature.size || distance(one) - distance(other))[0]
    ?.creature;
}
