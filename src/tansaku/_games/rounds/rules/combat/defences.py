"""Resistance, vulnerability and immunity (R20, R32). Nothing here rolls."""

from collections.abc import Collection

from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.terms import DAMAGE_TYPES, DamageType
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts

_FIELDS = {"none": "immunities", "half": "resistances", "double": "vulnerabilities"}


def _facts(target: Creature, damage_type: DamageType | None, tags: Collection[str]) -> Facts:
    if target.is_unmodified:
        return Facts(target)
    others = [tag for tag in tags if tag not in DAMAGE_TYPES]  # of the same blow's other parts
    return Facts(target, None, [*others, damage_type] if damage_type else others)


def against(target: Creature, damage_type: DamageType | None, tags: Collection[str] = ()) -> list[str]:
    """Return which of `immunities`, `resistances` and `vulnerabilities` hold against some damage.

    R32: `tags` are the blow's, so a resistance to nonmagical attacks gives way to a spell or a magic weapon.
    """
    ways = {one.modifier.how for one in _facts(target, damage_type, tags).active("taken")}
    ways |= {"none"} if "heal" in ways else set()
    return [field for how, field in _FIELDS.items() if how in ways or damage_type in getattr(target, field)]


def absorbs(target: Creature, damage_type: DamageType | None, tags: Collection[str]) -> bool:
    """Return whether such damage heals it."""
    return bool(_facts(target, damage_type, tags).active("taken", "heal"))


def after_resistance(
    target: Creature, amount: int, damage_type: DamageType | None, tags: Collection[str] = ()
) -> int:
    """Return the damage after resistance.

    R20: resistance halves, rounding down, after other modifiers; then vulnerability doubles.
    """
    holding = against(target, damage_type, tags)
    if "immunities" in holding:
        return 0
    facts = _facts(target, damage_type, tags)
    amount -= sum(map(facts.amount, facts.active("taken", "subtract")))
    amount = max(amount, 0) // (2 if "resistances" in holding else 1)
    return amount * (2 if "vulnerabilities" in holding else 1)


def is_immune(target: Creature, to: str, status: Status, source: Creature | None = None) -> bool:
    """Return whether it cannot have a condition, or a status with some tag, from that source."""
    magic = [tag for tag in status.tags if tag in ("magic", "spell")]
    return to in target.condition_immunities or Facts(target, source, [to, *magic]).forbid("afflicted")
