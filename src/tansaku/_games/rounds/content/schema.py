"""The game's content: wandering tables (R18), and the creatures, spells and effects that a GM brings."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tansaku._dice import Dice
from tansaku._engine.charts import RolledRows, Row, range_faults, totals_of
from tansaku._engine.packs import Fault, Keys
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.srd.monsters import monster_named
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.stat_blocks import Armour, HitPoints, StatBlock, block_faults
from tansaku._games.rounds.content.terms import DamageType
from tansaku._wording import Name, phrase

TIERS = 3

_Side = Annotated[int, Meta(ge=5, le=50, multiple_of=5)]  # feet


class Wanderer(Row, frozen=True, kw_only=True):
    """Describes a row of a wandering table.

    One of the content's creatures, or figures of its own. A cell of three has a value for each tier.
    """

    creature: str | None = None
    name: Name | None = None
    cr: str | None = None
    ac: Armour | None = None
    hp: HitPoints | None = None
    attack: int = 0
    damage: Dice | None = None
    damage_type: DamageType = "bludgeoning"
    save_dc: tuple[int, int, int] | None = None
    poison: tuple[Dice, Dice, Dice] | None = None
    rider: Literal["paralysis"] | None = None
    swarm: tuple[_Side, _Side, _Side] | None = None


class WanderingTable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    dice: Dice
    party_from: int | None = None  # the smallest party that it is rolled for; with none, only by name
    rows: Annotated[tuple[Wanderer, ...], Meta(min_length=1)]


class Content(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    wandering: dict[str, WanderingTable]
    creatures: dict[str, StatBlock] = {}
    spells: dict[str, Spell] = {}  # beside the SRD's, or in place of one
    effects: dict[str, Status] = {}  # conditions of the table's own


def block_named(content: Content, name: str) -> StatBlock | None:
    """Return the creature that a wandering row names: the content's, or else the SRD's."""
    return content.creatures.get(name) or monster_named(name)


def all_spells(content: Content) -> dict[str, Spell]:
    """Return the SRD's spells, with the content's beside or in place of them."""
    return spells() | content.spells


def faults_in(content: Content) -> list[Fault]:
    faults = []
    for key, table in content.wandering.items():
        keys, totals = ("wandering", key, "rows"), totals_of(table.dice)
        faults += range_faults(table.rows, totals[0], totals[-1], keys)
        for index, row in enumerate(table.rows):
            faults += _row_faults((*keys, index), row, content)
    for key, block in content.creatures.items():
        faults += block_faults(block, ("creatures", key), content.spells)
    return faults


def rolled_rows(content: Content) -> list[RolledRows]:
    return [
        RolledRows.on_dice(("wandering", key, "rows"), table.name, table.rows, table.dice)
        for key, table in content.wandering.items()
    ]


def _row_faults(keys: Keys, row: Wanderer, content: Content) -> Iterator[Fault]:
    if row.creature is None:
        if lacking := [field for field in ("ac", "hp", "damage") if getattr(row, field) is None]:
            yield Fault(keys, phrase("pack_fault.missing", keys=lacking))
    elif not block_named(content, row.creature):
        cause = phrase("pack_fault.unknown_id", section="creatures", name=row.creature)
        yield Fault((*keys, "creature"), cause, row.creature, content.creatures)
    elif row != Wanderer(on=row.on, creature=row.creature, name=row.name):
        yield Fault(keys, phrase("pack_fault.creature_with_figures"))
