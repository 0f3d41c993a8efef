"""What a power costs in slots and uses, and what it comes to at the level chosen (R27)."""

from functools import lru_cache

from msgspec.structs import replace

from tansaku._games.rounds.abilities.clauses import notations_in
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Subject
from tansaku._games.rounds.abilities.powers import Cancel, Dispel, Higher, Power
from tansaku._games.rounds.rules import figures, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.secrets import keepers, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom, Refusal

_SHAPING: tuple[Subject, ...] = ("cast", "range", "targets", "duration")


def takes_slot(power: Power) -> bool:
    return bool(power.level) and not power.slotless


def slots_left(creature: Creature) -> dict[int, int]:
    """Return how many slots are left of each level that it has, the lowest first."""
    left: dict[int, int] = {}
    for slots in sorted(creature.slots, key=lambda slots: slots.level):
        left[slots.level] = left.get(slots.level, 0) + slots.left
    return left


def slot_levels(creature: Creature, power: Power) -> list[int]:
    """Return the levels of the slots that could pay for a power."""
    return [level for level, left in slots_left(creature).items() if left and level >= (power.level or 0)]


def takes_amount(power: Power) -> bool:
    """Return whether its user picks how much of a pool to spend."""
    return power.cost is not None and "amount" in power.cost.names


def price(creature: Creature, power: Power) -> int:
    """Return how many uses of its resource it spends."""
    return max(power.cost.number(Facts(creature).lookup(power.values)), 1) if power.cost else 1


def uses_left(creature: Creature, power: Power) -> int:
    resource = creature.resources.get(power.resource or "")
    return resource.left if resource else 0


def can_pay(creature: Creature, power: Power) -> bool:
    if takes_slot(power) and not slot_levels(creature, power):
        return False
    return power.resource is None or uses_left(creature, power) >= price(creature, power)


def resource_name(creature: Creature, key: str) -> Atom:
    return creature.resources[key].name or key


def prepared(creature: Creature, power: Power, level: int | None = None, amount: int = 0) -> Power:
    """Return a power as it would be used now. R27: the lowest slot that fits is the default."""
    if takes_slot(power):
        slot = level or min(slot_levels(creature, power), default=power.level or 0)
        power = replace(power, values=replace(power.values, slot=slot, up=slot - (power.level or 0)))
    for step in power.higher:
        power = _raised(power, step) if power.values.slot >= step.slot else power
    if amount:
        power = replace(power, values=replace(power.values, amount=amount))
    if power.more_targets:
        more = power.more_targets.number(Facts(creature).lookup(power.values))
        power = replace(power, targets=power.targets + more, more_targets=None)
    if power.more_seconds:
        more = power.more_seconds.number(Facts(creature).lookup(power.values))
        power = replace(power, seconds=(power.seconds or 0) + more, more_seconds=None)
    return _shaped(creature, power) if power.is_spell and not power.triggers else power


def _raised(spell: Power, step: Higher) -> Power:
    return replace(
        spell,
        seconds=spell.seconds if step.seconds is None else step.seconds or None,
        concentration=spell.concentration if step.concentration is None else step.concentration,
        area=replace(spell.area, size=step.size) if spell.area and step.size else spell.area,
    )


def _shaped(creature: Creature, spell: Power) -> Power:
    """Return a spell with the timing, range, targets and duration that its caster's modifiers give it."""
    if not any(repertoire.modifiers(creature, subject) for subject in _SHAPING):
        return spell
    facts = Facts(creature, None, tags_of(creature, spell), None, {"slot": spell.values.slot})
    if spell.action == "action" and not spell.minutes and facts.active("cast", "quick"):
        spell = replace(spell, action="bonus")
    if not spell.self_only and facts.active("range"):
        feet = figures.modified(facts, "range", spell.farthest)
        spell = replace(spell, range=(feet, feet)) if spell.range else replace(spell, reach=feet)
    if spell.targets == 1 and not (spell.self_only or spell.area) and facts.active("targets"):
        spell = replace(spell, targets=figures.modified(facts, "targets", 1), darts=False)
    if spell.seconds and facts.active("duration"):
        spell = replace(spell, seconds=figures.modified(facts, "duration", spell.seconds))
    return spell


def require_means(creature: Creature, power: Power) -> None:
    """Refuse a prepared power that cannot be paid for."""
    slot = power.values.slot
    if takes_slot(power):
        if slot < (power.level or 0):
            raise Refusal("cast.too_low", power=power.name, level=power.level or 0)
        if not (levels := slot_levels(creature, power)):
            raise Refusal("cast.no_slots", power=power.name, level=power.level or 0)
        if slot not in levels:
            raise Refusal("cast.no_such_slot", level=slot, levels=levels)
    if power.resource and (left := uses_left(creature, power)) < price(creature, power):
        if left:
            resource = resource_name(creature, power.resource)
            raise Refusal("cast.too_few_uses", resource=resource, left=left, cost=price(creature, power))
        raise Refusal("budget.no_uses", power=power.name)


def pay(creature: Creature, power: Power) -> None:
    """Spend a prepared power's slot and uses. A pact slot goes first, since it comes back sooner."""
    if takes_slot(power):
        fitting = [slots for slots in creature.slots if slots.level == power.values.slot and slots.left]
        max(fitting, key=lambda slots: slots.pact).left -= 1
    if power.resource:
        creature.resources[power.resource].left -= price(creature, power)


def tell_what_is_left(play: RoundsPlay, creature: Creature, power: Power) -> None:
    """Tell what a power has left to spend. A monster's slots, and its spells' uses, are the GM's to know."""
    name, to = creature.label, keepers(creature) if power.id else witnesses(play.state, creature)
    if takes_slot(power):
        level = power.values.slot
        play.tell("cast.slots_left", to=to, name=name, level=level, left=slots_left(creature).get(level, 0))
    if power.resource and power.resource in creature.resources:
        resource, left = resource_name(creature, power.resource), uses_left(creature, power)
        play.tell(
            "cast.pool_left" if power.cost else "attack.uses_left",
            to=to,
            name=name,
            resource=resource,
            left=left,
        )


@lru_cache(maxsize=1024)
def grows_with_slot(power: Power) -> bool:
    """Return whether a higher slot would do more."""
    by_level = any(
        isinstance(one, Dispel) or (isinstance(one, Cancel) and one.by_level) for one in power.all_effects
    )
    by_level |= bool(power.higher)
    formulas = (one for one in notations_in(power) if isinstance(one, Formula))
    return by_level or any({"up", "slot"} & formula.names for formula in formulas)
