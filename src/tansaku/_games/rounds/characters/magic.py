"""A character's slots, and how it casts each of its spells (R27)."""

from collections.abc import Iterable, Sequence

from tansaku._games.rounds.characters.builds import Build, listed
from tansaku._games.rounds.characters.features import given_spells, traits
from tansaku._games.rounds.content.srd.classes import HIGHEST_LEVEL, CharacterClass, classes, subclasses
from tansaku._games.rounds.content.srd.features import gains
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import Ability
from tansaku._games.rounds.rules.possessions import ClassLevel, KnownSpell, Slots


def slots(levels: Iterable[ClassLevel]) -> list[Slots]:
    """Return the slots of some classes, all unspent, with pact slots last.

    Where several classes cast, their levels are added, a half caster's by half, on a full caster's table.
    """
    casting = [(one.level, kind) for one, kind in listed(levels) if kind.slots and kind.slots[one.level - 1]]
    shared = [(level, kind) for level, kind in casting if kind.caster != "pact"]
    if len(shared) > 1:
        total = sum(level if kind.caster == "full" else level // 2 for level, kind in shared)
        full = next(kind for kind in classes().values() if kind.caster == "full")
        shared = [(min(total, HIGHEST_LEVEL), full)]
    return [
        Slots(level=slot, left=count, most=count, pact=kind.caster == "pact")
        for level, kind in (*shared, *(one for one in casting if one[1].caster == "pact"))
        for slot, count in enumerate(kind.slots[level - 1], 1)
        if count
    ]


def _prepared_by(build: Build, taken: ClassLevel) -> list[str]:
    subclass = subclasses().get(taken.subclass or "")
    return [
        spell.id
        for spell in (subclass.spells if subclass and subclass.of == taken.id else ())
        if spell.level <= taken.level and spell.choice in (None, *build.choices)
    ]


def _casters_of(build: Build, spell_id: str) -> list[CharacterClass]:
    """Return the classes that a character may have a spell from, the one with the best ability first.

    They are those whose lists have it, if possible at a level that can learn it, and else all that cast.
    """
    spell = spells().get(spell_id)
    casters = [(one, kind) for one, kind in listed(build.classes) if kind.casting]
    having = [
        (one, kind)
        for one, kind in casters
        if spell and (one.id in spell.classes or spell_id in _prepared_by(build, one))
    ]
    able = [
        (one, kind) for one, kind in having if spell and len(kind.slots[one.level - 1]) >= (spell.level or 0)
    ]
    found = [kind for _, kind in able or having or casters]
    return sorted(found, key=lambda kind: -build.modifier(kind.casting or "int"))


def casting_ability(build: Build, spell_id: str) -> Ability | None:
    """Return the ability that a character casts a spell with, if any of its classes casts."""
    return next((kind.casting for kind in _casters_of(build, spell_id)), None)


def known_spell(build: Build, spell_id: str) -> KnownSpell:
    """Return one of the SRD's spells as a character casts it."""
    spell, casters, owned = spells()[spell_id], _casters_of(build, spell_id), traits(build)
    has_slot = any(one.level >= (spell.level or 0) for one in slots(build.classes))
    arcana = [trait.id for trait in owned if spell.level and gains(trait.id).arcanum == spell.level]
    rituals = any(kind.rituals for kind in casters) or any(gains(trait.id).rituals for trait in owned)
    return KnownSpell(
        id=spell_id,
        ability=casting_ability(build, spell_id),
        resource=arcana[0] if arcana and not has_slot else None,
        no_ritual=spell.ritual and bool(casters) and not rituals,
    )


def granted_spells(build: Build) -> tuple[KnownSpell, ...]:
    """Return the spells that come unasked: its features', and those that a subclass keeps prepared."""
    given = [spell for trait in traits(build) for spell in given_spells(trait, build.level)]
    prepared = [
        KnownSpell(id=key, ability=kind.casting, no_ritual=spells()[key].ritual and not kind.rituals)
        for taken, kind in listed(build.classes)
        for key in _prepared_by(build, taken)
    ]
    return (*given, *prepared)


def spell_list(build: Build, ids: Sequence[str]) -> tuple[KnownSpell, ...]:
    """Return the spells that a sheet names together with those that come unasked.

    A named spell that also comes once a day with no slot is there twice, and the free casting goes first.
    """
    granted, has_slots = granted_spells(build), bool(slots(build.classes))
    found: list[KnownSpell] = []
    for key in dict.fromkeys(ids):
        same = [one for one in granted if one.id == key]
        is_limited = all(one.resource and not one.with_slot for one in same)
        found += [*same, known_spell(build, key)] if not same or (is_limited and has_slots) else same
    return tuple(dict.fromkeys((*found, *granted)))
