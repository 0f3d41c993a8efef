"""Packs of content: reading a folder of TOML files as one, and what a game requires of any."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tansaku._engine.codec import convert
from tansaku._wording import Phrase

T = TypeVar("T")

Keys = tuple[str | int, ...]  # the way to a value: a table's key as text, a list's position as a number
Bounds = tuple[int, int]


class Fault(NamedTuple):
    keys: Keys
    cause: Phrase
    word: str = ""  # which is none of `known`, and may be a slip for one of them
    known: Collection[str] = ()


@dataclass(frozen=True)
class PackRules(Generic[T]):
    """Describes what a game requires of a pack.

    Bounds hold for a field's numbers and for all that its dice can total.

    They are not on the structs, since a save may hold what play has taken beyond them.
    """

    faults_in: Callable[[T], list[Fault]]
    bounds: Mapping[type, Mapping[str, Bounds]]
    usual_bounds: Bounds
    name_fields: Collection[str] = ()  # beside `name` and `label`, those whose text players type in commands


def read_pack(folder: Path, kind: type[T], faults_in: Callable[[T], list[Fault]]) -> T:
    """Read a folder of TOML files as one pack. Each file adds entries to the pack's sections."""
    sections: dict[str, dict[str, Any]] = {}
    for file in sorted(folder.glob("*.toml")):
        for section, entries in tomllib.loads(file.read_text("utf-8")).items():
            sections.setdefault(section, {}).update(entries)
    content = convert(sections, kind)
    if faults := faults_in(content):
        raise ValueError("\n".join(map(str, faults)))
    return content
