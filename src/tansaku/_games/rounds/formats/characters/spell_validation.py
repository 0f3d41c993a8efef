"""Settles a sheet's spells: those of its list, its rows and its classes, and what pays for each."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tansaku._formats.terms import plain_word
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.formulas import Values
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.characters import magic
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.content.srd.spells import spell_named, spells
from tansaku._games.rounds.content.terms import ABILITIES, ANY_DISTANCE
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.build_notations import slots_named, spell_and_level
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet
from tansaku._games.rounds.formats.characters.exact_data import is_named
from tansaku._games.rounds.formats.characters.listed_rows import with_row_figures
from tansaku._games.rounds.formats.characters.near_names import with_near_name
from tansaku._games.rounds.rules.possessions import KnownSpell
from tansaku._wording import Phrase, phrase


def settle_spells(
    sheet: CreatureSheet, build: Build, rows: Sequence[tuple[PowerSheet, Spell]], warnings: list[Phrase]
) -> list[KnownSpell]:
    """Return all the spells of a sheet whose slots, traits, resources and other powers are settled."""
    own_rows = {plain_word(row.name or "") for row in sheet.powers}
    exact = list(sheet.spells)
    ordered: list[KnownSpell] = []
    unknown: list[str] = []
    for entry in sheet.spell_names:
        name, level = spell_and_level(entry)
        if any(is_named(known, entry) for known in sheet.spells):
            ordered += [known for known in exact if is_named(known, entry)]
            exact = [known for known in exact if not is_named(known, entry)]
        elif spell := spell_named(name):
            ordered.append(magic.known_spell(build, spell.key))
        elif plain_word(name) not in own_rows:
            unknown.append(name)
            ordered.append(noted_spell(name, level))
    ordered += [*exact, *(magic.known_spell(build, spell.key) for _, spell in rows)]
    if unknown:
        names = [with_near_name(name, (spell.name for spell in spells().values())) for name in unknown]
        warnings.append(
            phrase("rounds_sheet.unknown_spells", cell=sheet.origin.at(columns.SPELLS), names=names)
        )
    if not sheet.complete:
        given = {known.id for known in sheet.spells}
        ordered = _with_granted(ordered, given, build)
    racial = set(magic.granted_spells(build)) - set(magic.granted_spells(replace(build, race=None)))
    by_id = {spell.key: row for row, spell in reversed(rows)}
    settled = [
        known
        if known in sheet.spells or known in racial
        else _as_cast(known, sheet, build, by_id.get(known.id))
        for known in dict.fromkeys(ordered)
    ]
    highest = max((slots.level for slots in sheet.slots or ()), default=0)
    unpaid = [
        known.spell.name
        for known in settled
        if not (known.slotless or known.resource or known in sheet.spells)
        and (known.spell.level or 0) > highest
    ]
    if unpaid and not sheet.complete:
        warnings.append(phrase("rounds_sheet.no_slots", cell=sheet.origin.at(columns.SPELLS), names=unpaid))
    return settled


def noted_spell(name: str, level: int | None) -> KnownSpell:
    """Return a spell of which only the name is known, and perhaps the level, for the GM to narrate."""
    power = Power(
        name=name, tags=("spell",), narrated=True, level=level, aims_at="anyone", reach=0, range=ANY_DISTANCE
    )
    return KnownSpell(id=name, own=power)


def _with_granted(listed: list[KnownSpell], given: set[str], build: Build) -> list[KnownSpell]:
    """Add what the classes and the race grant. A listed spell that they grant is cast in their way."""
    ids = [known.id for known in listed if not known.own and known.id not in given]
    worked_out = [known for known in magic.spell_list(build, ids) if known.id not in given]
    placed = [
        one
        for known in listed
        for one in ([own for own in worked_out if own.id == known.id] if known.id in ids else [known])
    ]
    return [*placed, *worked_out]


def _as_cast(known: KnownSpell, sheet: CreatureSheet, build: Build, row: PowerSheet | None) -> KnownSpell:
    """Return a spell with the sheet's own figures and what pays for it."""
    ability, level = sheet.casting_ability or known.ability, known.spell.level or 0
    known = replace(known, ability=ability, dc=sheet.spell_dc or known.dc)
    if sheet.spell_attack is not None:
        known = replace(known, attack=sheet.spell_attack)
    if row:
        mod = build.modifier(ability) if ability else max(map(build.modifier, ABILITIES[3:]))
        values = Values(mod=mod, prof=build.proficiency, level=sheet.level or 1, slot=level)
        boosted = {str(modifier.on) for trait in sheet.traits for modifier in trait.feature.modifiers}
        known = with_row_figures(known, row, values, boosted)
    if row and row.resource:
        slot, _ = slots_named(row.resource, plainly=True) or (0, False)
        return replace(known, resource=row.resource, cast_at=slot if slot > level > 0 else None)
    if sheet.slots or not level or known.slotless or known.resource:
        return known
    if pool := _pool_for(level, sheet.resources):
        return replace(known, resource=pool[1], cast_at=pool[0] if pool[0] > level else None)
    return replace(known, slotless=True) if row else known  # a row with no uses has no limit


def _pool_for(level: int, resources: Mapping[str, object]) -> tuple[int, str] | None:
    """Return the level and key of the lowest resource that is named as slots and is high enough."""
    pools = [(named[0], key) for key in resources if (named := slots_named(key, plainly=True))]
    return min((pool for pool in pools if pool[0] >= level), default=None)
