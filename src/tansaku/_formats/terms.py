"""Recognises the words of a catalogue however they are spelled."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import TypeVar

from tansaku._wording import Catalogue, Phrase, Text, Value, Voice, fold

T = TypeVar("T")

_COMMON = Catalogue()
_DECORATION = re.compile(r"[\W_]+")


def plain_word(text: str) -> str:
    """Return the text folded, with no brackets or punctuation: `【筋力】` is `筋力`, `Max_HP` is `maxhp`."""
    return _DECORATION.sub("", fold(text))


class Term:
    """Describes a catalogue entry that users may type, by its id, its two names or its `also` list."""

    def __init__(self, label: Phrase, catalogue: Catalogue = _COMMON) -> None:
        self.label, self._catalogue = label, catalogue

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(plain_word, self._catalogue.spellings(self.label.key)))


class CompoundTerm(Term):
    """Describes a term that is spelled as others run together, in any of `forms`: 耐久力セーヴ, 武器2."""

    def __init__(self, label: Phrase, *forms: tuple[Term | str, ...]) -> None:
        super().__init__(label)
        self._forms = forms

    @cached_property
    def spellings(self) -> frozenset[str]:
        forms = (
            [[part] if isinstance(part, str) else part.spellings for part in form] for form in self._forms
        )
        return frozenset("".join(words) for form in forms for words in product(*form))


def spells(text: str, *terms: Term) -> bool:
    """Tell whether the text is a spelling of any of these terms."""
    word = plain_word(text)
    return any(word in term.spellings for term in terms)


def meaning(text: str, choices: Mapping[Term, T]) -> T | None:
    """Return the value of the term that the text spells."""
    word = plain_word(text)
    return next((value for term, value in choices.items() if word in term.spellings), None)


def in_both_languages(value: Value, catalogue: Catalogue) -> Text:
    """Return a game's words as text that can be said without its catalogue."""
    return Text(Voice(catalogue, "ja", gm=True)(value), Voice(catalogue, "en", gm=True)(value))
