"""Packs of content: reading a folder of TOML files as one, and what a game requires of any."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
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


class OtherForm(NamedTuple):
    """Describes a second struct in which a pack may write one of the content's."""

    kind: type
    to_usual: Callable[[Keys, Any], Any]  # given where the entry is
    from_usual: Callable[[Any], Any]  # it gives None for what this form cannot express
    faults_in: Callable[[Any, Keys, Any], Iterable[Fault]]  # given the content, and where the entry is
    not_copied: Collection[str] = ()  # the keys that `like` leaves behind, in either form


class Shorthand(NamedTuple):
    """Describes a key from which a whole struct is worked out. The entry's other keys then change that."""

    key: str
    kind: type
    parse: Callable[[str], Any]  # for the key's value as one text
    expand: Callable[[Any, Mapping[str, Any]], Any]  # given that value, and the rest of the entry as written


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
    other_forms: Mapping[type, OtherForm] = field(default_factory=dict)
    shorthands: Mapping[type, Shorthand] = field(default_factory=dict)
    internal: Mapping[type, Collection[str]] = field(default_factory=dict)  # fields that only play sets
    warnings_in: Callable[[T], Iterable[Fault]] = lambda _: ()
    # Given a section and a name, an entry outside the content that a pack may copy.
    built_in: Callable[[str, str], object] = lambda _section, _name: None

    def bounds_of(self, kind: type, key: str) -> Bounds:
        """Return a field's bounds, which a struct inherits."""
        given = (self.bounds.get(one, {}).get(key) for one in kind.__mro__)
        return next(filter(None, given), self.usual_bounds)


def read_pack(folder: Path, kind: type[T], faults_in: Callable[[T], list[Fault]]) -> T:
    """Read a folder of TOML files as one pack. Each file adds entries to the pack's sections."""
    sections: dict[str, dict[str, Any]] = {}
    for file in sorted(folder.rglob("*.toml")):
        for section, entries in tomllib.loads(file.read_text("utf-8")).items():
            sections.setdefault(section, {}).update(entries)
    content = convert(sections, kind)
    if faults := faults_in(content):
        raise ValueError("\n".join(map(str, faults)))
    return content
