"""The features that a character has, and their uses (R31)."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tansaku._games.rounds.abilities.formulas import Values
from tansaku._games.rounds.characters.builds import Build, class_with, listed
from tansaku._games.rounds.content.srd.classes import (
    HIGHEST_LEVEL,
    CharacterClass,
    Subclass,
    classes,
    subclasses,
)
from tansaku._games.rounds.content.srd.features import features, gains
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import Ability
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.possessions import KnownSpell, Resource, Trait
from tansaku._games.rounds.rules.repertoire import values_of


def traits(build: Build) -> tuple[Trait, ...]:
    """Return the features of its classes, then its race's, then the rest that its sheet names.

    One that two classes bring is had once, from the class whose table gives it more.
    """
    found: dict[str, Trait] = {}
    for trait in _of_classes(build):
        if trait.id not in found or trait.values.count > found[trait.id].values.count:
            found[trait.id] = trait
    for key in build.listed_race.features if build.listed_race else ():
        found.setdefault(key, _trait(key))
    for key in build.choices:
        if key in features() and key not in found:
            found[key] = _borrowed(key, build)
    replaced = {old for key in found for old in gains(key).replaces}
    return tuple(trait for key, trait in found.items() if key not in replaced)


def _of_classes(build: Build) -> Iterator[Trait]:
    for taken, kind in listed(build.classes):
        subclass = subclasses().get(taken.subclass or "")
        parts: list[CharacterClass | Subclass] = [kind]
        parts += [subclass] if subclass and subclass.of == taken.id else []
        due = [(at, key) for part in parts for key, at in part.features.items() if at <= taken.level]
        due += [(at, key) for part in parts for key, at in part.choices.items() if key in build.choices]
        for _, key in sorted(due, key=lambda one: one[0]):
            yield _trait(key, kind, taken.level)


def _trait(key: str, kind: CharacterClass | None = None, level: int = 0) -> Trait:
    gained, table = gains(key), kind.columns if kind else {}
    cells = {name: table[column][level - 1] for name, column in gained.columns.items() if column in table}
    return Trait(id=key, values=replace(Values(level=level), **cells), ability=gained.ability)


def _borrowed(key: str, build: Build) -> Trait:
    """Return a feature that no class of the character's brings yet, with the figures of one that does."""
    if not (owner := class_with(key)):
        return _trait(key)
    level = next((one.level for one in build.classes if one.id == owner), build.level)
    first = classes()[owner].features.get(key, 1)  # before which its table has nothing for it
    return _trait(key, classes()[owner], min(max(level, first), HIGHEST_LEVEL))


def given_spells(trait: Trait, level: int) -> list[KnownSpell]:
    """Return the spells that a feature brings to a character of some level.

    One that can be cast once between rests has a resource of its own id.
    """
    return [
        KnownSpell(
            id=spell.id,
            ability=trait.ability,
            slotless=not spell.once,
            resource=spell.id if spell.once else None,
            with_slot=spell.with_slot,
            cast_at=spell.cast_at,
        )
        for spell in ([] if trait.own else gains(trait.id).spells)
        if spell.level <= level
    ]


def resources(build: Build) -> dict[str, Resource]:
    return resources_of(traits(build), build.level, build.abilities)


def resources_of(owned: Iterable[Trait], level: int, abilities: Mapping[Ability, int]) -> dict[str, Resource]:
    """Return the uses that features bring, all unspent. Of two that bring the same, the better holds."""
    owner = Creature(id="", ac=0, hp=0, max_hp=0, level=level, abilities=dict(abilities))
    found: dict[str, Resource] = {}
    for trait in owned:
        for allowance in trait.feature.allowances:
            most = allowance.most.number(Facts(owner).lookup(values_of(owner, trait)))
            if former := found.get(allowance.id):
                former.left = former.most = max(former.most, most)
                former.back_on = allowance.back_on if former.back_on == "long" else former.back_on
            else:
                found[allowance.id] = Resource(
                    left=most,
                    most=most,
                    back_on=allowance.back_on,
                    recharge=allowance.recharge,
                    name=allowance.name or trait.feature.name,
                )
        for given in given_spells(trait, level):
            if given.resource:
                found[given.id] = Resource(left=1, most=1, name=spells()[given.id].name)
    return {key: resource for key, resource in found.items() if resource.most > 0}
