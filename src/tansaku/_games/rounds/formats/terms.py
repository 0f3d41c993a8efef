"""Looks up the words of files in this game's own catalogue."""

from collections.abc import Iterable
from typing import TypeVar

from tansaku._formats.refusals import ForAnotherGame
from tansaku._formats.spreadsheets.headers import Header, headings_among
from tansaku._formats.terms import Term
from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._wording import Phrase, Refusal

T = TypeVar("T", bound=str)


def term(key: str) -> Term:
    return Term(Phrase(key), CATALOGUE)


def terms_of(section: str, keys: Iterable[T]) -> dict[Term, T]:
    """Return each key under its term in a section of the catalogue."""
    return {term(f"{section}.{key}"): key for key in keys}


# Headings that tell this game's sheets from those of Arianrhod
OWN_SIGNS = term("sheet_sign.ac")
_ARIANRHOD_SIGNS = term("sheet_sign.fate")


def arianrhod_sheet(header: Header) -> Refusal | None:
    """Return the refusal of a table with more headings of Arianrhod than of D&D 5e."""
    signs = headings_among(header.texts, _ARIANRHOD_SIGNS)
    if len(signs) > len(headings_among(header.texts, OWN_SIGNS)):
        return ForAnotherGame("sheet.arianrhod", file=header.page.place, columns=signs)
    return None
