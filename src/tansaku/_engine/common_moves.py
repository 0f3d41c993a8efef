"""The moves that every game has: its switches, the built-in player, and rigged dice."""

from functools import cache
from itertools import chain
from typing import Any, Self

from tansaku._dice import MAX_SIDES
from tansaku._engine.answering import Choose
from tansaku._engine.candidates import Candidate
from tansaku._engine.commands import Commands
from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.play import Play
from tansaku._engine.position import RiggedRoll
from tansaku._engine.rule_set import AnySituation, RuleSet
from tansaku._engine.seats import EVERYONE, GM_ONLY
from tansaku._engine.switches import read_switch, setting_shown, shown_to, switched, values_of, values_shown
from tansaku._engine.words import Words, character_choices
from tansaku._wording import Atom, Forbidden, Phrase, phrase


class ChangeSwitch(Override, tag="rule"):
    access = "gm"
    setting: str

    @classmethod
    def read(cls, words: Words, now: AnySituation) -> Self:
        if not words:
            known = values_of(type(now.state.rules))
            settings = [f"{key}={value}" for key, values in known.items() for value in values or [""]]
            words.expected += [setting_shown(setting, words.catalogue) for setting in settings]
        return cls(read_switch(words.text(phrase("what.switch")), type(now.state.rules), words.catalogue))

    def apply(self, play: Play[Any, Any]) -> None:
        play.state.rules = switched(play.state.rules, self.setting)
        secret = self.setting.partition("=")[0] in play.state.rules.SECRET
        play.tell("switches.changed", to=GM_ONLY if secret else EVERYONE, setting=self.setting)


class ListSwitches(Question, tag="rules"):
    def apply(self, play: Play[Any, Any]) -> list[Block]:
        known = values_of(type(play.state.rules))
        rows: list[list[Cell]] = []
        for key, value in shown_to(play.state.rules, play.seat).items():
            about = Phrase(f"switch.{key}")
            if known[key]:
                about = phrase("switches.explained", help=about, values=values_shown(key, known[key]))
            rows.append([phrase("switches.setting", setting=f"{key}={value}"), Toned(about, "quiet")])
        return [Grid(rows)]


class Delegate(Override):
    """Hands characters to the built-in player, and takes others back."""

    handed_over: list[str] = []
    taken_back: list[str] = []
    off: bool = False  # taking back is all that was asked

    @classmethod
    def read(cls, words: Words, now: AnySituation) -> Self:
        manners = ("off", "clear", "except")
        manner, names = words.keyword(*manners), _read_characters(words, now)
        manner = manner or words.keyword(*manners)  # Japanese puts it after the names
        if manner == "except":
            if not words.seat.leads:
                raise Forbidden("seat.leader_only", command=phrase("auto.except"))
            others = [name for name in now.characters if name not in names]
            return cls(others, names, off=not others)
        return cls(taken_back=names, off=True) if manner else cls(names)

    def apply(self, play: Play[Any, Any]) -> None:
        named = self.handed_over + self.taken_back
        for name in named:
            play.seat.require_playing(name)
        play.state.delegated = [name for name in play.state.delegated if name not in named] + self.handed_over
        if self.off:
            play.tell("auto.taken_back", names=self.taken_back)
        else:
            play.tell("auto.delegated", names=self.handed_over)


def _party_choices(now: AnySituation) -> list[Candidate[list[str]]]:
    """Return each character by name, and then the word for all of them."""
    each = [([name], names) for name, names in character_choices(now.characters)]
    return [*each, (now.characters, [phrase("keyword.all")])]


def _read_characters(words: Words, now: AnySituation) -> list[str]:
    """Read one or more characters. A player who names nobody means their own."""
    choices = _party_choices(now)
    if not words and words.seat.character:
        return words.maybe(choices) or [words.seat.character]
    return list(dict.fromkeys(chain.from_iterable(words.several(phrase("what.character"), choices))))


class Auto(Move):
    """Lets the built-in player take the current answer or turn, or a longer span.

    The referee carries it out.
    """

    span: str | None = None

    @classmethod
    def read(cls, words: Words, now: AnySituation) -> Move:
        span = words.maybe(words.terms("span", now.game.autopilot.spans))
        if not span and words.copy().maybe(_party_choices(now)) is not None:
            return Delegate(_read_characters(words, now))
        return cls(span)

    def label(self, now: AnySituation) -> Atom:
        return phrase("command.auto") if now.prompt else now.game.autopilot.label(now.state)


class Rig(Override):
    """Fixes the faces of the next roll with an id. With none, it clears all. The referee carries it out."""

    access = "gm"
    roll: RiggedRoll | None = None

    @classmethod
    def read(cls, words: Words, now: AnySituation) -> Self:
        if words.keyword("clear"):
            return cls()
        known = [(roll_id, [roll_id, name]) for roll_id, name in now.game.roll_names(now.content).items()]
        roll_id = words.pick(phrase("what.roll_id"), known)
        faces = [words.number(phrase("what.face"), 1, MAX_SIDES)]
        while words:
            faces.append(words.number(phrase("what.face"), 1, MAX_SIDES))
        return cls(RiggedRoll(roll_id, faces))


REFEREE_MOVES = (Choose, Auto, Rig)


@cache
def commands_of(game: RuleSet[Any, Any], *more: type[Move]) -> Commands:
    """Return a game's own commands, then those that every game has, then any `more`."""
    return Commands(
        [*game.moves, ChangeSwitch, ListSwitches, Delegate, *REFEREE_MOVES, *more], game.catalogue
    )
