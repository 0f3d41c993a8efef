"""Builds a power from what a Foundry activity says. What that leaves open is left to the GM."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tansaku._formats.terms import in_both_languages
from tansaku._games.rounds.abilities.aiming import Area, Shape, Trigger
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula, Values
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.abilities.powers import (
    Action,
    AnyEffect,
    Apply,
    Damage,
    Effects,
    Heal,
    Option,
    Power,
    Restore,
    Save,
    Status,
    Teleport,
    Zone,
)
from tansaku._games.rounds.content.terms import CATALOGUE, FEET_A_SQUARE, HIGHEST_SLOT, DamageType
from tansaku._games.rounds.formats.foundry.effects import seconds_of
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula
from tansaku._games.rounds.formats.foundry.items import identifier, is_magical, is_revised, name_of, slug
from tansaku._games.rounds.formats.foundry.listed import worded
from tansaku._games.rounds.formats.foundry.rolls import Rolls, Share, as_ability
from tansaku._games.rounds.formats.foundry.statuses import status_of
from tansaku._games.rounds.formats.foundry.stores import Cost
from tansaku._wording import Atom, Name, Phrase, phrase

ACTIONS: dict[str, Action] = {"action": "action", "bonus": "bonus", "reaction": "reaction"}
MOST_TARGETS = 20

_SHAPES: dict[str, Shape] = {"cylinder": "cylinder", "cone": "cone", "line": "line", "wall": "wall"}
_SHAPES |= {"cube": "cube", "square": "cube"}
_LARGEST_AREA = 500
_REPEATS_SAVE = re.compile(r"end of each of its turns|ターンの?終了時")
_SMITES = re.compile("smite|スマイト")
_A_ROUND = 6


def area_of(rolls: Rolls) -> Area | None:
    activity = rolls.activity
    size, width, units = activity.template
    if not activity.shape or not (feet := min(rolls.feet(size, units), _LARGEST_AREA)):
        return None
    across = rolls.feet(width, units) if activity.shape in ("line", "wall") else 0
    return Area(shape=_SHAPES.get(activity.shape, "sphere"), size=feet, width=min(across or 5, _LARGEST_AREA))


def damage_of(share: Share, kind: DamageType | None = None, **more: Any) -> Damage:
    kind = kind if kind in share.damage_types else next(iter(share.damage_types), None)
    return Damage(amount=share.amount, type=kind, **share.rolling._asdict(), **more)


class PowerReader:
    """Works out the power of one activity."""

    def __init__(self, rolls: Rolls, name: Name) -> None:
        self.rolls, self.activity, self.name = rolls, rolls.activity, name
        self.left: list[Atom] = []  # the dice that it does not roll
        self.is_whole = True
        try:
            self.shares = rolls.shares()
        except UnreadFormula:
            self.shares, self.is_whole = [], False
            rolls.actor.note("dice", name)

    def read(self, cost: Cost, *, is_all: bool = True) -> Power:
        """Return the power. `is_all` is whether its item does no more than this."""
        rolls, activity = self.rolls, self.activity
        self.is_whole &= is_all and cost.is_whole
        slots = [one for one in activity.spends if one.kind == "spellSlots"]
        power = Power(
            name=self.name,
            tags=("magic",) if is_magical(rolls.item) and not rolls.is_spell else (),
            action=ACTIONS.get(activity.action, "action" if rolls.minutes else "free"),
            minutes=rolls.minutes,
            resource=cost.resource,
            cost=self._price(cost),
            attack=rolls.attack if activity.kind == "attack" else None,
            dc=rolls.dc if activity.save else Power().dc,
            seconds=rolls.seconds or None,
            concentration=activity.concentration,
            values=Values(mod=rolls.modifier, prof=rolls.actor.proficiency),
        )
        if slots and slots[0].amount[:1] == "-":
            highest = min(rolls.number(activity.node["consumption.scaling.max"].text) or 1, HIGHEST_SLOT)
            back = Restore(amount=Formula.of(highest), highest=highest)
            return replace(power, self_only=True, effects=(back,), by_hand=worded("one_slot"))
        if slots and not rolls.is_spell:
            power = replace(power, level=min(max(rolls.number(slots[0].target), 1), HIGHEST_SLOT))
        power = self._smite(power) if self._is_smite else self._aimed(self._with_effects(power))
        if power.action == "free" and power.hostile and not (power.triggers or rolls.is_spell):
            # It follows from something else, most often a hit, and only its description says what.
            power, self.is_whole = replace(power, once_a_turn=True), False
        if power.narrated or self.left or not self.is_whole:
            key = "narrated" if power.narrated else "partly"
            note = worded(f"{key}_dice", dice=self.left) if self.left else worded(f"{key}_rule")
            power = replace(power, by_hand=note)
        return power

    def _price(self, cost: Cost) -> Formula | None:
        if cost.resource and self.rolls.is_pool:
            return Formula.parse(f"amount+{cost.amount - 1}" if cost.amount > 1 else "amount")
        return Formula.of(cost.amount) if cost.amount > 1 else None

    @property
    def _is_smite(self) -> bool:
        item, activity = self.rolls.item, self.activity
        is_named = _SMITES.search(f"{identifier(item)} {name_of(item).lower()}")
        return bool(is_named and self.shares) and activity.kind != "attack" and not activity.shape

    def _smite(self, power: Power) -> Power:
        """Return damage that rides on a hit: on the next one under the rules of 2014, or on one just made."""
        damages = [damage_of(share, roll="extra") for share in self.shares]
        self.is_whole &= not (self.activity.effects or self.activity.save)
        if power.concentration and not is_revised(self.rolls.item):
            added = tuple(
                Modifier(on="damage", by=one.amount, type=one.type, when=when("weapon"), once=True)
                for one in damages
            )
            return replace(power, self_only=True, effects=(Apply(status=Status(modifiers=added)),))
        trigger = Trigger(on="hits", at="other", when=when("weapon", "melee"))
        action: Action = "bonus" if power.action == "bonus" else "free"
        return replace(power, action=action, triggers=(trigger,), effects=tuple(damages))

    def _rolled(self) -> list[Share]:
        """Return the dice that plainly go with it, and leave the others to the GM."""
        activity = self.activity
        if activity.kind == "damage" and not all(share.heals for share in self.shares):
            # With no roll, it may be a mishap, a rider or a hazard, unless it is plainly aimed at foes.
            is_aimed = activity.affects in ("creature", "enemy", "creatureOrObject") and self.rolls.range > 0
            is_plain = is_aimed and activity.action in ACTIONS and not self.rolls.seconds
            is_plain = is_plain and all(share.damage_types for share in self.shares)
        elif activity.kind == "save":
            is_plain = activity.on_save != "full" and bool(activity.save)
        else:
            is_plain = activity.kind == "attack" or bool(activity.action or activity.spends)
        if not is_plain:
            self.left += map(self._dice_in_words, self.shares)
        return self.shares if is_plain else []

    def _dice_in_words(self, share: Share) -> Atom:
        numbers = {"mod": self.rolls.modifier, "tier": self.rolls.tier, "amount": 1}
        dice, kinds = str(share.amount.dice(lambda name: numbers.get(name, 0))), share.damage_types
        return (
            phrase("foundry.typed", dice=dice, type=Phrase(f"damage_type.{kinds[0]}"))
            if len(kinds) == 1
            else dice
        )

    def _with_effects(self, power: Power) -> Power:
        activity, shares = self.activity, self._rolled()
        if activity.kind == "teleport" and self.rolls.range:
            return replace(power, effects=(Teleport(feet=self.rolls.range),))
        statuses = self._statuses()
        is_run = bool(shares) or any(status.conditions or status.modifiers for _, status in statuses)
        if not statuses and not is_run and (power.seconds or 0) > _A_ROUND and not activity.shape:
            statuses = [("", Status())]  # it shows for as long as it lasts
        power = replace(power, narrated=not is_run)
        kinds = self._types_to_choose(shares)
        if len(kinds) > 1:
            first = [status for _, status in statuses[:1]]
            options = [
                Option(
                    id=kind,
                    name=in_both_languages(Phrase(f"damage_type.{kind}"), CATALOGUE),
                    effects=self._effects(shares, first, kind),
                )
                for kind in kinds
            ]
        elif len(statuses) > 1:
            options = [
                Option(id=slug(name) or str(place), name=name, effects=self._effects(shares, [status]))
                for place, (name, status) in enumerate(statuses, 1)
            ]
        else:
            effects = self._effects(shares, [status for _, status in statuses], next(iter(kinds), None))
            return replace(power, effects=effects)
        return replace(power, options=tuple({option.id: option for option in options}.values()))

    def _types_to_choose(self, shares: Sequence[Share]) -> list[DamageType]:
        kinds = next((share.damage_types for share in shares if len(share.damage_types) > 1), [])
        if self.rolls.system["type.value"].text == "race":  # a dragonborn breathes what it resists
            resisted = self.rolls.actor.node["system.traits.dr.value"].words
            return [kind for kind in kinds if kind in resisted] or kinds
        return kinds

    def _effects(
        self, shares: Sequence[Share], statuses: Sequence[Status], kind: DamageType | None = None
    ) -> Effects:
        activity = self.activity
        against = as_ability(activity.save[0]) if activity.kind == "save" and activity.save else None
        effects: list[AnyEffect] = [
            Heal(amount=share.amount, temporary="temphp" in share.types)
            if share.heals or activity.kind == "heal"
            else damage_of(share, kind, half=bool(against) and activity.on_save == "half")
            for share in shares
        ]
        repeats = against and _REPEATS_SAVE.search(self.rolls.system["description.value"].text)
        for status in statuses:
            if status.conditions == ("prone",) and not status.modifiers:
                effects.append(Apply(status=Status(id="prone")))
            else:
                effects.append(Apply(status=replace(status, save=against if repeats else None)))
        return (Save(ability=against, fail=tuple(effects)),) if against else tuple(effects)

    def _statuses(self) -> list[tuple[str, Status]]:
        """Return each status that it can put on, by name. Several are a choice."""
        rolls, found = self.rolls, []
        level = rolls.level if rolls.is_spell else rolls.actor.level
        limits = {one["_id"].text: one["level"] for one in self.activity.node["effects"]}
        for effect in self.activity.effects[:MOST_TARGETS] if self.activity.kind != "enchant" else ():
            limit = limits.get(effect["_id"].text)
            if limit and not (limit["min"].whole or 0) <= (level or 0) <= (limit["max"].whole or level or 0):
                continue
            status, is_whole = status_of(rolls.actor, effect, rolls.known())
            self.is_whole &= is_whole
            seconds = rolls.seconds or seconds_of(effect)
            if seconds > _A_ROUND:
                status = replace(status, seconds=None if rolls.seconds else seconds)
            elif seconds or not status.conditions:
                status = replace(status, rounds=1)
            found.append((name_of(effect), status))
        return found

    def _aimed(self, power: Power) -> Power:
        rolls, activity = self.rolls, self.activity
        feet, area = rolls.range, area_of(rolls)
        is_harmful = power.hostile
        if feet > FEET_A_SQUARE and (area or activity.is_ranged or activity.kind != "attack"):
            power = replace(power, reach=0, range=(feet, feet))
        elif feet:
            power = replace(power, reach=feet)
        if power.narrated and not is_harmful:
            power = replace(power, aims_at="anyone")
        if area and activity.affects != "self":
            if activity.chooses or activity.affects in ("enemy", "ally"):
                area = replace(area, catches="foes" if is_harmful else "friends")
            lasts = (power.seconds or 0) > _A_ROUND and (
                power.narrated or any(isinstance(one, Damage) for one in power.all_effects)
            )
            self.is_whole &= not lasts  # the activity does not say when those who enter it are struck
            return replace(power, area=area, zone=Zone() if lasts else None)
        is_on_self = activity.range["units"].text == "self" and activity.affects in ("", "self")
        is_on_nobody = activity.affects in ("self", "space", "object") or activity.kind == "summon"
        is_aimed = is_harmful or activity.kind == "teleport" or rolls.item["type"].text == "consumable"
        if (is_on_self or is_on_nobody) and not is_aimed:
            return replace(power, self_only=True, aims_at=None, reach=FEET_A_SQUARE, range=None)
        # With a range and no number, it takes whoever its user chooses.
        count = rolls.number(activity.count) or (MOST_TARGETS if activity.chooses else 1)
        return replace(power, targets=min(max(count, 1), MOST_TARGETS), more_targets=rolls.more_targets())
