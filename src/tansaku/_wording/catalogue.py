"""Catalogues: the TOML files in a package's `wording` folder, with both languages side by side.

    [intrusion]
    rose = { mark = "T9 sheet", ja = "乱入変数 {before} → {after}", en = "Intrusion {before} → {after}" }

That entry's key is `intrusion.rose`. `mark` gives an event's rule and origin, `tone` how to set it
off, and `also` more words that a user may type for a term. Saves store keys, so an event's entry is
never removed and never gains a placeholder. A placeholder may name a style: see `Voice._styled`.
"""

import tomllib
from collections import ChainMap
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec

Tone = Literal["plain", "heading", "good", "warning", "danger", "quiet"]

_COMMON = [
    Path(__file__).parent.parent / package / "wording"
    for package in ("_cli", "_discord", "_tables", "_studies", "_store", "_formats", "_engine", "_dice")
]


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ja: str
    en: str
    mark: str = ""
    tone: Tone = "plain"
    minor: bool = False  # a heading that stands under another
    also: tuple[str, ...] = ()


@cache
def _entries_in(folder: Path) -> dict[str, Message]:
    return {
        f"{section}.{name}": entry
        for file in sorted(folder.glob("*.toml"))
        for section, entries in tomllib.loads(file.read_text("utf-8")).items()
        for name, entry in msgspec.convert(entries, dict[str, Message]).items()
    }


class Catalogue:
    """Holds the messages of some `wording` folders, over those that every game shares. Read on first use."""

    def __init__(self, *folders: Path) -> None:
        self.folders = (*folders, *_COMMON)

    @cached_property
    def entries(self) -> dict[str, Message]:
        return dict(ChainMap(*map(_entries_in, self.folders)))

    def section(self, name: str) -> list[str]:
        """Return the names of a section's entries."""
        return [key.removeprefix(f"{name}.") for key in self.entries if key.startswith(f"{name}.")]

    def command_word(self, name: str) -> str:
        """Return a command's Japanese word, which is its first alias, or else the name."""
        entry = self.entries.get(f"command.{name}")
        return entry.also[0] if entry and entry.also else name

    def spellings(self, key: str) -> tuple[str, ...]:
        """Return every way that a user may type the term at `key`, its own id first."""
        entry = self.entries[key]
        return (key.partition(".")[2], entry.ja, entry.en, *entry.also)
