"""Keeps a pack's file and the locations in it, for saying where a mistake is."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from tansaku._engine.packs import Keys, OtherForm
from tansaku._formats.packs.toml_lines import LineIndex
from tansaku._wording import Phrase, fold, phrase, printable

MOST_LISTED = 100  # mistakes
_LONGEST_KEYS = 160


@dataclass
class PackFile:
    """Holds one pack's parsed document."""

    file: str
    document: dict[str, Any]
    text: str | None = None  # None where it was not TOML

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text or "")


class PackLocation(NamedTuple):
    """Describes where in a pack a value is written."""

    pack: PackFile
    keys: Keys = ()

    def at(self, key: str | int) -> "PackLocation":
        return PackLocation(self.pack, (*self.keys, key))


class Mistake(NamedTuple):
    """Describes a mistake in a pack, with the words that a misspelt one may have meant."""

    location: PackLocation
    cause: Phrase
    word: str = ""
    known: Collection[str] = ()

    @property
    def line(self) -> int:
        return self.location.pack.lines.of(self.location.keys)

    def message(self) -> Phrase:
        pack, keys = self.location
        cause, where = self.cause, printable(_dotted(keys))[:_LONGEST_KEYS]
        if self.word and (near := get_close_matches(fold(self.word)[:_LONGEST_KEYS], list(self.known), 1)):
            cause = phrase("pack.did_you_mean", cause=cause, word=near[0])
        if pack.text is None:
            return phrase("pack.at_key", file=pack.file, keys=where, cause=cause)
        return phrase("pack.at_line", file=pack.file, line=self.line, keys=where, cause=cause)


def _dotted(keys: Keys) -> str:
    """Write keys as `charts.event.rows[2].text`. Items count from 1."""

    def step(key: str | int) -> str:
        if isinstance(key, int):
            return f"[{key + 1}]"
        return (
            f".{key}" if re.fullmatch(r"[\w-]+", key, re.ASCII) else f".{json.dumps(key, ensure_ascii=False)}"
        )

    return "".join(map(step, keys)).removeprefix(".")


class LocatedTable(dict[str, Any]):
    """Holds a table that a pack has made or changed. It remembers where, for itself and for each key."""

    def __init__(self, under: dict[str, Any], location: PackLocation) -> None:
        super().__init__(under)
        self.location = location
        self.locations: dict[str, PackLocation] = {}
        self.written: tuple[OtherForm, LocatedTable] | None = None  # if the pack gave it in another form


def location_of(document: LocatedTable, keys: Keys) -> PackLocation:
    """Return where a pack wrote the value at `keys`, or the nearest thing around it that one did write."""
    location = document.location
    holder: Any = document
    for key in keys:
        if isinstance(holder, LocatedTable):
            location = holder.locations.get(str(key), holder.location)
        try:
            holder = holder[key]
        except (LookupError, TypeError):
            return location
    return holder.location if isinstance(holder, LocatedTable) else location
