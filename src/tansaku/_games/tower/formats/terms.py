"""Looks up the words of files in the tower's own catalogue."""

from collections.abc import Sequence
from pathlib import Path

from tansaku._formats.refusals import ForAnotherGame
from tansaku._formats.spreadsheets.headers import Header, headings_among
from tansaku._formats.terms import Term
from tansaku._wording import Catalogue, Phrase, Refusal

CATALOGUE = Catalogue(Path(__file__).parent.parent / "wording")


def term(key: str) -> Term:
    return Term(Phrase(key), CATALOGUE)


# Headings that tell this game's sheets from those of D&D 5e
_OWN_SIGNS = term("sheet_sign.fate")
_FIFTH_EDITION_SIGNS = term("sheet_sign.ac")


def fifth_edition_signs(headings: Sequence[str]) -> list[str]:
    """Return the headings of D&D 5e, if there are more of them than of Arianrhod."""
    signs = headings_among(headings, _FIFTH_EDITION_SIGNS)
    return signs if len(signs) > len(headings_among(headings, _OWN_SIGNS)) else []


def fifth_edition_sheet(header: Header) -> Refusal | None:
    """Return the refusal of a table with more headings of D&D 5e than of Arianrhod."""
    if signs := fifth_edition_signs(header.texts):
        return ForAnotherGame("sheet.fifth_edition", file=header.page.place, columns=signs)
    return None
