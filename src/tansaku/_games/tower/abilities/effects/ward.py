"""Keeping off bad statuses (T36)."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from tansaku._games.tower.abilities.effects.base import Lasting, Show
from tansaku._games.tower.abilities.formulas import Values
from tansaku._games.tower.abilities.statuses import Status, bad_words
from tansaku._games.tower.abilities.terms import BadStatus
from tansaku._wording import Atom, phrase

if TYPE_CHECKING:
    from tansaku._games.tower.abilities.skills import Skill


class Ward(Lasting, frozen=True, kw_only=True, tag="ward"):
    statuses: tuple[BadStatus, ...] = ()  # none: all of them

    def status(self, skill: Skill, values: Values) -> Status:
        return Status(name=skill.name, immune=self.statuses or get_args(BadStatus))

    def describe(self, skill: Skill, show: Show) -> Atom:
        names: list[Atom] = [bad_words(bad) for bad in self.statuses] or [phrase("effect.bad_statuses")]
        return self.for_how_long(skill, phrase("effect.ward", who=self.who(skill), statuses=names))
