"""Defines the notations of values that list several things, such as skills or items."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from typing import Protocol, TypeVar

from tansaku._formats.characters.notations import Complaint, Notation
from tansaku._formats.terms import plain_word
from tansaku._formats.text import excerpt, means_nothing, one_line
from tansaku._wording import Name, Value, spellings

T = TypeVar("T")

MAX_ENTRIES = 200  # in one list, counting copies
LONGEST_ENTRY = 100

# Not inside 1,000 or 3/5, nor inside a remark in round brackets; 《A》《B》 needs no separator.
_SEPARATOR = re.compile(
    r"\n|(?:[、､;；]|[,，](?!\d{3})|(?<!\d)[/／]|[/／](?!\d)|(?=[《≪]))(?![^(（\n]{0,100}[)）])"
)
_TITLE_MARKS = re.compile(r"[《》≪≫]")


def split_list(text: str) -> list[str]:
    """Return the entries of a list, without those that mean nothing."""
    parts = (one_line(_TITLE_MARKS.sub("", part)) for part in _SEPARATOR.split(text))
    return [part for part in parts if not means_nothing(part)]


class ListNotation(Notation[T]):
    """Describes a list whose entries are limited in number and in length."""

    @abstractmethod
    def names(self, value: T) -> list[str]:
        """Return the entries that the limits count."""

    def write(self, value: T) -> Value:
        return self.names(value)

    def allows(self, value: T) -> bool:
        names = self.names(value)
        return len(names) <= MAX_ENTRIES and all(len(name) <= LONGEST_ENTRY for name in names)

    def complaint(self, text: str, value: T | None) -> Complaint:
        names = self.names(value) if value else []
        if len(names) > MAX_ENTRIES:
            return Complaint("sheet.long_list", {"most": MAX_ENTRIES})
        too_long = next((name for name in names if len(name) > LONGEST_ENTRY), text)
        return Complaint("sheet.long_name", {"value": excerpt(too_long), "most": LONGEST_ENTRY})


class NameList(ListNotation[list[str]]):
    """Describes a list of plain names."""

    def read(self, text: str) -> list[str]:
        return split_list(text)

    def names(self, value: list[str]) -> list[str]:
        return value


class Named(Protocol):
    """Describes an entry of the content that has a name."""

    @property
    def name(self) -> Name: ...


def ids_by_spelling(known: Mapping[str, Named]) -> dict[str, str]:
    """Return each id under its `plain_word` spellings. An id wins over a name, and the earlier entry wins."""
    names = {plain_word(text): key for key in reversed(list(known)) for text in spellings(known[key].name)}
    return {word: key for word, key in (names | {plain_word(key): key for key in known}).items() if word}
