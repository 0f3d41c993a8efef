"""Things to say, with no language chosen yet. Saves store these, so their tags never change."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct


class Text(Struct, frozen=True, tag="text", forbid_unknown_fields=True):
    """Holds content that carries its own two languages."""

    ja: str
    en: str


class Phrase(Struct, frozen=True, tag="phrase", omit_defaults=True):
    """Holds a catalogue entry, with the values for its placeholders."""

    key: str
    args: dict[str, Value] = {}


class Veiled(Struct, frozen=True, tag="veiled"):
    """Holds something that the GM and the players know by different words."""

    gm: Atom
    players: Atom


Name = str | Text
Atom = int | str | Text | Phrase | Veiled
Value = Atom | Sequence[Atom]


def phrase(key: str, /, **args: Value) -> Phrase:
    return Phrase(key, args)


def spellings(name: Name) -> tuple[str, ...]:
    """Return every way that a user may type this name."""
    return (name,) if isinstance(name, str) else (name.ja, name.en)
