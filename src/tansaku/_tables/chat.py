"""Chat, and dice typed at the table. Neither is undone, and neither draws on the game's dice.

A line such as `:HP-5` is chat too, and leads to a move of the game's, which can be undone.
"""

from random import Random
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from tansaku._dice import RollResult, looks_like_roll, roll_with
from tansaku._dice.chat import closed_up
from tansaku._engine.commands import Commands
from tansaku._engine.moves import Move, Question
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.seats import EVERYONE, Audience, Seat
from tansaku._engine.words import Candidate, Words, character_choices
from tansaku._formats.pieces.palettes import counters
from tansaku._tables.bar_lines import Bar, is_change, label_in, read_changes
from tansaku._tables.chat_variables import ChatVariables
from tansaku._tables.context import TableContext
from tansaku._tables.game import AnyGame
from tansaku._tables.long_rolls import as_logged
from tansaku._wording import Atom, Forbidden, Phrase, Refusal, fold, phrase, printable

_TALK = ("「", "『", '"', "“", ":", "：")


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
        if looks_like_roll(self._filled(context), context.game.dice_system):
            self._roll(context)
        else:
            key = "chat.whispered_to" if self.to else "chat.whispered" if self.secret else "chat.said"
            self._announce(context, key, text=self._filled(context))

    def _filled(self, context: TableContext) -> str:
        """Return the text, with its variables filled in if the speaker has a palette."""
        variables = self._variables(context, self.speaker)
        return variables.filled(self.text) if variables and variables.palette else self.text

    def _variables(self, context: TableContext, who: str | None) -> ChatVariables | None:
        if "{" in fold(self.text) and who in context.game.characters(context.referee.state):
            return ChatVariables(context.game, context.referee, who or "")
        return None

    def _roll(self, context: TableContext) -> None:
        referee, game, seat = context.referee, context.game, context.seat
        characters, actor = game.characters(referee.state), game.actor(referee.state)
        owner = self.speaker or (actor if actor in characters and seat.plays(actor or "") else None)
        variables = self._variables(context, owner)

        def look_up(variable: str) -> str | None:
            if variables:
                return variables.figure(variable)
            if self.from_page:
                raise Refusal("chat.pick_speaker")
            raise Refusal("chat.whose_sheet", example=f"{characters[0]} {self.text}")

        with_palette = variables if variables and variables.palette else None
        text = with_palette.filled(self.text, for_a_roll=True) if with_palette else self.text
        result = roll_with(
            closed_up(text) if self.from_page else text, game.dice_system, _dice(context), look_up
        )
        speaker = owner if "{" in fold(self.text) else self.speaker
        roll = replace(self, speaker=speaker, secret=self.secret or result.secret)
        key = "chat.rolled_to" if roll.to else "chat.rolled_secretly" if roll.secret else "chat.rolled"
        comment = with_palette.filled(result.comment) if with_palette else result.comment
        roll._announce(context, key, comment=comment and f"{comment} ", result=as_logged(result.text, seat))
        if not self.from_page and (meant := closed_up(self.text)) != self.text:
            roll._announce(context, "chat.spaced_sum", comment=result.comment, meant=meant)

    def _announce(self, context: TableContext, key: str, **values: Atom) -> None:
        audience = context.seat.alone if self.secret else EVERYONE
        if self.to:
            audience, values["to"] = Audience(characters=(self.to,), party=False), self.to
        context.announce("chat", phrase(key, name=_name(context.seat, self.speaker), **values), audience)


class Whisper(Say, tag="secret"):
    secret: bool = True


class RollDice(Say, tag="roll"):
    WHAT = phrase("what.dice")

    def apply(self, context: TableContext) -> None:
        self._roll(context)


class Post(Say):
    """Takes a line of the chat box or of a palette, which is talk, dice or a change to bars."""

    def apply(self, context: TableContext) -> None:
        text, who = self._filled(context), _creature(context, self.speaker)
        label = label_in(text) if context.game.bars else None
        if label and (is_change(text) or (who and fold(label) in _bars_of(context, who))):
            ChangeBars(self.speaker, self.text, self.secret, self.to, self.from_page).apply(context)
        else:
            super().apply(context)


class ChangeBars(Say, tag="bar"):
    """Shows a line such as `:HP-2D6` with its dice, and asks the game for the change."""

    access = "member"
    WHAT = phrase("what.bar_change")

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        now = context.referee.situation(words.seat)
        return cls(
            words.maybe(_bar_owners(context.game, now)) or now.seat.character or None, words.text(cls.WHAT)
        )

    def apply(self, context: TableContext) -> None:
        game, seat = context.game, context.seat
        assert game.bars
        if not (seat.leads or seat.character):
            raise Forbidden("bars.only_watching")
        if self.secret or self.to:
            raise Refusal("bars.not_secret")
        if not (who := _creature(context, self.speaker)):
            if self.speaker:
                raise Refusal("bars.nobody", name=self.speaker)
            example = f"{game.characters(context.referee.state)[0]} {self.text}"
            raise Refusal("bars.pick_speaker") if self.from_page else Refusal("bars.whose", example=example)
        text = ChatVariables(game, context.referee, who).filled(self.text)
        generator, results = _dice(context), list[RollResult]()

        def roll(formula: str) -> RollResult:
            results.append(roll_with(formula, game.dice_system, generator, lambda _: None))
            return results[-1]

        context.then = game.bars.change(who, read_changes(text, _bars_of(context, who), roll))
        # An enemy's name and figures may be secret, so the game alone tells the players of its change.
        is_character = who in game.characters(context.referee.state)
        shown = replace(self, speaker=who if is_character else None, secret=not is_character)
        if dice := " / ".join(result.text for result in results if result.faces):
            key = "chat.rolled" if is_character else "chat.rolled_secretly"
            shown._announce(context, key, comment=f"{text} ", result=as_logged(dice, seat))
        elif is_character:
            shown._announce(context, "chat.said", text=text)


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


def with_command(text: str, commands: Commands, game: AnyGame, now: AnySituation) -> str:
    """Put `say`, `roll`, `bar` or `choose` in front of a line that names no command and is plainly that."""
    if commands.named(now.reader(text).peek()):
        return text
    if game.bars and ":" in fold(text):
        words = now.reader(text)
        words.maybe(_bar_owners(game, now))
        bars = _game_bars(game, now.state, now.characters[0]) if now.characters else {}
        if is_change(rest := words.rest()) or fold(label_in(rest) or "") in bars:
            return f"bar {text}"
    words = now.reader(text)
    _read_speaker(words, now)
    rest = words.rest()
    if looks_like_roll(rest, now.game.dice_system):
        return f"roll {text}"
    if len(text) == 1 and text.isdecimal():
        return f"choose {text}"  # far likelier a stray answer than a remark
    return f"say {text}" if rest.startswith(_TALK) or fold(text)[:1].isdecimal() else text


def _read_speaker(words: Words, now: AnySituation) -> str | None:
    """Read the character named first, if this seat plays them and more follows.

    Else return a player's own.
    """
    choices = character_choices(now.characters, [name for name in now.characters if now.seat.plays(name)])
    ahead = words.copy()
    return (words.maybe(choices) if ahead.maybe(choices) and ahead else None) or now.seat.character or None


def _bar_owners(game: AnyGame, now: AnySituation) -> list[Candidate[str]]:
    others = game.bars.others(now.state, now.reader("")) if game.bars and now.seat.is_gm else ()
    return [*character_choices(now.characters), *others]


def _creature(context: TableContext, speaker: str | None) -> str | None:
    """Return the id of the character, or for the GM the other creature, that a speaker's name means."""
    now = context.referee.situation(context.seat)
    if not speaker or speaker in now.characters:
        return speaker
    words = now.reader(speaker)
    who = words.maybe(_bar_owners(context.game, now))
    return None if words else who


def _bars_of(context: TableContext, who: str) -> dict[str, Bar]:
    """Return a creature's bars, and its palette's numbers that are no figure, by each folded spelling."""
    game, variables = context.game, ChatVariables(context.game, context.referee, who)
    bars = _game_bars(game, context.referee.state, who)
    own = {key: one.name for key, one in counters(variables.palette).items() if variables.figure(key) is None}
    return bars | {key: Bar(name, name, in_palette=True) for key, name in own.items()}


def _game_bars(game: AnyGame, state: object, who: str) -> dict[str, Bar]:
    return {
        fold(spelling): Bar(name, Phrase(f"field.{name}"))
        for name in (game.bars.of(state, who) if game.bars else ())
        for spelling in game.catalogue.spellings(f"field.{name}")
    }


def _dice(context: TableContext) -> Random:
    count = context.journal.count_unlined() + context.unsaved_notes
    return Random(f"{context.referee.world.seed}/chat/{count}")


def _name(seat: Seat, speaker: str | None) -> Atom:
    return speaker or (
        "GM" if seat.is_gm else phrase("chat.party") if seat.leads else phrase("chat.onlooker")
    )
