"""Enemies at any level. The curve runs through figures seen in public tools for levels 1, 2 and 10."""

from functools import lru_cache

from tansaku._dice import Dice
from tansaku._games.tower.content.schema import Build, Content, EnemyKind, Figures
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.state import Tower

HIGHEST_LEVEL = 9_999
LEVELS_A_STRATUM = 4  # how much stronger a boss or F.O.E. is for each stratum above its own
_DROP_VALUES = ((10, 300), (30, 1_000), (200, 1_300))  # each row's, at levels 1 and 10


@lru_cache(maxsize=256)
def plain_figures(level: int) -> Figures:
    return Figures(
        hp=round(20 + 8.9 * level),
        mp=10 + 4 * level,
        hit=Dice(min(2 + level // 8, 5), 6, 3 + round(0.8 * level)),
        damage=Dice(min(2 + level // 3, 20), 6, round(6 + 1.4 * level)),
        evade=Dice(2, 6, 3 + level // 5),
        pdef=round(1.6 + 1.45 * level),
        mdef=round(1 + 0.7 * level),
        initiative=5 + level // 3,
        move=6 + level // 2,
    )


@lru_cache(maxsize=1024)
def drop_value(level: int, row: int) -> int:
    first, tenth = _DROP_VALUES[min(row, len(_DROP_VALUES) - 1)]
    return round(first + (tenth - first) * (level - 1) // 9, -1)


def make_enemy(kind: EnemyKind, level: int, kind_id: str | None = None, *, mob: bool = False) -> Enemy:
    figures = (
        _given_figures(kind.figures, kind.level or level, level)
        if kind.figures
        else _built(kind.build, level)
    )
    return Enemy(
        id="",
        name=kind.name,
        kind=kind_id,
        mob=mob,
        level=level,
        hp=figures.hp,
        max_hp=figures.hp,
        mp=figures.mp,
        max_mp=figures.mp,
        hit=figures.hit,
        damage=figures.damage,
        damage_type=kind.damage_type,
        ranged=kind.ranged,
        evade=figures.evade,
        pdef=figures.pdef,
        mdef=figures.mdef,
        initiative=figures.initiative,
        move=figures.move,
        skills=list(kind.skills),
        own=kind.own,
        abilities=kind.abilities,
        element=kind.element,
        identify_target=kind.identify_target,
    )


def level_meant_for(content: Content, stratum: int) -> int:
    return content.stratum(stratum).level + LEVELS_A_STRATUM * content.laps(stratum) * len(content.strata)


def extra_levels(tower: Tower, content: Content) -> int:
    """Return how far this stratum's masters and guards are raised to meet characters with lessons (T39)."""
    if tower.rules.classes == "off":
        return 0
    return content.extra_levels.get(min(tower.stratum, len(content.strata)), 0)


def make_boss(tower: Tower, content: Content) -> Enemy:
    return make_master(
        content, content.stratum(tower.stratum).boss, tower.stratum, extra_levels(tower, content)
    )


def make_master(content: Content, kind_id: str, stratum: int, extra_levels: int = 0) -> Enemy:
    """Return a stratum's boss or F.O.E., stronger each time that the strata come round."""
    kind = content.enemies[kind_id]
    climbed = content.laps(stratum) * len(content.strata)
    master = make_enemy(kind, (kind.level or 1) + LEVELS_A_STRATUM * climbed + extra_levels, kind_id)
    master.unique = True
    return master


@lru_cache(maxsize=1024)
def _built(build: Build, level: int) -> Figures:
    plain = plain_figures(level)
    return Figures(
        hp=max(plain.hp * build.hp_percent // 100, 1),
        mp=plain.mp,
        hit=plain.hit.plus(bonus=build.hit),
        damage=plain.damage.plus(bonus=round(plain.damage.mean * (build.damage_percent - 100) / 100)),
        evade=plain.evade.plus(bonus=build.evade),
        pdef=plain.pdef * build.pdef_percent // 100,
        mdef=plain.mdef * build.mdef_percent // 100,
        initiative=max(plain.initiative + build.initiative, 1),
        move=plain.move,
    )


@lru_cache(maxsize=1024)
def _given_figures(given: Figures, own_level: int, level: int) -> Figures:
    """Return written figures, moved along the curve to another level."""
    own, new = plain_figures(own_level), plain_figures(level)

    def moved(dice: Dice, before: Dice, after: Dice) -> Dice:
        return dice.plus(max(after.count - before.count, 1 - dice.count), after.bonus - before.bonus)

    return Figures(
        hp=max(given.hp * new.hp // own.hp, 1),
        mp=given.mp * new.mp // own.mp,
        hit=moved(given.hit, own.hit, new.hit),
        damage=moved(given.damage, own.damage, new.damage),
        evade=moved(given.evade, own.evade, new.evade),
        pdef=given.pdef * new.pdef // own.pdef,
        mdef=given.mdef * new.mdef // own.mdef,
        initiative=given.initiative + new.initiative - own.initiative,
        move=given.move + new.move - own.move,
    )
