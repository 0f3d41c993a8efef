"""Reads one Foundry weapon, spell or feature as a power of our sheet."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Literal

from tansaku._dice import Dice
from tansaku._formats.characters.notations import MAX_FIGURE
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.terms import meaning
from tansaku._formats.text import excerpt, whole_number
from tansaku._games.rounds.content import terms
from tansaku._games.rounds.content.terms import ConditionName
from tansaku._games.rounds.formats.characters.character_sheet import (
    DamageRoll,
    Distances,
    PowerKind,
    PowerSheet,
    RequiredSave,
    TimedCondition,
    TimeUnit,
)
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.power_notations import ABILITIES, LONGEST_REACH, MAX_COUNT
from tansaku._games.rounds.formats.foundry.activities import Activity
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import Affected, is_worn
from tansaku._games.rounds.formats.foundry.figures import in_feet
from tansaku._games.rounds.formats.foundry.formulas import Amount
from tansaku._wording import phrase

_CONDITIONS: dict[str, ConditionName] = {"paralyzed": "paralysed"}
_CONDITIONS |= {name: name for name in terms.CONDITIONS}
_KINDS: dict[str, PowerKind] = {"weapon": "weapon", "spell": "spell"}
_DURATIONS: dict[str, TimeUnit] = {"round": "round", "turn": "round", "minute": "minute", "hour": "hour"}
_REPEATS_SAVE = re.compile(r"end of each of its turns|ターンの終了時")
_FEET_A_TARGET = {"cone": 10, "line": 30, "wall": 30, "cube": 10, "square": 10} | dict.fromkeys(
    ("sphere", "radius", "cylinder", "circle"), 5
)
_CANTRIP_GROWS_AT = (5, 11, 17)


class PowerReader:
    """Works out an item's power. It raises UnreadFormula if the dice cannot be worked out."""

    def __init__(self, actor: Actor, item: Affected, activity: Activity) -> None:
        self.actor, self.item, self.activity = actor, item, activity
        self.system, self.name = item.node["system"], excerpt(item.node["name"].text)
        self.kind = _KINDS.get(item.node["type"].text, "feature")
        self.properties = item.words("system.properties")
        self.ability = self._ability()
        self.known: Mapping[str, int] = {
            "mod": actor.modifiers.get(self.ability, 0),
            "item.level": self.system["level"].whole or 0,
            "scaling": 1,
        }
        attack_type = ("r" if activity.is_ranged else "m") + ("s" if self.kind == "spell" else "w") + "ak"
        self.bonuses = f"system.bonuses.{attack_type}"
        self.magic = actor.fixed(item.formula("system.magicalBonus")) if self._is_attuned else 0

    def read(self, origin: SheetOrigin) -> PowerSheet | None:
        """Return the power without its name and uses, or None if it has no effect that a power can hold."""
        power = PowerSheet(origin=origin, kind=self.kind, condition=self._condition(origin))
        if self.activity.parts:
            self._add_amount(power)
        elif not power.condition:
            return None
        power.action = "bonus" if self.activity.action == "bonus" else None
        power.attack = self._attack() if self.activity.kind == "attack" else None
        power.save = self._save(origin) if self._has_save else None
        power.range = Distances(self._distances())
        power.targets = self._targets(is_helpful=bool(power.heal or power.temp_hp))
        return power

    @property
    def _is_attuned(self) -> bool:
        return is_worn(self.item.node) or self.system["attunement"].text not in ("required", "1")

    def _ability(self) -> str:
        actor, named = self.actor, self.activity.ability or self.system["ability"].text
        if named in actor.modifiers or named == "none":
            return named
        if self.kind != "weapon" or named == "spellcasting":
            caster = actor.classes.get(self.system["sourceClass"].text)
            return (caster and caster["system.spellcasting.ability"].text) or actor.casting
        if "fin" in self.properties:
            return max("str", "dex", key=actor.modifiers.__getitem__)
        is_ranged = self.system["type.value"].text.endswith("R") and "thr" not in self.properties
        return "dex" if is_ranged else "str"

    def _is_proficient(self) -> bool:
        if self.kind != "weapon" or self.system["proficient"].value is not None:
            return self.kind != "weapon" or bool(self.system["proficient"])
        category, trained = self.system["type.value"].text, self.actor.trained_weapons
        return category == "natural" or not trained.isdisjoint(
            (category[:3], self.system["type.baseItem"].text)
        )

    def _attack(self) -> int:
        actor = self.actor
        bonus = actor.fixed(self.activity.to_hit, self.known)
        if not self.activity.is_flat:
            bonus += self.known["mod"] + (actor.proficiency if self._is_proficient() else 0) + self.magic
            bonus += actor.number(f"{self.bonuses}.attack")
        return bonus

    def _save(self, origin: SheetOrigin) -> RequiredSave | None:
        actor, activity = self.actor, self.activity
        source, formula = activity.dc
        ability = self.ability if source == "spellcasting" or not formula else ""
        ability = source if source in actor.modifiers else ability
        dc = actor.dc(ability) if ability or source or not formula else actor.fixed(formula, self.known, 10)
        if not (against := meaning(activity.save[0], ABILITIES)):
            origin.note_unreadable(POWER.save, f"{activity.save[0].upper()} {dc}")
            return None
        return RequiredSave(against, dc, activity.half and bool(activity.parts))

    @property
    def _has_save(self) -> bool:
        return self.activity.kind == "save" and bool(self.activity.save)

    def _add_amount(self, power: PowerSheet) -> None:
        """Give the power its damage, healing or temporary HP."""
        first, *others = self.activity.parts
        is_damage = first.type not in ("healing", "temphp") and self.activity.kind != "heal"
        total = Amount()
        for part in (first, *(part for part in others if part.type in (first.type, ""))):
            total += self.actor.amount(part.formula, self.known)
            if self.kind == "spell" and not self.known["item.level"]:
                steps = sum(self.actor.level >= level for level in _CANTRIP_GROWS_AT)
                total += self.actor.amount(part.growth, self.known).times(steps)
        if self.activity.kind == "attack":
            total += Amount(self.magic + self.actor.number(f"{self.bonuses}.damage"))
        dice, *more = total.pools()
        if more or any(part.type not in (first.type, "") for part in others):
            self.actor.note("extra_dice", self.name)
        if not dice.count and dice.bonus < 1:
            dice = Dice(bonus=1)
        if is_damage:
            power.damage = DamageRoll(dice)
            power.damage_type = next((kind for kind in terms.DAMAGE_TYPES if kind == first.type), None)
        elif first.type == "temphp":
            power.temp_hp = dice
        else:
            power.heal = dice

    def _condition(self, origin: SheetOrigin) -> TimedCondition | None:
        statuses: Sequence[str] = [
            word for effect in self.activity.effects for word in effect["statuses"].words
        ]
        name = next((_CONDITIONS[status] for status in statuses if status in _CONDITIONS), None)
        if name is None or not self._has_save:
            return None
        length, unit = self.system["duration.value"].text, _DURATIONS.get(self.system["duration.units"].text)
        duration = None
        if unit and length.isdecimal() and name != "prone":
            if (count := whole_number(length)) is None:
                origin.note_unreadable(POWER.condition, f"{name} {length} {unit}s")
            duration = count or 0, unit
        return TimedCondition(
            name, duration, bool(_REPEATS_SAVE.search(self.system["description.value"].text))
        )

    def _feet(self, distance: JsonNode) -> int:
        feet = in_feet(self.actor.fixed(distance.text, self.known), self.activity.range["units"].text)
        return max(0, min(feet, MAX_FIGURE))

    def _distances(self) -> tuple[int, ...]:
        span = self.activity.range
        near, far = self._feet(span["value"]), self._feet(span["long"])
        if self.kind == "weapon" and not self.activity.is_ranged:
            reach = self._feet(span["reach"]) or (10 if "rch" in self.properties else 5)
            if "thr" in self.properties and near > reach:
                return reach, near, max(near, far)
            return (near if reach < near <= LONGEST_REACH else reach,)
        if span["units"].text in ("self", "touch") or not near:
            shape, size = self.activity.area
            near = (shape in _FEET_A_TARGET and self._feet(size)) or 5
        return (near, far) if far > near else (near,)

    def _targets(self, *, is_helpful: bool) -> int | Literal["self"] | None:
        (shape, size), (target_type, count) = self.activity.area, self.activity.targets
        if shape in _FEET_A_TARGET:
            number = min(max(math.ceil(self._feet(size) / _FEET_A_TARGET[shape]), 1), MAX_COUNT)
            self.actor.note("areas", phrase("foundry.area", power=self.name, count=number))
        elif is_helpful and (
            target_type == "self" or (not target_type and self.activity.range["units"].text == "self")
        ):
            return "self"
        else:
            number = min(self.actor.fixed(count, self.known), MAX_COUNT)
        return number if number > 1 and self.kind != "weapon" else None
