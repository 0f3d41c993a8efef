"""A monster's power as a pack or a list writes it, and the power that it stands for."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.aiming import Trigger
from tansaku._games.rounds.abilities.clauses import When, when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.abilities.powers import (
    AnyEffect,
    Apply,
    Damage,
    Effects,
    Grant,
    Grapple,
    Power,
    Push,
    Save,
    Status,
    Teleport,
)
from tansaku._games.rounds.abilities.written import WrittenPower, power_of
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, ConditionName
from tansaku._games.rounds.rules.possessions import LEGENDARY
from tansaku._wording import Name

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)
SQUARES = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))

Feet = Annotated[int, Meta(ge=0, le=9_999)]
Count = Annotated[int, Meta(ge=1, le=99)]

DAY = 86_400  # seconds
_AFTER_OTHERS_TURNS = Trigger(on="turn_end", of="others", at="chosen")


class Hold(Data, frozen=True, kw_only=True):
    """Describes a grapple that needs no contest (R32)."""

    dc: Count  # to escape
    largest: Size | None = None
    conditions: tuple[ConditionName, ...] = ()  # that last as long
    effects: Effects = ()


class ListedPower(WrittenPower, frozen=True, kw_only=True):
    """Describes a power with its own limit. Those that name one `resource` share it."""

    reach: Feet = 0  # with no range either, 5 ft
    range: tuple[Feet, Feet] | None = None
    targets: Count = 1
    uses: Count | None = None
    back_on: Literal["short", "long"] = "long"
    recharge: Annotated[int, Meta(ge=2, le=6)] | None = None
    resource_name: Name | None = None

    bloodied_damage: Dice | None = None  # in place of `damage`, while its user has half its HP or less
    grapple: Hold | None = None  # on a hit, or with no attack on a failed save
    push: Annotated[int, Meta(ge=-999, le=999)] = 0  # feet, on a failed save if there is one
    drains: bool = False  # its last damage lowers the maximum HP; after a hit, only on a failed save
    only: When = ()  # whom its save can touch
    immune_after: Literal["success", "save"] | None = None  # which leaves the target immune for a day
    repeats: str | None = None  # the power that it is another way to use, as a legendary action may be

    @property
    def does_something(self) -> bool:
        figures = (self.damage, self.poison, self.condition, self.heal, self.temp_hp, self.grapple, self.push)
        trees = (self.effects, self.failed, self.own, self.options, self.zone)
        return any((*figures, *trees, self.repeats, self.narrated))


def slug(name: str) -> str:
    """Return the id that a name makes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "").replace("’", "")))


def no_larger_than(size: Size) -> str:
    """Return the clause for a target of that size or less. Those of one square all count as Medium."""
    return f"other_size<={SQUARES[size]}"


def playable(listed: ListedPower, repeated: ListedPower | None = None) -> Power:
    """Return the power that a listed one stands for. `repeated` is the one that its `repeats` names."""
    power = _with_effects(repeated or listed)
    if repeated:
        own = {field: getattr(listed, field) for field in ("name", "id", "action", "cost", "triggers")}
        power = replace(power, **own, resource=listed.resource)
    if listed.uses or listed.recharge:
        power = replace(power, resource=listed.resource or listed.key)
    if power.action == "legendary":
        # One that only looks or moves would stop every turn with a prompt, so it waits for `react`.
        pressing = not power.narrated and not all(isinstance(one, Grant | Teleport) for one in power.effects)
        usual = (_AFTER_OTHERS_TURNS,) if pressing else ()
        power = replace(power, resource=LEGENDARY, triggers=power.triggers or usual)
    return power


def _with_effects(listed: ListedPower) -> Power:
    attacks = listed.attack is not None
    failed: list[AnyEffect] = [Push(feet=listed.push)] if listed.push else []
    held = [_grapple(listed.grapple)] if listed.grapple else []
    if listed.drains and attacks and listed.save and listed.damages:
        failed.append(Damage(amount=Formula.of(0), type=listed.damages[-1][1], roll="extra", drains=True))
    failed += [*listed.failed, *(() if attacks else held)]
    power = power_of(replace(listed, failed=tuple(failed), effects=()))
    effects = (*_adjusted(power.effects, listed), *(held if attacks else ()), *listed.effects)
    reach = listed.reach or (0 if listed.range or listed.area else FEET_A_SQUARE)
    return replace(power, effects=effects, weapon=listed.weapon and attacks, reach=reach)


def _grapple(hold: Hold) -> Grapple:
    brought = (Apply(status=Status(id=name)) for name in hold.conditions)
    fits = when(no_larger_than(hold.largest)) if hold.largest else ()
    return Grapple(dc=hold.dc, when=fits, effects=(*brought, *hold.effects))


def _adjusted(effects: Effects, listed: ListedPower) -> Effects:
    """Return the effects of its figures, as its other keys change them."""
    damages = [one for one in effects if isinstance(one, Damage) and one.roll == "damage"]
    drains = listed.drains and not (listed.save and listed.attack is not None)
    found: list[AnyEffect] = []
    for effect in effects:
        if isinstance(effect, Save) and effect.ability == listed.save:
            fail = effect.fail if listed.attack is not None else _adjusted(effect.fail, listed)
            found.append(_guarded(replace(effect, fail=fail), listed))
        elif isinstance(effect, Damage) and damages:
            part = replace(effect, drains=drains and effect is damages[-1])
            if listed.bloodied_damage and effect is damages[0]:
                found.append(replace(part, when=when("!self:bloodied")))
                part = replace(part, when=when("self:bloodied"), amount=Formula.of(listed.bloodied_damage))
            found.append(part)
        else:
            found.append(effect)
    return tuple(found)


def _guarded(save: Save, listed: ListedPower) -> Save:
    """Return a save that passes over those whom it cannot touch, and leaves its day of immunity."""
    save = replace(save, when=(*save.when, *listed.only))
    if not listed.immune_after:
        return save
    memory = Status(id=f"immune-{slug(listed.key)}", quiet=True, loose=True, seconds=DAY)
    return replace(
        save,
        when=(*save.when, *when(f"!mine:{memory.id}")),
        success=(*save.success, Apply(status=memory)),
        fail=(*save.fail, *([Apply(status=memory)] if listed.immune_after == "save" else ())),
    )
