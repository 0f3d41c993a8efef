"""Works out an activity's figures as Foundry does: its ability, attack bonus, DC, dice and distances."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._dice.pool import MAX_DICE
from tansaku._formats.characters.notations import MAX_FIGURE
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.abilities.formulas import Formula, Values
from tansaku._games.rounds.content.terms import ABILITIES, DAMAGE_TYPES, Ability, DamageType
from tansaku._games.rounds.formats.foundry.activities import Activity, DamagePart
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.figures import in_feet
from tansaku._games.rounds.formats.foundry.formulas import Amount, Rolling, UnreadFormula, by_type
from tansaku._games.rounds.formats.foundry.items import magic_works, spell_level
from tansaku._wording import Refusal

_SECONDS = {"turn": 6, "round": 6, "minute": 60, "hour": 3600, "day": 86_400}
_STEPS_TRIED = 4  # a cantrip has as many tiers, and they are enough to tell how anything grows
_USUAL_DC = 10
_LONGEST = 30 * 86_400


class Share(NamedTuple):
    """Holds one handful of dice of an activity's damage or healing."""

    amount: Formula
    types: tuple[str, ...]
    rolling: Rolling
    grows: bool

    @property
    def heals(self) -> bool:
        return bool({"healing", "temphp"} & set(self.types))

    @property
    def damage_types(self) -> list[DamageType]:
        return [kind for written in self.types for kind in DAMAGE_TYPES if kind == written]


def as_ability(word: str) -> Ability | None:
    return next((ability for ability in ABILITIES if ability == word), None)


class Rolls:
    """Holds one activity of an actor's item, and gives its figures."""

    def __init__(self, actor: Actor, item: JsonNode, activity: Activity) -> None:
        self.actor, self.item, self.activity, self.system = actor, item, activity, item["system"]
        self.is_spell, self.is_weapon = item["type"].text == "spell", item["type"].text == "weapon"
        self.level = spell_level(item) if self.is_spell else None
        self.properties = self.system["properties"].words
        self.ability = self._ability()
        self.modifier = actor.modifiers.get(self.ability, 0)
        self.tier = Values(level=actor.level).tier
        kind = ("r" if activity.is_ranged else "m") + ("s" if activity.style == "spell" else "w")
        self._bonuses = f"system.bonuses.{kind}ak"
        self.magic = actor.fixed(self.system["magicalBonus"].text) if magic_works(item) else 0

    @property
    def casting_ability(self) -> str:
        """Return the ability of a spell: its own, or its class's, or else the actor's."""
        own = self.system["ability"].text if self.is_spell else ""
        return own if own in ABILITIES else self.actor.casting_for(self.item)

    def _ability(self) -> str:
        activity = self.activity
        if activity.ability in (*ABILITIES, "none"):
            return activity.ability
        if activity.kind == "save" and activity.dc[0] in ABILITIES:
            return activity.dc[0]
        if activity.kind != "attack" or "spell" in (activity.ability[:5], activity.style) or self.is_spell:
            return self.casting_ability
        category = self.system["type.value"].text
        if self.is_weapon and ("fin" in self.properties or (category == "natural" and activity.node)):
            return max("str", "dex", key=self.actor.modifiers.__getitem__)
        is_ranged = category.endswith("R") if category.endswith(("M", "R")) else activity.is_ranged
        return "dex" if is_ranged else "str"

    def known(self, step: int | None = None) -> dict[str, object]:
        """Return the references that depend on the use, at a step of scaling or else as it is used now."""
        if step is None:
            step = self.tier - 1 if self.level == 0 else 0
        return {
            "mod": self.modifier,
            "item.level": (self.level + step) if self.level else 0,
            "scaling": step + 1,
            "scaling.increase": step,
            "item.uses.spent": self.system["uses.spent"].text or 0,
        }

    def number(self, formula: str, step: int | None = None) -> int:
        return self.actor.fixed(formula, self.known(step))

    def feet(self, distance: JsonNode, units: str) -> int:
        if units == "m" and distance.text.replace(".", "", 1).isdecimal():  # a square is 1.5 of them
            return min(in_feet(float(distance.text), units), MAX_FIGURE)
        return max(0, min(in_feet(self.number(distance.text), units), MAX_FIGURE))

    @property
    def range(self) -> int:
        """Return its range in feet, or 0 for one such as self or touch."""
        units = self.activity.range["units"].text
        return self.feet(self.activity.range["value"], units) if units in ("", "ft", "m", "mi", "km") else 0

    @property
    def seconds(self) -> int:
        duration = self.activity.duration
        unit = _SECONDS.get(duration["units"].text, 0)
        return min(max(self.number(duration["value"].text) * unit, 0), _LONGEST) if unit else 0

    @property
    def minutes(self) -> int:
        """Return how long it takes, if that is more than a turn."""
        activation = self.activity.activation
        unit = _SECONDS.get(self.activity.action, 0) // 60
        length = self.number(activation["value"].text or activation["cost"].text) if unit else 0
        return min(max(length, 1) * unit, _LONGEST // 60)

    @property
    def attack(self) -> int:
        actor, bonus = self.actor, self.number(self.activity.to_hit)
        if not self.activity.is_flat:
            bonus += self.modifier + actor.proficiency * self._is_proficient() + self.magic
            bonus += actor.number(f"{self._bonuses}.attack")
        return bonus

    def _is_proficient(self) -> bool:
        if not self.is_weapon or self.system["proficient"].value is not None:
            return not self.is_weapon or bool(self.system["proficient"])
        category, trained = self.system["type.value"].text, self.actor.trained_weapons
        is_brawling = category == "improv" and self.actor.flag("flags.dnd5e.tavernBrawlerFeat")
        is_trained = not trained.isdisjoint((category[:3], self.system["type.baseItem"].text))
        return category == "natural" or is_brawling or is_trained

    @property
    def dc(self) -> int:
        source, formula = self.activity.dc
        if formula and not source:
            return self.actor.fixed(formula, self.known(), _USUAL_DC)
        return self.actor.dc(source if source in ABILITIES else self.ability) + self.number(
            self.activity.node["save.dc.bonus"].text
        )

    @property
    def is_pool(self) -> bool:
        """Tell whether its user picks how many uses to spend."""
        spends_uses = any(
            one.kind != "spellSlots" and not one.amount.startswith("-") for one in self.activity.spends
        )
        return self.activity.scales and spends_uses and not self.is_spell and bool(self.activity.parts)

    def shares(self, *, with_bonuses: bool = True) -> list[Share]:
        """Return its damage or healing. It raises UnreadFormula if the dice cannot be worked out."""
        parts = list(self.activity.parts)
        if parts and self.activity.kind == "attack" and with_bonuses and not self.is_spell:
            bonus = f"{self.actor.formula(f'{self._bonuses}.damage') or 0}+{self.magic}"
            parts.append(DamagePart(bonus, []))
        typed: dict[tuple[str, ...], list[DamagePart]] = {}
        for part in parts:
            types = tuple(part.types) or next(iter(typed), ())
            for kind, formula in by_type(part.formula).items():
                growth = "" if kind else part.growth
                typed.setdefault((kind,) if kind else types, []).append(
                    DamagePart(formula, [], growth, part.steps)
                )
        found = [share for types, alike in typed.items() for share in self._shares_of(types, alike)]
        return [share for share in found if share.amount.fixed != Dice()] or found[:1]

    def _shares_of(self, types: tuple[str, ...], parts: Sequence[DamagePart]) -> Iterator[Share]:
        scales = self.is_spell or self.is_pool
        totals = [self._total(parts, step) for step in range(_STEPS_TRIED if scales else 1)]
        numbers = [math.floor(total.number) for total in totals]
        # A spell keeps its modifier as a name, so that it follows its caster's ability.
        has_modifier = self.is_spell and self._total(parts, 0, 1).number - totals[0].number == 1
        rest = self.fitted([number - self.modifier * has_modifier for number in numbers])
        terms = [term for term in ("mod" * has_modifier, rest) if term not in ("", "0")]
        sizes = [sides for sides in totals[-1].dice if any(total.dice[sides] > 0 for total in totals)]
        for sides in sizes or [0]:
            counts = [min(max(total.dice[sides], 0), MAX_DICE) for total in totals]
            count = self.fitted(counts)
            dice = [f"{count}d{sides}" if count.isdecimal() else f"({count})d{sides}"] if sides else []
            amount = _formula("+".join([*dice, *terms]).replace("+-", "-") or "0")
            yield Share(amount, types, totals[0].rolling, bool(amount.names - {"mod"}))
            terms = []

    def _total(self, parts: Iterable[DamagePart], step: int, more_modifier: int = 0) -> Amount:
        known, total = self.known(step) | {"mod": self.modifier + more_modifier}, Amount()
        for part in parts:
            total += self.actor.amount(part.formula, known)
            total += self.actor.amount(part.growth, known).times(step // part.steps)
        return total

    def fitted(self, values: Sequence[int]) -> str:
        """Return arithmetic that gives these values at each step of scaling, or else the value now."""
        name = "up" if self.level else "tier" if self.is_spell else "amount"
        for steps in (1, 2) if len(set(values)) > 1 else ():
            slope = values[steps] - values[0]
            if all(value == values[0] + slope * (step // steps) for step, value in enumerate(values)):
                if steps == 1:  # a tier and an amount begin at 1
                    start, factor = values[0] - slope * (name != "up"), name
                else:
                    start, factor = values[0], "(up/2)" if name == "up" else f"(({name}-1)/2)"
                growth = factor if slope == 1 else f"{slope}*{factor}"
                return f"{start}+{growth}" if start else growth
        return str(values[self.tier - 1 if self.level == 0 and len(values) > 1 else 0])

    def more_targets(self) -> Formula | None:
        """Return the targets that a higher slot adds."""
        if not self.level:
            return None
        counts = [self.number(self.activity.count, step) for step in range(_STEPS_TRIED)]
        more = self.fitted([count - counts[0] for count in counts])
        return None if more == "0" or max(counts) - min(counts) > MAX_FIGURE else Formula.parse(more)


def _formula(text: str) -> Formula:
    try:
        return Formula.parse(text)
    except Refusal:  # its numbers are too large
        raise UnreadFormula from None
