"""Shows D&D 5e characters as they were read, for a script and for a person."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from tansaku._engine.codec import plain
from tansaku._engine.display import Cell
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import CharacterPreview, figure_row
from tansaku._games.rounds.abilities.formulas import Formula, Lookup
from tansaku._games.rounds.abilities.powers import AnyEffect, Damage, Effects, Heal, Power, Save
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.characters.naming import class_label
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.srd.coverage import coverage
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.formats.characters.build_notations import slots_label
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.formats.characters.sheet_writing import sneak_attack_of
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.d20 import passive
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.views.sheet import details
from tansaku._wording import Phrase, Voice, phrase

_FIELDS = (
    *("level", "hp", "max_hp", "ac", "speed", "initiative", "abilities", "skills", "saves", "noisy_armour"),
    *("attacks", "quick", "resistances", "vulnerabilities", "immunities", "resources", "hit_dice", "classes"),
    *("race", "senses", "armour", "shield", "xp", "gold"),
)
_POWER_FIELDS = (
    *("action", "weapon", "attack", "damage", "damage_type", "extra", "reach", "range", "save", "dc"),
    *("half_on_save", "poison", "condition", "heal", "temp_hp", "self_only", "targets", "resource"),
)


def preview_party(
    sources: Sequence[Source], _content: Content, voice: Voice
) -> tuple[list[CharacterPreview], list[Phrase]]:
    """Read a party, and return each character's preview with the warnings."""
    party, warnings = read_rounds_party(sources)
    return [_preview(hero, voice) for hero in party], warnings


def _preview(hero: Creature, voice: Voice) -> CharacterPreview:
    passives = {f"passive_{skill}": passive(hero, skill) for skill in ("perception", "stealth")}
    spells = [power for power in repertoire.powers(hero) if power.key in {known.id for known in hero.spells}]
    spells = list({power.key: power for power in spells}.values())
    slots: dict[str, int] = {}
    for pool in hero.slots:
        slots[str(pool.level)] = slots.get(str(pool.level), 0) + pool.left
    data = {name: getattr(hero, name) for name in _FIELDS} | passives
    data |= {
        "hit_die": max(hero.hit_dice, key=lambda pool: pool.most).sides,
        "sneak_attack": sneak_attack_of(hero),
        "powers": [_figures(hero, power, voice) for power in hero.powers],
        "slots": slots,
        "spells": [
            {"id": one.key, "level": one.level, "runs": coverage(one) != "narrated"}
            | _figures(hero, one, voice)
            for one in spells
        ],
        "features": [{"id": trait.id, "name": voice(trait.feature.name)} for trait in hero.traits],
        "items": [{"name": voice(item.name), "count": item.count} for item in hero.items],
    }
    figures: dict[str, Cell] = {
        "ac": hero.ac,
        "hp": f"{hero.hp}/{hero.max_hp}",
        "speed": f"{hero.speed}ft",
        "initiative": f"{hero.initiative:+}",
    }
    blocks = [figure_row(figures | passives), *details(hero)]
    if by_cells := _played_by_cells(hero, voice):
        blocks.append(phrase("rounds_preview.by_cells_how", names=by_cells))
    card, is_mixed = {"HP": hero.max_hp, "AC": hero.ac}, len(hero.classes) > 1
    jobs = [voice(class_label(one.id, one.level if is_mixed else None, one.subclass)) for one in hero.classes]
    lists = [(title, names) for title, names in _lists(hero, spells, voice) if names]
    return CharacterPreview(hero.id, hero.level, card, jobs, {"name": hero.id} | plain(data), blocks, lists)


def _plainly(effects: Effects, lookup: Lookup) -> Iterator[AnyEffect]:
    """Yield effects with their amounts as the dice that they come to."""
    for effect in effects:
        if isinstance(effect, Save):
            yield Save(ability=effect.ability, fail=tuple(_plainly(effect.fail, lookup)))
        elif isinstance(effect, Damage):
            amount = Formula.of(effect.amount.dice(lookup))
            yield Damage(amount=amount, type=effect.type, half=effect.half, roll=effect.roll)
        elif isinstance(effect, Heal):
            yield Heal(amount=Formula.of(effect.amount.dice(lookup)), temporary=effect.temporary)
        else:
            yield effect


def _figures(hero: Creature, power: Power, voice: Voice) -> dict[str, Any]:
    effects = tuple(_plainly(power.effects, Facts(hero).lookup(power.values)))
    written = asdict(written_of(replace(power, effects=effects)))
    return {"name": voice(power.name)} | {field: written[field] for field in _POWER_FIELDS}


def _played_by_cells(hero: Creature, voice: Voice) -> list[str]:
    """Return the rows that have the name of a spell whose area, concentration or darts they do without."""
    named = ((voice(power.name), spell_named(voice(power.name))) for power in hero.powers if not power.weapon)
    return [name for name, spell in named if spell and (spell.area or spell.concentration or spell.darts)]


def _lists(hero: Creature, spells: Sequence[Power], voice: Voice) -> Iterator[tuple[Phrase, list[str]]]:
    slots = [
        voice(phrase("rounds_notation.counted", name=slots_label(one), count=one.most)) for one in hero.slots
    ]
    yield phrase("rounds_preview.slots", counts="/".join(str(one.most) for one in hero.slots)), slots
    groups = {
        "spells": [voice(one.name) for one in spells if coverage(one) != "narrated"],
        "narrated": [voice(one.name) for one in spells if coverage(one) == "narrated"],
        "by_cells": _played_by_cells(hero, voice),
        "features": [voice(trait.feature.name) for trait in hero.traits],
    }
    for key, names in groups.items():
        yield Phrase(f"rounds_preview.{key}", {"count": len(names)}), names
