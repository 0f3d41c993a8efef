"""Chat, and dice typed at the table. Neither is undone, and neither draws on the game's dice."""

from random import Random
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from tansaku._dice.chat import closed_up, looks_like_roll
from tansaku._dice.rolling import roll_with
from tansaku._engine.moves import Move, Question
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.seats import EVERYONE, Audience, Seat
from tansaku._engine.words import Words, character_choices
from tansaku._tables.context import TableContext
from tansaku._wording import Atom, Forbidden, Phrase, Refusal, fold, phrase, printable

_QUOTES = ("「", "『", '"', "“")


class Say(Question):
    """Says something, or rolls it if it is dice.

    A `secret` is for the GM and oneself, and for the character that it is whispered `to`.
    """

    WHAT: ClassVar[Phrase] = phrase("what.text")
    speaker: str | None
    text: str
    secret: bool = False
    to: str | None = None
    from_page: bool = False  # typed in a chat box, where the speaker is picked and a sum may have spaces

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        speaker = _read_speaker(words, context.referee.situation(words.seat))
        return cls(speaker, words.text(cls.WHAT))

    def apply(self, context: TableContext) -> None:
        if looks_like_roll(self.text, context.referee.game.dice_system):
            self._roll(context)
        else:
            key = "chat.whispered_to" if self.to else "chat.whispered" if self.secret else "chat.said"
            self._announce(context, key, text=self.text)

    def _roll(self, context: TableContext) -> None:
        referee, game, seat = context.referee, context.referee.game, context.seat
        characters, actor = game.characters(referee.state), game.actor(referee.state)
        owner = self.speaker or (actor if actor in characters and seat.plays(actor or "") else None)

        def look_up(variable: str) -> str | None:
            if owner is None or owner not in characters:
                if self.from_page:
                    raise Refusal("chat.pick_speaker")
                raise Refusal("chat.whose_sheet", example=f"{characters[0]} {self.text}")
            for key, value in game.sheet_values(referee.state, referee.content, owner).items():
                if fold(variable) in map(fold, game.catalogue.spellings(key)):
                    return value
            return None

        generator = Random(f"{referee.world.seed}/chat/{context.journal.count_unlined()}")
        text = closed_up(self.text) if self.from_page else self.text
        result = roll_with(text, game.dice_system, generator, look_up)
        speaker = owner if "{" in fold(self.text) else self.speaker
        roll = replace(self, speaker=speaker, secret=self.secret or result.secret)
        key = "chat.rolled_to" if roll.to else "chat.rolled_secretly" if roll.secret else "chat.rolled"
        comment = f"{result.comment} " if result.comment else ""
        roll._announce(context, key, comment=comment, result=result.text)

    def _announce(self, context: TableContext, key: str, **values: Atom) -> None:
        audience = _in_private(context.seat) if self.secret else EVERYONE
        if self.to:
            audience, values["to"] = Audience(characters=(self.to,), party=False), self.to
        context.announce("chat", phrase(key, name=_name(context.seat, self.speaker), **values), audience)


class Whisper(Say, tag="secret"):
    secret: bool = True


class RollDice(Say, tag="roll"):
    WHAT = phrase("what.dice")

    def apply(self, context: TableContext) -> None:
        self._roll(context)


class Message(Struct, forbid_unknown_fields=True):
    """Holds what was typed in a chat box: talk, dice, or after a slash a command.

    The GM may give any `speaker`, and other seats a character whom they play.
    """

    text: str
    speaker: Annotated[str, Meta(max_length=100)] | None = None
    secret: bool = False
    to: str | None = None

    @property
    def command(self) -> str | None:
        text = printable(self.text)
        return text[1:] if text.startswith(("/", "／")) else None

    def applied_to(self, move: Move, now: AnySituation) -> Move:
        """Return the move with this speaker and these hearers. One that the table would see is no secret."""
        secret = self.secret or self.to is not None
        if not isinstance(move, Say):
            if secret and not isinstance(move, Question):
                raise Refusal("chat.not_secret")
            return move
        if self.to is not None and not now.seat.is_gm:
            raise Forbidden("chat.gm_whispers")
        if self.to is not None and self.to not in now.characters:
            raise Refusal("chat.no_such_hearer", name=self.to)
        speaker = move.speaker or printable(self.speaker or "") or now.seat.character or None
        if speaker and not now.seat.is_gm and not (speaker in now.characters and now.seat.plays(speaker)):
            raise Forbidden("seat.not_yours", name=speaker)
        return replace(move, speaker=speaker, secret=secret or move.secret, to=self.to, from_page=True)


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
