"""Finds the name that was probably meant by one that no list has."""

from collections.abc import Iterable
from difflib import get_close_matches

from tansaku._formats.terms import plain_word
from tansaku._formats.text import excerpt
from tansaku._wording import Atom, Name, phrase, spellings


def with_near_name(typed: str, known: Iterable[Name]) -> Atom:
    """Return an unknown name in quotes, with the closest known one if any is close."""
    names = {plain_word(spelling): spelling for name in known for spelling in spellings(name)}
    if close := get_close_matches(plain_word(excerpt(typed)), names, 1, 0.66):
        return phrase("rounds_sheet.did_you_mean", name=excerpt(typed), close=names[close[0]])
    return phrase("rounds_sheet.quoted", name=excerpt(typed))
