"""Lays an actor's own figures over a power of the SRD: its dice, save, timing, range, area and duration.

Foundry's data is made for people to click on, so it holds dice that are no damage and one dart for three.
A figure is therefore taken only where it plainly stands for one of ours.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple, replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.formulas import Formula, Values
from tansaku._games.rounds.abilities.powers import Damage, Heal, Power, Save
from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula
from tansaku._games.rounds.formats.foundry.listed import Rule
from tansaku._games.rounds.formats.foundry.powers import ACTIONS, MOST_TARGETS, area_of
from tansaku._games.rounds.formats.foundry.rolls import Rolls, Share, as_ability
from tansaku._wording import spellings

T = TypeVar("T")

_PLAIN_NAMES = frozenset(("mod", "prof", "level", "slot", "up", "tier", "count", "sides", "bonus"))
_A_MINUTE = 60
_STEPS = range(4)
_CANTRIP_LEVELS = (1, 5, 11, 17)


def parts_of(value: object, kind: type[T]) -> Iterator[T]:
    """Yield each part of some kind, however deep in a power or a feature."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from parts_of(part, kind)


def rewritten(value: T, kind: type[Any], change: Callable[[Any], Any]) -> T:
    """Return a power or a feature with each part of some kind changed."""
    made: Any = value
    if isinstance(value, Struct | tuple):
        old = astuple(value) if isinstance(value, Struct) else value
        if (new := tuple(rewritten(part, kind, change) for part in old)) != old:
            names = value.__struct_fields__ if isinstance(value, Struct) else ()
            made = replace(made, **dict(zip(names, new, strict=True))) if names else new
    return cast(T, change(made) if isinstance(made, kind) else made)


def with_figures(power: Power, uses: Sequence[Rolls], values: Values, *, keeps_bonus: bool = False) -> Power:
    """Return a power with the figures of an item's activities, of which the first is how it is used.

    With `keeps_bonus`, a feature of ours adds to its damage, and so a larger fixed part is not taken.
    """
    power = _with_dice(power, uses, values, keeps_bonus=keeps_bonus)
    saves = {one.activity.save[0] for one in uses if one.activity.kind == "save" and one.activity.save}
    own = {one.ability for one in parts_of(power, Save) if not one.skills}
    if len(saves) == len(own) == 1 and saves != own and (ability := as_ability(saves.pop())):
        power = rewritten(power, Save, lambda save: save if save.skills else replace(save, ability=ability))
    if not uses or (power.triggers and not uses[0].is_spell):
        return power
    return _with_aim(with_timing(power, uses[0]), uses[0])


def without_stale_text(own: Rule, listed: Rule | None) -> Rule:
    """Return what an actor has changed without our line on it, if that gives figures that may not hold."""
    if not (listed and own.text) or own == listed or own.text != listed.text:
        return own
    is_needed = isinstance(own, Power) and own.narrated  # the GM is told nothing else
    return own if is_needed or not any(map(str.isdigit, spellings(own.text)[0])) else replace(own, text=None)


def with_timing(power: Power, rolls: Rolls) -> Power:
    action = rolls.activity.action
    if action in ("action", "bonus") and power.action in ("action", "bonus") and not power.triggers:
        power = replace(power, action=ACTIONS[action], minutes=0)
    elif rolls.minutes and rolls.is_spell and not power.triggers:
        power = replace(power, action="action", minutes=rolls.minutes)
    if (power.seconds or 0) >= _A_MINUTE and rolls.seconds >= _A_MINUTE and not power.more_seconds:
        power = replace(power, seconds=rolls.seconds)
    if rolls.is_spell and rolls.properties and power.seconds and rolls.seconds:
        power = replace(power, concentration=rolls.activity.concentration)
    return power


def _with_aim(power: Power, rolls: Rolls) -> Power:
    activity, feet, area = rolls.activity, rolls.range, area_of(rolls)
    if power.self_only:
        return power
    if area and power.area and area.shape == power.area.shape:
        power = replace(power, area=replace(power.area, size=area.size))
    if feet and feet != power.farthest and (power.range or (feet > FEET_A_SQUARE and not power.area)):
        is_melee = power.attack is not None and power.reach
        power = replace(power, reach=feet) if is_melee else replace(power, reach=0, range=(feet, feet))
    elif activity.range["units"].text == "touch" and power.range and not power.area:
        power = replace(power, reach=FEET_A_SQUARE, range=None)
    if not (power.area or power.darts or power.attack is not None):
        power = replace(power, targets=max(power.targets, min(rolls.number(activity.count), MOST_TARGETS)))
        power = replace(power, more_targets=power.more_targets or rolls.more_targets())
    return power


def _with_dice(power: Power, uses: Sequence[Rolls], values: Values, *, keeps_bonus: bool) -> Power:
    try:
        shares = [(share, one) for one in uses for share in one.shares(with_bonuses=False)]
    except UnreadFormula:
        uses[0].actor.note("listed_dice", power.name)
        return power
    heals = [share for share, one in shares if share.heals or one.activity.kind == "heal"]
    harms = [share for share, _ in shares if share not in heals]
    comparing = _Comparing(power, values, keeps_bonus)
    power = comparing.laid(power, list(parts_of(power, Heal)), heals)
    own = [one for one in parts_of(power, Damage) if one.whom == "target"]
    kinds = {one.type for one in own}
    if len(kinds) == 1 and len({share.amount for share in harms}) == 1:
        # One kind of damage on each side is the same damage, even if the actor has given it another type.
        power, theirs = comparing.laid(power, own, harms), harms[0].damage_types
        if (
            (kind := kinds.pop())
            and len(theirs) == 1
            and {share.types for share in harms} == {harms[0].types}
        ):
            return rewritten(
                power, Damage, lambda one: replace(one, type=theirs[0]) if one.type == kind else one
            )
        return power
    for kind in kinds:
        alike = [share for share in harms if kind in share.types]
        power = comparing.laid(power, [one for one in own if one.type == kind], alike)
    return power


class _Comparing:
    """Compares an actor's dice with ours, at each level that the power may be used at."""

    def __init__(self, power: Power, values: Values, keeps_bonus: bool) -> None:
        self.darts, self.keeps_bonus = power.targets if power.darts else 1, keeps_bonus
        self.has_darts, level = power.darts, power.level
        if level == 0:
            self.steps = [replace(values, level=at) for at in _CANTRIP_LEVELS]
        else:
            self.steps = [
                replace(values, slot=(level or 0) + up, up=up) for up in (_STEPS if level else (0,))
            ]
        self.now = replace(values, slot=level or 0)

    def laid(self, power: Power, own: Sequence[Damage | Heal], shares: Sequence[Share]) -> Power:
        """Return the power with the actor's dice in the place of ours, if they pair off by size."""
        ours = sorted({one.amount for one in own}, key=self._size)
        theirs = sorted(
            {share.amount: share for share in shares}.values(), key=lambda one: self._size(one.amount)
        )
        if len(ours) != len(theirs) or any(
            one.names - _PLAIN_NAMES for one in (*ours, *(s.amount for s in theirs))
        ):
            return power
        paired = dict(zip(ours, theirs, strict=True))

        def changed(effect: Damage | Heal) -> Damage | Heal:
            if effect not in own:
                return effect
            share = paired[effect.amount]
            if isinstance(effect, Damage) and any(share.rolling):
                effect = replace(effect, **share.rolling._asdict())
            return effect if self._agrees(effect.amount, share) else replace(effect, amount=share.amount)

        return rewritten(power, type(own[0]), changed) if own else power

    def _dice(self, amount: Formula, values: Values) -> Dice:
        return amount.dice(lambda name: getattr(values, name, 0))

    def _size(self, amount: Formula) -> tuple[float, str]:
        return self._dice(amount, self.now).mean, amount.text

    def _agrees(self, ours: Formula, share: Share) -> bool:
        """Tell whether ours says the same. Where the actor's dice do not grow, ours still may."""
        if share.grows and not self.has_darts:  # an actor has more dice where we have more darts
            return all(self._is_same(ours, share.amount, values) for values in self.steps)
        return any(self._is_same(ours, share.amount, values) for values in (self.steps[0], self.now))

    def _is_same(self, ours: Formula, theirs: Formula, values: Values) -> bool:
        one, other = self._dice(ours, values), self._dice(theirs, values)
        if self.darts > 1 and other == Dice(one.count * self.darts, one.sides, one.bonus * self.darts):
            return True
        return one == (Dice(other.count, other.sides, one.bonus) if self.keeps_bonus else other)
