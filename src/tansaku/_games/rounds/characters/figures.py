"""The figures that a sheet may leave out. Each holds what the character's features add to it (R31)."""

from collections.abc import Collection, Iterable

from tansaku._games.rounds.abilities.modifiers import How, Subject
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.characters.features import traits
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.srd.equipment import armours
from tansaku._games.rounds.content.srd.features import gains
from tansaku._games.rounds.content.terms import ABILITIES, SKILLS, USUAL_HIT_DIE, Ability
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.possessions import ClassLevel, HitDice
from tansaku._games.rounds.rules.repertoire import values_of

_USUAL_SPEED = 30
_UNARMOURED = 10
_MOST_DEX_IN_MEDIUM = 2
_TOO_HEAVY = 10  # feet


def from_features(build: Build, on: Subject, how: How = "add", tags: Collection[str] = ()) -> list[int]:
    """Return what each of the features' `figures` of one kind comes to, where it holds."""
    body = build.body()
    facts = Facts(body, None, tags)
    return [
        figure.by.number(facts.lookup(values))
        for trait in traits(build)
        for figure in trait.feature.figures
        for values in [values_of(body, trait)]
        if (figure.on, figure.how) == (on, how) and figure.by and facts.meet(figure.when, values)
    ]


def _hit_die(taken: ClassLevel) -> int:
    return classes()[taken.id].hit_die if taken.id in classes() else USUAL_HIT_DIE


def hit_dice(levels: Iterable[ClassLevel]) -> list[HitDice]:
    """Return the Hit Dice of some classes, the largest first."""
    dice = [_hit_die(one) for one in levels for _ in range(one.level)]
    sizes = sorted(set(dice), reverse=True)
    return [HitDice(sides=sides, left=dice.count(sides), most=dice.count(sides)) for sides in sizes]


def hit_points(build: Build) -> int:
    """Return the maximum HP: the whole of the first Hit Die, and the average of the others, rounded up."""
    first, *rest = [_hit_die(one) for one in build.classes for _ in range(one.level)] or [USUAL_HIT_DIE]
    rolls, toughness = [first, *(sides // 2 + 1 for sides in rest)], build.modifier("con")
    return sum(max(roll + toughness, 1) for roll in rolls) + sum(from_features(build, "max_hp"))


def saves(build: Build) -> dict[Ability, int]:
    """Return the saves that are better than their ability. Only the first class brings proficiency."""
    first = classes().get(build.classes[0].id) if build.classes else None
    proficient = {*(first.saves if first else ()), *(one for t in traits(build) for one in gains(t.id).saves)}
    more = sum(from_features(build, "save"))
    return {
        ability: build.modifier(ability) + build.proficiency * (ability in proficient) + more
        for ability in ABILITIES
        if more or ability in proficient
    }


def armour_class(build: Build) -> int:
    """Return the AC by the best of the ways that the character has of working it out."""
    body, dex = build.body(), build.modifier("dex")
    worn = build.armour.ac if build.armour and body.armour != "none" else _UNARMOURED
    worn += {"heavy": 0, "medium": min(dex, _MOST_DEX_IN_MEDIUM)}.get(body.armour, dex)
    base = max([worn, *from_features(build, "ac", "base")])
    return base + armours()["shield"].ac * body.shield + build.armour_bonus + sum(from_features(build, "ac"))


def noisy(build: Build) -> bool:
    return bool(build.armour and build.armour.noisy)


def speed(build: Build) -> int:
    race = build.listed_race
    is_weak = bool(build.armour and build.abilities.get("str", 10) < build.armour.strength)
    slowed = _TOO_HEAVY if is_weak and not (race and race.sturdy) else 0
    return (race.speed if race else _USUAL_SPEED) + sum(from_features(build, "speed")) - slowed


def darkvision(build: Build) -> int:
    return build.listed_race.darkvision if build.listed_race else 0


def attacks(build: Build) -> int:
    """Return how many attacks the Attack action makes. Features that give more do not add up."""
    return 1 + max(from_features(build, "attacks"), default=0)


def _unskilled(build: Build, ability: Ability) -> int:
    """Return the modifier of a check that the character is not proficient in."""
    return build.modifier(ability) + max(from_features(build, "check", tags=[ability]), default=0)


def initiative(build: Build) -> int:
    return _unskilled(build, "dex")


def skills(build: Build, proficient: Collection[str] = (), expert: Collection[str] = ()) -> dict[str, int]:
    """Return the skills that differ from their ability, given those that the sheet names."""
    trained = {*proficient, *expert, *(skill for trait in traits(build) for skill in gains(trait.id).skills)}
    unskilled = {ability: _unskilled(build, ability) for ability in ABILITIES}
    totals = {
        skill: build.modifier(ability) + build.proficiency * (1 + (skill in expert))
        if skill in trained
        else unskilled[ability]
        for skill, ability in SKILLS.items()
    }
    return {skill: total for skill, total in totals.items() if total != build.modifier(SKILLS[skill])}
