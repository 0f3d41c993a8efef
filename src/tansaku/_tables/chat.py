"""Chat, and dice typed at the table. Neither is undone, and neither draws on the game's dice."""

from random import Random
from typing import ClassVar, Self

from tansaku._dice.chat import looks_like_roll
from tansaku._dice.rolling import roll_with
from tansaku._engine.moves import Question
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.seats import Audience, Seat
from tansaku._engine.words import Words, character_choices
from tansaku._tables.context import TableContext
from tansaku._wording import Atom, Phrase, Refusal, fold, phrase

_QUOTES = ("「", "『", '"', "“")


class Say(Question):
    """Says something to all, or rolls it if it is dice."""

    WHAT: ClassVar[Phrase] = phrase("what.text")
    speaker: str | None
    text: str

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        speaker = _read_speaker(words, context.referee.situation(words.seat))
        return cls(speaker, words.text(cls.WHAT))

    def apply(self, context: TableContext) -> None:
        if looks_like_roll(self.text, context.referee.game.dice_system):
            _roll(context, self.speaker, self.text)
        else:
            context.announce(
                "chat", phrase("chat.said", name=_name(context.seat, self.speaker), text=self.text)
            )


class Whisper(Say, tag="secret"):
    """Says or rolls something for the GM and oneself alone."""

    def apply(self, context: TableContext) -> None:
        if looks_like_roll(self.text, context.referee.game.dice_system):
            _roll(context, self.speaker, self.text, secret=True)
        else:
            said = phrase("chat.whispered", name=_name(context.seat, self.speaker), text=self.text)
            context.announce("chat", said, _in_private(context.seat))


class RollDice(Say, tag="roll"):
    WHAT = phrase("what.dice")

    def apply(self, context: TableContext) -> None:
        _roll(context, self.speaker, self.text)


def implied_command(text: str, now: AnySituation) -> str:
    """Put `say` or `roll` in front of a line that names no command, if it is plainly speech or dice."""
    words = now.reader(text)
    _read_speaker(words, now)
    rest = words.rest()
    if looks_like_roll(rest, now.game.dice_system):
        return f"roll {text}"
    if len(text) == 1 and text.isdecimal():
        return f"choose {text}"  # far likelier a stray answer than a remark
    return f"say {text}" if rest.startswith(_QUOTES) or fold(text)[:1].isdecimal() else text


def _read_speaker(words: Words, now: AnySituation) -> str | None:
    """Read the character named first, if this seat plays them and more follows.

    Else return a player's own.
    """
    choices = character_choices(now.characters, [name for name in now.characters if now.seat.plays(name)])
    ahead = words.copy()
    return (words.maybe(choices) if ahead.maybe(choices) and ahead else None) or now.seat.character or None


def _in_private(seat: Seat) -> Audience:
    if seat.role == "party":
        return Audience(characters=(), leads=seat.leads)
    return Audience(characters=(seat.character,) if seat.character else (), party=False)


def _name(seat: Seat, speaker: str | None) -> Atom:
    return speaker or (
        "GM" if seat.is_gm else phrase("chat.party") if seat.leads else phrase("chat.onlooker")
    )


def _roll(context: TableContext, speaker: str | None, text: str, *, secret: bool = False) -> None:
    referee, game, seat = context.referee, context.referee.game, context.seat
    characters, actor = game.characters(referee.state), game.actor(referee.state)
    owner = speaker or (actor if actor in characters and seat.plays(actor or "") else None)

    def look_up(variable: str) -> str | None:
        if not owner:
            raise Refusal("chat.whose_sheet", example=f"{characters[0]} {text}")
        for key, value in game.sheet_values(referee.state, referee.content, owner).items():
            if fold(variable) in map(fold, game.catalogue.spellings(key)):
                return value
        return None

    generator = Random(f"{referee.world.seed}/chat/{context.journal.count_unlined()}")
    result = roll_with(text, game.dice_system, generator, look_up)
    name, comment = (
        _name(seat, owner if "{" in fold(text) else speaker),
        f"{result.comment} " if result.comment else "",
    )
    if result.secret or secret:
        rolled = phrase("chat.rolled_secretly", name=name, comment=comment, result=result.text)
        context.announce("chat", rolled, _in_private(seat))
    else:
        context.announce("chat", phrase("chat.rolled", name=name, comment=comment, result=result.text))
