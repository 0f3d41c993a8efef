"""Reads texts that hold a few known words and a number, in any order: `DEX 13 half`, `麻痺1分`, `2/long`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from tansaku._formats.terms import Term, plain_word
from tansaku._formats.text import bare

T = TypeVar("T")

_LONGEST = 100
_NUMBER = re.compile(r"\d+", re.ASCII)


@dataclass(frozen=True)
class Remark:
    """Holds the terms and the number of a text."""

    terms: frozenset[Term]
    number: int | None

    def among(self, choices: Mapping[Term, T]) -> list[T]:
        return [value for term, value in choices.items() if term in self.terms]


def read_remark(text: str, known: Collection[Term]) -> Remark | None:
    """Return a text's terms and number, or None if it has a second number or a word that is not known."""
    text = bare(text)
    numbers = _NUMBER.findall(text)
    if len(text) > _LONGEST or len(numbers) > 1:
        return None
    # Japanese has no spaces to split at, so find the terms that spell the text up to each position.
    words = plain_word(_NUMBER.sub("", text))
    spelled: dict[int, frozenset[Term]] = {0: frozenset()}
    for start in (position for position in range(len(words)) if position in spelled):
        for term in known:
            for word in term.spellings:
                if words.startswith(word, start):
                    spelled.setdefault(start + len(word), spelled[start] | {term})
    if len(words) not in spelled:
        return None
    return Remark(spelled[len(words)], int(numbers[0]) if numbers else None)
