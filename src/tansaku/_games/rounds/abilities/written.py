"""The short way in which sheets, packs and commands write a power or a condition, and what it stands for."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.abilities.powers import (
    AnyEffect,
    Apply,
    Damage,
    Effects,
    Heal,
    Power,
    Save,
    Status,
)
from tansaku._games.rounds.content.terms import CONDITIONS, Ability, ConditionName, DamageType

_USUAL_DC = 10


class WrittenCondition(Data, frozen=True, kw_only=True):
    """Describes a condition and its end. With no duration and no save, it lasts until someone ends it."""

    name: ConditionName
    seconds: int | None = None  # R3
    rounds: int | None = None
    save: Ability | None = None  # a new save at the end of each of the victim's turns
    dc: int = _USUAL_DC


class WrittenPower(Power, frozen=True, kw_only=True):
    """Describes a power by its figures. Any `effects` follow those that they stand for.

    With `attack` and `save` both, a hit forces the save. A failed save brings `poison` and `condition`;
    with a save and no attack it also brings `damage`. With neither, it simply works.
    """

    weapon: bool = True
    damage: Dice | None = None
    damage_type: DamageType = "bludgeoning"
    extra: dict[DamageType, Dice] = {}  # more damage, of other types
    save: Ability | None = None
    half_on_save: bool = False
    poison: Dice | None = None
    condition: WrittenCondition | None = None
    failed: Effects = ()  # more that a failed save brings
    heal: Dice | None = None
    temp_hp: Dice | None = None

    @property
    def damages(self) -> list[tuple[Dice, DamageType]]:
        first = [(self.damage, self.damage_type)] if self.damage else []
        return first + [(dice, kind) for kind, dice in self.extra.items()]


def status_of(written: WrittenCondition) -> Status:
    dc = written.dc if written.save else None
    return Status(id=written.name, seconds=written.seconds, rounds=written.rounds, save=written.save, dc=dc)


def shared_fields(power: Power, **changed: object) -> dict[str, Any]:
    """Return the fields that every kind of power has, with some changed."""
    return {field: getattr(power, field) for field in Power.__struct_fields__} | changed


def power_of(written: WrittenPower) -> Power:
    """Return the power that some figures stand for."""
    return Power(**shared_fields(written, effects=(*_effects_of(written), *written.effects)))


def _effects_of(written: WrittenPower) -> Iterator[AnyEffect]:
    attacks, halved = written.attack is not None, written.half_on_save and written.save is not None
    damages = [
        Damage(amount=Formula.of(dice), type=kind, half=halved and not attacks)
        for dice, kind in written.damages
    ]
    failed: list[AnyEffect] = [] if attacks else [*damages]
    if attacks:
        yield from damages
    if written.poison:
        amount = Formula.of(written.poison)
        failed.append(Damage(amount=amount, type="poison", roll="poison", half=halved and attacks))
    if written.condition:
        failed.append(Apply(status=status_of(written.condition)))
    failed += written.failed
    for dice, temporary in ((written.heal, False), (written.temp_hp, True)):
        if dice and not attacks:
            yield Heal(amount=Formula.of(dice), temporary=temporary)
    yield from [Save(ability=written.save, fail=tuple(failed))] if written.save else failed


def written_of(power: Power) -> WrittenPower:
    """Return a power as its figures. What those cannot say stays in `effects` and `failed`."""
    written = WrittenPower(**shared_fields(power, effects=()))
    saves = [effect for effect in power.effects if isinstance(effect, Save)]
    plain = saves[:1] and saves[0] == Save(ability=saves[0].ability, fail=saves[0].fail)
    for effect in power.effects:
        if plain and effect is saves[0]:
            written = replace(written, save=saves[0].ability)
            for inner in saves[0].fail:
                taken = _taken_in(written, inner, saved=True, has_save=True)
                written = taken or replace(written, failed=(*written.failed, inner))
        else:
            taken = _taken_in(written, effect, saved=False, has_save=bool(plain))
            written = taken or replace(written, effects=(*written.effects, effect))
    return written


def _taken_in(
    written: WrittenPower, effect: AnyEffect, *, saved: bool, has_save: bool
) -> WrittenPower | None:
    """Return the figures with one more effect, if they can say it. `saved` is whether a save avoids it."""
    attacks, is_rider = written.attack is not None, saved or not has_save
    match effect:
        case Damage(amount=amount, type=kind, half=half, roll=roll) if kind and (dice := amount.fixed):
            if effect != Damage(amount=amount, type=kind, half=half and saved, roll=roll):
                return None
            if roll == "poison" and kind == "poison" and is_rider and not written.poison:
                return replace(written, poison=dice, half_on_save=written.half_on_save or half)
            if roll == "damage" and (not saved if attacks else is_rider) and kind not in written.extra:
                if not written.damage:
                    return replace(written, damage=dice, damage_type=kind, half_on_save=half)
                if half == written.half_on_save:
                    return replace(written, extra=written.extra | {kind: dice})
        case Heal(amount=amount, temporary=temporary) if not (saved or attacks) and (dice := amount.fixed):
            field = "temp_hp" if temporary else "heal"
            if effect == Heal(amount=amount, temporary=temporary) and not getattr(written, field):
                return replace(written, temp_hp=dice) if temporary else replace(written, heal=dice)
        case Apply(status=status) if is_rider and not written.condition:
            for name in CONDITIONS:
                condition = WrittenCondition(
                    name=name,
                    seconds=status.seconds,
                    rounds=status.rounds,
                    save=status.save,
                    dc=status.dc or _USUAL_DC,
                )
                if effect == Apply(status=status_of(condition)):
                    return replace(written, condition=condition)
    return None
