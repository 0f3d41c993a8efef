"""Learning, forgetting and copying rows at any time: skills, guild supports and items' effects (T30)."""

from typing import Self

from msgspec.structs import replace

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Words
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.learning_words import GUILD, ITEMS, Whose, owners, read_skill, read_whose
from tansaku._games.tower.commands.skill_editing import ShowReading, readable, tell_reading
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.corrections import require_short
from tansaku._games.tower.rules.skill_owners import OfItems, Owner
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import phrase


class Learn(Override):
    whose: Whose
    row: SkillRow

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        whose = read_whose(words, now.state)
        return Learn(whose, parse_row(words.text(phrase("what.skill_row"))))

    def apply(self, play: TowerPlay) -> None:
        owner = self.whose.at(play.state, play.content)
        owner.require_open_to(play.seat)
        require_short(self.row)
        _give(play, owner, owner.read(self.row))


class Support(Override):
    """Gives the guild a support, or with no row lists them."""

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        return Learn(GUILD, parse_row(words.rest())) if words else ShowReading(GUILD)


class Potion(Override):
    """Gives the items of one name an effect, from a text or a whole row. With neither, it lists them."""

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        if words.peek().startswith("《"):
            return Learn(ITEMS, parse_row(words.rest()))
        known = [*now.state.all_items, *now.content.items.values()]
        item = words.maybe(arguments.items(known))
        if not (item or words):
            return ShowReading(ITEMS)
        name = learning.key_of(item.name) if item else words.name(phrase("what.item"))
        return Learn(ITEMS, SkillRow(name=name, text=words.text(phrase("what.effect_text"))))


class Forget(Override):
    whose: Whose
    key: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        whose = read_whose(words, now.state)
        whose.at(now.state, now.content).require_open_to(words.seat)
        return cls(whose, read_skill(words, now, whose)[1])

    def apply(self, play: TowerPlay) -> None:
        owner = self.whose.holding(play.state, play.content, self.key)
        owner.require_open_to(play.seat)
        name = owner.skills()[self.key].name
        owner.drop(self.key)
        play.tell(f"forgotten.{owner.kind}", to=owner.told, name=owner.label, skill=name)


class Teach(Override):
    """Copies a skill, with its corrections, to others."""

    whose: Whose
    key: str
    takers: list[Whose]

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        whose = read_whose(words, now.state)
        readable(whose.at(now.state, now.content), words.seat)
        whose, key = read_skill(words, now, whose)
        others = [choice for choice in owners(words, now.state) if choice[0] not in (whose, ITEMS)]
        return cls(whose, key, words.several(phrase("what.character"), others))

    def apply(self, play: TowerPlay) -> None:
        giver = readable(self.whose.holding(play.state, play.content, self.key), play.seat)
        skill = replace(giver.editable(self.key), of_guild=False, sheet_row=None, replaces="", learnt=True)
        for whose in self.takers:
            (owner := whose.at(play.state, play.content)).require_open_to(play.seat)
            _give(play, owner, replace(skill, adds="all"), keeps_level=True)


def _give(play: TowerPlay, owner: Owner, skill: Skill, *, keeps_level: bool = False) -> None:
    """Add a row, or replace one of that name. In the place of a sheet's, it is a correction."""
    key = learning.named(skills := owner.skills(), skill.name)
    old = skills[key] if key else None
    if old and isinstance(owner, OfItems):
        skill = replace(skill, name=old.name)
    elif old and old.row and skill.row:
        if keeps_level:
            skill = replace(skill, level=old.level, row=replace(skill.row, level=old.row.level))
        skill = replace(skill, replaces=old.replaces)
        if not old.learnt:  # T34: the sheet's totals hold it still
            on_the_sheet = old.sheet_row or old.row
            skill = replace(skill, learnt=False, corrected=True, sheet_row=on_the_sheet, adds=old.adds)
    if isinstance(owner, OfItems):
        requirements.require(next(iter(owner.faults(skill)), None))
    owner.put(skill, key)
    told = "rewritten" if old and not isinstance(owner, OfItems) else "learnt"
    play.tell(f"{told}.{owner.kind}", to=owner.told, name=owner.label, skill=skill.name)
    tell_reading(play, owner, skill)


MOVES = (Learn, Forget, Teach, Support, Potion)
