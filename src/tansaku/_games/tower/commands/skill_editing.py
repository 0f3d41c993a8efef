"""Correcting a row at any time, and asking what will be run (T31, T33, T34)."""

from functools import partial
from typing import Self

from msgspec.structs import replace

from tansaku._engine.display import Block, Detailed, Toned
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import Moment
from tansaku._games.tower.commands import requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.learning_words import (
    Whose,
    read_changes,
    read_moments,
    read_skill,
    read_whose,
    skill_choices,
)
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.corrections import Changes, corrected
from tansaku._games.tower.rules.skill_owners import OfFighter, OfItems, Owner
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.views import skill_editor, skill_readings
from tansaku._wording import Phrase, Refusal


class Edit(Override):
    whose: Whose
    key: str
    changes: Changes

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        asked = ShowReading.read(words, now)
        return cls(asked.whose, asked.key, asked.changes) if asked.key and asked.changes else asked

    def apply(self, play: TowerPlay) -> None:
        owner = self.whose.holding(play.state, play.content, self.key)
        owner.require_open_to(play.seat)
        if self.changes == Changes(reset=True) and (original := self._restore(owner)):
            skill = original
        else:
            skill = corrected(owner.editable(self.key), self.changes)
            requirements.require(next(iter(owner.faults(skill)), None))
            others = {key: one for key, one in owner.skills().items() if key != self.key}
            if learning.named(others, skill.name):
                raise Refusal("learning.has_that_name", name=owner.label, skill=skill.name)
            owner.put(skill, self.key)
        play.tell(f"rewritten.{owner.kind}", to=owner.told, name=owner.label, skill=skill.name)
        tell_reading(play, owner, skill)

    def _restore(self, owner: Owner) -> Skill | None:
        """Bring back the content's skill, if this is it or took its place."""
        skill = owner.skills()[self.key]
        if not owner.is_own(self.key):
            return skill
        if not (isinstance(owner, OfFighter) and skill.learnt and skill.replaces in owner.content.skills):
            return None
        learning.restore(owner.fighter, self.key)
        return owner.content.skills[skill.replaces]


class Silence(Override):
    """Stops a skill from being offered at some moments, or at all of them. `off` brings them back."""

    whose: Whose
    key: str
    moments: list[Moment] = []
    off: bool = False

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        whose = read_whose(words, now.state)
        whose.at(now.state, now.content).require_open_to(words.seat)
        whose, key = read_skill(words, now, whose)
        moments = read_moments(words) if words and not words.copy().keyword("off", "clear") else []
        return cls(whose, key, moments, bool(words.keyword("off", "clear")))

    def apply(self, play: TowerPlay) -> None:
        owner = self.whose.holding(play.state, play.content, self.key)
        owner.require_open_to(play.seat)
        skill = owner.editable(self.key)
        ruled_out = set(read_row(skill.row).silenced if skill.row else ()) - skill.moments  # by its text
        every = [one for one in dict.fromkeys((*skill.own_moments, *skill.asked_at)) if one not in ruled_out]
        if isinstance(owner, OfItems) or not every:
            raise Refusal("editing.no_moments", skill=skill.name)
        if strange := [moment for moment in self.moments if moment not in every]:
            raise Refusal(
                "editing.not_its_moment", skill=skill.name, moment=_named(strange), known=_named(every)
            )
        named = self.moments or every
        silenced = [one for one in skill.silenced if one not in named] + ([] if self.off else named)
        owner.put(replace(skill, silenced=tuple(silenced)), self.key)
        told = "editing.asked_again" if self.off else "editing.silenced"
        play.tell(
            told, to=owner.readers(play.seat), name=owner.label, skill=skill.name, moments=_named(named)
        )


class ShowReading(Question, tag="reading"):
    """Shows what a row will run, or would with some changes. With no row named, it lists them."""

    whose: Whose
    key: str | None = None
    changes: Changes | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> "ShowReading":
        whose = read_whose(words, now.state)
        skills = readable(whose.at(now.state, now.content), words.seat).skills()
        if not words:
            return ShowReading(whose, words.maybe(skill_choices(skills)))
        whose, key = read_skill(words, now, whose)
        changes = read_changes(words, skills[key])
        return ShowReading(whose, key, None if changes == Changes() else changes)

    def apply(self, play: TowerPlay) -> list[Block]:
        owner = readable(self.whose.at(play.state, play.content), play.seat)
        if self.key is None:
            facts = partial(skill_editor.listing, owner, play.seat)
            return [
                Detailed(skill_readings.listing(owner), facts),
                Toned(Phrase(f"row_hint.{owner.kind}"), "quiet"),
            ]
        skill = self.whose.holding(play.state, play.content, self.key).editable(self.key)
        if self.changes:
            skill = corrected(skill, self.changes)
            facts = partial(skill_editor.reading, owner, skill)
        else:
            facts = partial(skill_editor.form, owner, self.key, play.seat)
        return [Detailed(skill_readings.reading(owner, skill), facts)]


def readable(owner: Owner, seat: Seat) -> Owner:
    """Return an owner whose rows this seat may read. An enemy's are the GM's."""
    if isinstance(owner, OfFighter) and not owner.fighter.is_player:
        owner.require_open_to(seat)
    return owner


def tell_reading(play: TowerPlay, owner: Owner, skill: Skill) -> None:
    """Tell a row's owner, and whoever wrote it, what will be run or which words were not understood (T33)."""
    to = owner.readers(play.seat)
    if skill.runs:
        play.tell(
            "learning.will_run", to=to, skill=skill.name, lines=skill_readings.in_one_line(owner, skill)
        )
    elif skill.unread:
        play.tell("learning.not_understood", to=to, skill=skill.name, words=skill_readings.unread(skill))
    else:
        play.tell("learning.declared", to=to, skill=skill.name)


def _named(moments: list[Moment]) -> list[Phrase]:
    return [Phrase(f"moment_name.{moment}") for moment in moments]


MOVES = (Edit, Silence, ShowReading)
