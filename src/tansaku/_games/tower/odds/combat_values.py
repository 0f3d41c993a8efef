"""The combat value (T14) that a row of the encounter chart (T21) gives."""

from tansaku._games.tower.content.effects import Count, Encounter
from tansaku._games.tower.odds.spreads import Spread, Unsolvable, merged, require_few, totals
from tansaku._games.tower.rules.exploration.encounters import counted, highest_level, kinds_to_draw
from tansaku._games.tower.rules.state import MOST_ENEMIES, TowerPlay
from tansaku._wording import phrase

Drawn = frozenset[str]


def combat_values(play: TowerPlay, row: Encounter) -> Spread[int]:
    tower = play.state
    kinds, counts = _counts(play, row.kinds), _counts(play, row.count)
    if max(kinds) * max(counts) > MOST_ENEMIES:
        raise Unsolvable(phrase("unsolved.too_wide"))
    highest = highest_level(tower, row)
    caps = range(1 if tower.rules.enemy_level == "random" else highest, highest + 1)
    require_few(len(caps) * max(counts))
    levels: dict[Drawn, Spread[int]] = {frozenset(): {0: 1.0}}  # the enemies' total level
    bonus = row.bonus + row.bonus_a_stratum * tower.stratum
    values: list[tuple[int, float]] = []
    for number in range(1, max(kinds) + 1):
        levels = _with_one_more_kind(play, levels, caps, counts)
        if share := kinds.get(number):
            values += [
                (2 * total + bonus, chance * share)
                for spread in levels.values()
                for total, chance in spread.items()
            ]
    return merged(values)


def _counts(play: TowerPlay, count: Count | None) -> Spread[int]:
    if count is None:
        return {1: 1.0}
    spread = merged((counted(play.state.rules, count, n), chance) for n, chance in totals(count.dice).items())
    if min(spread) < 1:
        raise Unsolvable(phrase("unsolved.no_enemies"))
    return spread


def _with_one_more_kind(
    play: TowerPlay, levels: dict[Drawn, Spread[int]], caps: range, counts: Spread[int]
) -> dict[Drawn, Spread[int]]:
    enemies = play.content.enemies
    after: dict[Drawn, list[tuple[int, float]]] = {}
    for drawn, before in levels.items():
        additions: list[tuple[tuple[Drawn, int], float]] = []
        for cap in caps:
            kinds = kinds_to_draw(play, cap, drawn)
            first: dict[int | None, str] = {}
            for kind, level in kinds:
                # Kinds of one written level, or of none, are alike here, so the first stands for them all.
                alike = first.setdefault(enemies[kind].level, kind)
                share = 1 / len(kinds) / len(caps)
                additions += [((drawn | {alike}, level * n), share * chance) for n, chance in counts.items()]
        for (now_drawn, added), share in merged(additions).items():
            after.setdefault(now_drawn, []).extend(
                (total + added, chance * share) for total, chance in before.items()
            )
    require_few(len(after))
    return {drawn: merged(chances) for drawn, chances in after.items()}
