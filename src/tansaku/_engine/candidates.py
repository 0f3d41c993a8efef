"""Candidates: the things that a word may name, with the spellings to accept and the one to show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tansaku._engine.codec import encode
from tansaku._engine.memo import cached_by
from tansaku._wording import LANGUAGES, Atom, Catalogue, Language, Phrase, Text, Veiled, Voice, fold

T = TypeVar("T")
Candidate = tuple[T, Sequence[Atom]]  # a value and its names; the first is the one shown in English

_LISTS_KEPT = 256
_LIKE_AN_ID = re.compile(r"[a-z0-9_-]+")


class NamedId(Text, frozen=True):
    """Holds a word to type: a name in Japanese, and in English the id that it stands for."""


@dataclass(frozen=True)
class Speller:
    """Spells names as the GM or as the players know them."""

    catalogue: Catalogue
    gm: bool

    def spellings(self, names: Sequence[Atom]) -> Iterator[str]:
        """Yield the fixed spellings of some names. A phrase with values in it has none."""
        for name in names:
            match name:
                case Veiled():
                    yield from self.spellings([name.gm if self.gm else name.players])
                case Phrase():
                    yield from self.catalogue.spellings(name.key) if not name.args else ()
                case Text():
                    yield from (name.ja, name.en)
                case _:
                    yield str(name)

    def index(self, choices: Iterable[Candidate[T]]) -> dict[str, Candidate[T]]:
        """Index the choices by all that may be typed for them, folded.

        Where two choices share a spelling, one's id beats another's alias, and else the first wins.
        """
        known: dict[str, Candidate[T]] = {}
        ranks: dict[str, int] = {}
        for choice in choices:
            labels = [name for name in choice[1] if not any(self.spellings([name]))]
            said = [self._say(label, language) for label in labels for language in LANGUAGES]
            for rank, spelling in enumerate(map(fold, [*self.spellings(choice[1]), *said])):
                if spelling not in ranks or rank < ranks[spelling]:
                    known[spelling], ranks[spelling] = choice, rank
        return known

    @cached_by(lambda self, choices: (self, encode([names for _, names in choices])), _LISTS_KEPT)
    def shown(self, choices: Sequence[Candidate[T]]) -> list[Atom]:
        """Return a word that picks each choice: in Japanese a name, where it has one, and not its id."""
        known = self.index(choices)
        words: list[Atom] = []
        for choice in choices:
            first = choice[1][0]
            japanese = [self._say(name, "ja") for name in choice[1]]
            own = [name for name in japanese if known.get(fold(name)) is choice]
            best = min(own or japanese, key=lambda name: (bool(_LIKE_AN_ID.fullmatch(name)), name.isascii()))
            words.append(first if best == japanese[0] else NamedId(best, self._say(first, "en")))
        return words

    def _say(self, name: Atom, language: Language) -> str:
        return Voice(self.catalogue, language, self.gm)(name)
