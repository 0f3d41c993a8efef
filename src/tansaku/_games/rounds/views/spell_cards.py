"""All about a spell of the list, which has no caster yet, and so no DC or attack bonus."""

from collections.abc import Iterator

from msgspec.structs import replace

from tansaku._engine.display import Cell, Grid
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.formulas import Values
from tansaku._games.rounds.abilities.powers import Damage, Heal, Power
from tansaku._games.rounds.content.srd.classes import class_name
from tansaku._games.rounds.content.srd.coverage import coverage
from tansaku._games.rounds.content.terms import CANTRIP_LEVELS, HIGHEST_SLOT, SCHOOLS
from tansaku._games.rounds.rules import costs, describing
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.views import sheet
from tansaku._wording import Atom, Phrase, Value, phrase

_ANYONE = Creature(id="", ac=0, hp=1, max_hp=1)


def level(spell: Power) -> Atom:
    return phrase("on_sheet.spell_level", level=spell.level) if spell.level else phrase("spell_mark.cantrip")


def school(spell: Power) -> Atom:
    return next((Phrase(f"school.{one}") for one in SCHOOLS if one in spell.tags), "")


def card(spell: Power) -> Grid:
    plain = _at(spell, spell.level or 0, 1)
    adds_modifier = any(
        "mod" in one.amount.names for one in spell.all_effects if isinstance(one, Damage | Heal)
    )
    parts: dict[str, Value] = {
        "level": [part for part in (level(spell), school(spell)) if part],
        "classes": list(map(class_name, spell.classes)) if isinstance(spell, Spell) else [],
        "time": [sheet.timing(spell), *([phrase("on_sheet.ritual")] if spell.ritual else [])],
        "reach": describing.reach(spell),
        "lasts": _lasts(plain),
        "effect": [*_figures(plain), *([phrase("spell_list.plus_modifier")] if adds_modifier else [])],
        "options": [option.name for option in spell.options],
        "grows": next(_growth(spell, plain), ""),
        "text": spell.text or "",
        "coverage": Phrase(f"coverage.{coverage(spell)}"),
        "by_hand": spell.by_hand or "",
    }
    rows: list[list[Cell]] = [[Phrase(f"sheet_row.{key}"), value] for key, value in parts.items() if value]
    return Grid(rows, [spell.name, ""])


def _at(spell: Power, slot: int, caster_level: int) -> Power:
    return costs.prepared(_ANYONE, replace(spell, values=Values(level=caster_level)), slot)


def _lasts(spell: Power) -> list[Atom]:
    parts = [statuses.duration(spell.seconds)] if spell.seconds else []
    return [*parts, *([phrase("on_sheet.concentration")] if spell.concentration else [])]


def _figures(spell: Power) -> list[Atom]:
    parts = [_casterless(part) for part in describing.effects(spell) if part != spell.text]
    return [part for place, part in enumerate(parts) if part not in parts[:place]]


def _casterless(part: Atom) -> Atom:
    if isinstance(part, Phrase) and part.key in ("describe.attack", "describe.save", "describe.check"):
        return Phrase(part.key.replace("describe", "spell_list"), part.args)
    return part


def _growth(spell: Power, plain: Power) -> Iterator[Atom]:
    """Yield what is different at each higher slot, or for a cantrip at each level where it grows."""

    def said(cast: Power) -> list[Atom]:
        return [*_figures(cast), describing.reach(cast), *_lasts(cast)]

    for step in range(spell.level + 1, HIGHEST_SLOT + 1) if spell.level else CANTRIP_LEVELS:
        higher = _at(spell, step, 1) if spell.level else _at(spell, 0, step)
        if changes := [part for part in said(higher) if part not in said(plain)]:
            key = "at_slot" if spell.level else "at_level"
            yield Phrase(f"spell_list.{key}", {"level": step, "changes": changes})
