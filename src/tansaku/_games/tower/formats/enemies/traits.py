"""Reads an enemy's element, its 識別値 and its seven abilities (T35, T37)."""

import re

from tansaku._formats.characters.notations import WholeNumber
from tansaku._formats.files.pages import text_of
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.terms import Term, plain_word
from tansaku._formats.text import excerpt, means_nothing
from tansaku._games.tower.abilities.terms import ABILITIES, Ability, Element, words_of
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.terms import term
from tansaku._wording import Phrase, half_width

ELEMENT = term("enemy_column.element")
IDENTIFY = term("enemy_column.identify")
SCORES = term("enemy_column.abilities")
TRAITS = (ELEMENT, IDENTIFY, SCORES, *columns.ABILITY.values())

_ELEMENTS = {
    spelling + suffix: element
    for element in words_of(Element)
    for spelling in term(f"enemy_element.{element}").spellings
    for suffix in ("", "属性")
}
_NO_ELEMENT = term("enemy_element.none")
_SCORE = re.compile(r"(\d{1,3})(?: ?\((\d{1,3})\)|/(\d{1,3}))?")
_LABELLED = re.compile(r"([^\d\s,、/;]+)[\s:]*(\d{1,3}(?: ?\(\d{1,3}\))?)")


class Traits:
    """Reads one row's. Lists often hold other things under these headings, so a strange cell is a warning."""

    def __init__(self, row: SheetRow, warnings: list[Phrase]) -> None:
        self._row, self._warnings = row, warnings

    def element(self) -> Element | None:
        word = plain_word(self._text(ELEMENT))
        if word and word not in _ELEMENTS and word not in _NO_ELEMENT.spellings:
            self._warn(ELEMENT, "not_element")
        return _ELEMENTS.get(word)  # type: ignore[return-value]

    def identify_target(self) -> int | None:
        if not (text := self._text(IDENTIFY)):
            return None
        notation = WholeNumber(most=999)
        if (target := notation.read(text)) is None or not notation.allows(target):
            self._warn(IDENTIFY, "not_identify")
            return None
        return target

    def abilities(self) -> dict[Ability, int]:
        """Read a column for each, or one cell of all seven, in their order or by name."""
        found = self._together()
        for ability, column in columns.ABILITY.items():
            if (score := _score(self._text(column))) is not None:
                found[ability] = score
            elif self._text(column):
                self._warn(column, "not_ability")
        return found

    def _together(self) -> dict[Ability, int]:
        text = self._text(SCORES)
        by_name = {
            ability: _score(score) or 0
            for word, score in _LABELLED.findall(text)
            for ability, column in columns.ABILITY.items()
            if plain_word(word) in column.spellings
        }
        scores = [_score(part) for part in re.split(r"[\s,、/;]+(?![\s(])", text)]
        if not by_name and len(scores) == len(ABILITIES) and None not in scores:
            return {ability: score or 0 for ability, score in zip(ABILITIES, scores, strict=True)}
        if text and (not by_name or len(by_name) < len(_LABELLED.findall(text))):
            self._warn(SCORES, "not_abilities")
        return by_name

    def _text(self, column: Term) -> str:
        text = text_of(self._row.cell(column))
        return "" if means_nothing(text) else half_width(text).strip()

    def _warn(self, column: Term, key: str) -> None:
        cell, value = self._row.at(column), excerpt(self._text(column))
        self._warnings.append(Phrase(f"enemy_list.{key}", {"cell": cell, "value": value}))


def _score(text: str) -> int | None:
    """Read an ability. Beside its base value, as in 12(4), it is the smaller number."""
    found = _SCORE.fullmatch(text)
    return min(int(part) for part in found.groups() if part) if found else None
