"""Changing the type or the element of one's damage (T33, T35)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Lasting, Show
from tansaku._games.tower.abilities.formulas import Values
from tansaku._games.tower.abilities.statuses import Status, damage_words
from tansaku._games.tower.abilities.terms import DamageStat, DamageType, Element
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill


class Convert(Lasting, frozen=True, kw_only=True, tag="convert"):
    damage_type: DamageType = "magic"
    element: Element | None = None
    only: DamageStat | None = None  # the kind of attack, by its damage

    def status(self, skill: Skill, values: Values) -> Status:
        return Status(name=skill.name, only=self.only, damage_type=self.damage_type, element=self.element)

    def describe(self, skill: Skill, show: Show) -> Atom:
        what = phrase(
            "effect.convert",
            who=self.who(skill),
            damage=Phrase(f"field.{self.only or 'damage'}"),
            to=damage_words(self.damage_type, self.element),
        )
        return self.for_how_long(skill, what)
