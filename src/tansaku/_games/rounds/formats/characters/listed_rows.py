"""Decides which rows stand for the SRD's spells, and makes those spells with the rows' own figures.

Without a class, a row that its cells can play is played by them, whatever its name.
"""

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.formulas import FIXED_NAMES, Formula, Values
from tansaku._games.rounds.abilities.powers import Damage, Effects, Heal, Pool, Power, Save
from tansaku._games.rounds.abilities.written import shared_fields
from tansaku._games.rounds.content.srd.equipment import armour_named
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.formats.characters.build_notations import spell_and_level
from tansaku._games.rounds.formats.characters.character_sheet import PowerSheet
from tansaku._games.rounds.rules.possessions import KnownSpell

# Sheets with no class have always played these from their cells, and must give the same results.
_PLAYED_FROM_CELLS = ("invisible", "paralysed", "poisoned", "prone", "unconscious")


def has_effect(row: PowerSheet) -> bool:
    amounts = (row.damage.dice if row.damage else None, row.heal, row.temp_hp)
    return bool(row.condition) or any(amount not in (None, Dice()) for amount in amounts)


def spell_of_row(row: PowerSheet, *, casts_it: bool) -> Spell | None:
    """Return the spell that a row stands for. `casts_it` is whether the sheet has a class, or lists that."""
    spell = spell_named(spell_and_level(row.name)[0]) if row.name else None
    if not spell or row.exact or row.kind in ("weapon", "feature"):
        return None
    if row.action == "reaction":
        return spell
    is_weapon = row.attack is not None and spell.attack is None and not spell.darts  # such as Shillelagh
    if is_weapon or (row.listed_as == "weapon" and row.kind is None and armour_named(row.name or "")):
        return None
    return spell if casts_it or row.origin.problems or not _cells_can_play(row, spell) else None


def _cells_can_play(row: PowerSheet, spell: Spell) -> bool:
    if not has_effect(row):
        return row.attack is not None and row.listed_as != "spell" and row.kind is None  # as a weapon
    if row.condition and row.condition.name not in _PLAYED_FROM_CELLS:
        return False
    if not row.save and any(isinstance(effect, Pool) for effect in spell.effects):
        return False
    is_split = spell.darts and row.attack is None and isinstance(row.targets, int) and row.targets > 1
    return not (is_split and row.damage and row.damage.dice.count > 1)


def with_row_figures(known: KnownSpell, row: PowerSheet, values: Values, boosted: set[str]) -> KnownSpell:
    """Return a spell with the row's attack, DC and dice.

    `boosted` has `damage` or `healing` if a feature adds to that, which the row's bonus then already holds.
    """
    spell = known.spell
    if row.attack is not None and spell.attack is not None:
        known = replace(known, attack=row.attack - spell.attack)
    if row.save:
        known = replace(known, dc=row.save.dc)
    dice = row.damage.dice if row.damage else row.heal or row.temp_hp
    kind = Damage if row.damage else Heal
    amounts = [effect.amount for effect in spell.all_effects if isinstance(effect, kind)]
    if not dice or dice == Dice() or len(amounts) != 1 or spell.darts:
        return known
    usual, higher = (_comes_to(amounts[0], replace(values, up=up, slot=values.slot + up)) for up in (0, 1))
    has_same_dice = (dice.count, dice.sides) == (usual.count, usual.sides)
    if dice == usual or (has_same_dice and ("damage" if row.damage else "healing") in boosted):
        return known
    count, bonus = higher.count - usual.count, higher.bonus - usual.bonus
    handful = f"({dice.count}+{count}*up)d{dice.sides}" if dice.count else "0"
    amount = Formula.parse(f"{handful}{dice.bonus:+}{bonus:+}*up")
    effects = _with_amount(spell.effects, amounts[0], amount)
    return (
        known
        if effects == spell.effects
        else replace(known, own=Power(**shared_fields(spell, effects=effects)))
    )


def _comes_to(amount: Formula, values: Values) -> Dice:
    return amount.dice(lambda name: getattr(values, name) if name in FIXED_NAMES else 0)


def _with_amount(effects: Effects, old: Formula, new: Formula) -> Effects:
    return tuple(
        replace(effect, fail=_with_amount(effect.fail, old, new))
        if isinstance(effect, Save)
        else replace(effect, amount=new)
        if isinstance(effect, Damage | Heal) and effect.amount == old
        else effect
        for effect in effects
    )
