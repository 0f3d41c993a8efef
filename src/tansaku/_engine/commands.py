"""A table's commands: finding the move that a typed word names, and its help in the catalogue."""

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from operator import or_
from typing import Any

from tansaku._engine.candidates import NamedId
from tansaku._engine.codec import decoder_for, encode
from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._wording import Atom, Catalogue, Phrase, fold, phrase


class Commands:
    """Looks up kinds of move by their command or its aliases, which the entry `command.NAME` lists."""

    def __init__(self, moves: Iterable[type[Move]], catalogue: Catalogue) -> None:
        self._moves, self._catalogue = list(moves), catalogue
        self.by_name = {
            move.command(): move for move in self._moves if move.__struct_config__.tag == move.command()
        }

    def named(self, word: str) -> type[Move] | None:
        return self._by_spelling.get(fold(word))

    def open_to(self, seat: Seat) -> list[str]:
        """Return the names of the commands that a seat may give."""
        return [name for name, move in self.by_name.items() if move.is_open_to(seat)]

    def aliases(self, name: str) -> tuple[str, ...]:
        return self._catalogue.entries[f"command.{name}"].also or (name,)

    def word(self, name: str) -> NamedId:
        """Return the word for a command in each language."""
        return NamedId(self._catalogue.command_word(name), name)

    def usage(self, name: str) -> Atom:
        return Phrase(f"usage.{name}") if f"usage.{name}" in self._catalogue.entries else self.word(name)

    def example(self, name: str, character: str) -> Phrase | None:
        """Return a line that uses a command, about that character if it needs one."""
        key = f"example.{name}"
        return phrase(key, name=character) if key in self._catalogue.entries else None

    def take(self, words: Words) -> type[Move] | None:
        """Take the first word if it names a command, and return that kind of move."""
        move = self.named(words.peek())
        if move:
            move.require_open_to(words.seat)
            words.word(move.command())
            words.usage = self.usage(move.command())
        return move

    def restore(self, saved: dict[str, Any]) -> Move:
        """Return the move that a save holds."""
        move: Move = self._any_move(encode(saved))
        return move

    @cached_property
    def _by_spelling(self) -> dict[str, type[Move]]:
        aliased = {fold(alias): move for name, move in self.by_name.items() for alias in self.aliases(name)}
        return aliased | self.by_name

    @cached_property
    def _any_move(self) -> Callable[[bytes], Any]:
        return decoder_for(reduce(or_, self._moves))
