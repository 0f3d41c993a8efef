"""`set`: the GM writes a field of the state, and no rule follows from it."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._engine.words import LARGEST_NUMBER, Words
from tansaku._wording import Atom, Phrase, phrase

Reader = Callable[[Words, Atom], Any]  # takes a field's new value from the words


def a_number(least: int = 0, most: int = LARGEST_NUMBER) -> Reader:
    return lambda words, what: words.number(what, least, most)


def a_term(section: str) -> Reader:
    return lambda words, what: words.pick(what, words.terms(section))


def on_or_off(words: Words, _what: Atom) -> bool:
    return words.one_of("on", "off") == "on"


class Setting(Struct, omit_defaults=True):
    """Holds a field's name and its new value. Dice stand apart, since JSON would make them text."""

    field: str
    plain: Any = None
    dice: Dice | None = None

    @classmethod
    def read(cls, words: Words, field: str, reader: Reader) -> Self:
        value = reader(words, Phrase(f"field.{field}"))
        return cls(field, dice=value) if isinstance(value, Dice) else cls(field, value)

    @property
    def value(self) -> Any:
        return self.plain if self.dice is None else self.dice


def read_setting(words: Words, fields: Mapping[str, Reader]) -> Setting:
    """Read a field, by its name in the catalogue's `field` section, and its new value."""
    name = words.pick(phrase("what.field"), words.terms("field", fields))
    return Setting.read(words, name, fields[name])


def shown(value: object) -> Atom:
    """Return a field's value, as the log gives it."""
    if isinstance(value, bool):
        return phrase("keyword.on") if value else phrase("keyword.off")
    return "-" if value is None else str(value)
