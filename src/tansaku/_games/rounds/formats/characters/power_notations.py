"""Defines the notations of a weapon, a spell or a feature: damage, range, save, condition, targets, uses."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import Literal, get_args

from tansaku._formats.characters.notations import MAX_FIGURE, Complaint, Notation, WholeNumber
from tansaku._formats.terms import Term, meaning, spells
from tansaku._formats.text import bare, means_nothing, whole_number
from tansaku._games.rounds.content import terms
from tansaku._games.rounds.formats.characters.character_sheet import (
    DamageRoll,
    Distances,
    RequiredSave,
    RestKind,
    TimedCondition,
    TimeUnit,
    Uses,
)
from tansaku._games.rounds.formats.characters.notations import FEET, AmountNotation
from tansaku._games.rounds.formats.characters.remarks import read_remark
from tansaku._games.rounds.formats.terms import term, terms_of
from tansaku._wording import Atom, Phrase, Value, phrase

MAX_DC = 30
MAX_COUNT = 99
LONGEST_REACH = 15

ABILITIES = terms_of("ability", terms.ABILITIES)
DAMAGE_TYPES = terms_of("damage_type", terms.DAMAGE_TYPES)
SAVE_WORD = term("rounds_column.save")

_CONDITIONS = terms_of("condition", terms.CONDITIONS)
_UNITS: dict[Term, TimeUnit] = terms_of("rounds_word", get_args(TimeUnit))
_RESTS: dict[Term, RestKind] = terms_of("rounds_word", get_args(RestKind))
_SELF, _TOUCH, _SINGLE = (term(f"rounds_word.{word}") for word in ("self", "touch", "single"))
_DC, _HALF, _SAVE_ENDS = (term(f"rounds_word.{word}") for word in ("dc", "half", "save_ends"))
_PER, _AT_WILL = term("rounds_word.per"), term("rounds_word.at_will")
_DICE_AND_TYPE = re.compile(r"(.*\d\)?)(\D{1,30})")
_ONE_DAY = re.compile(r"1日に?(?= ?\d)")
_CREATURES = ("体", "人", "体まで", "人まで", "creature", "creatures", "target", "targets")
_AMOUNT = AmountNotation()


def _spaced(words: Sequence[Atom]) -> Atom:
    return reduce(lambda first, second: phrase("rounds_notation.spaced", first=first, second=second), words)


class DamageNotation(Notation[DamageRoll]):
    """Describes `1d8+3`, or with its type: `1d8+3 刺突`."""

    def read(self, text: str) -> DamageRoll | None:
        found = _DICE_AND_TYPE.fullmatch(bare(text))
        damage_type = meaning(found[2], DAMAGE_TYPES) if found else None
        dice = _AMOUNT.read(found[1] if found and damage_type else text)
        return DamageRoll(dice, damage_type) if dice else None

    def write(self, value: DamageRoll) -> Value:
        dice = str(value.dice)
        return _spaced([dice, Phrase(f"damage_type.{value.type}")]) if value.type else dice

    def allows(self, value: DamageRoll) -> bool:
        return _AMOUNT.allows(value.dice)

    def complaint(self, text: str, value: DamageRoll | None) -> Complaint:
        return _AMOUNT.complaint(text, None)


class DistancesNotation(Notation[Distances]):
    """Describes `5`, `80/320` or `5/20/60`, shortest first. Touch and self count as 5 ft."""

    def read(self, text: str) -> Distances | None:
        feet = [
            terms.FEET_A_SQUARE if spells(part, _TOUCH, _SELF) else whole_number(part, FEET)
            for part in bare(text).split("/")
        ]
        return Distances(tuple(filter(None, feet)), spells(text, _SELF)) if all(feet) else None

    def write(self, value: Distances) -> Value:
        return _SELF.label if value.is_self else "/".join(map(str, value.feet))

    def allows(self, value: Distances) -> bool:
        feet = list(value.feet)
        has_a_shape = len(feet) < 3 or (len(feet) == 3 and feet[0] <= LONGEST_REACH)
        return has_a_shape and feet == sorted(feet) and feet[0] > 0 and feet[-1] <= MAX_FIGURE

    def complaint(self, text: str, value: Distances | None) -> Complaint:
        return Complaint("rounds_sheet.not_a_range")


class TargetsNotation(Notation[int | Literal["self"]]):
    """Describes a number of targets, or the user alone."""

    def read(self, text: str) -> int | Literal["self"] | None:
        if spells(text, _SELF):
            return "self"
        return 1 if spells(text, _SINGLE) else whole_number(text, _CREATURES)

    def write(self, value: int | Literal["self"]) -> Value:
        return _SELF.label if value == "self" else value

    def allows(self, value: int | Literal["self"]) -> bool:
        return value == "self" or 1 <= value <= MAX_COUNT

    def complaint(self, text: str, value: int | Literal["self"] | None) -> Complaint:
        return WholeNumber(1, MAX_COUNT).complaint(text, None)


class SaveNotation(Notation[RequiredSave]):
    """Describes an ability and a DC in any order, and perhaps that a success halves: `DEX 13 half`."""

    def read(self, text: str) -> RequiredSave | None:
        said = read_remark(text, (*ABILITIES, SAVE_WORD, _DC, _HALF))
        if said and len(abilities := said.among(ABILITIES)) == 1 and said.number is not None:
            return RequiredSave(abilities[0], said.number, _HALF in said.terms)
        return None

    def write(self, value: RequiredSave) -> Value:
        words: list[Atom] = [Phrase(f"ability.{value.ability}"), value.dc]
        return _spaced([*words, _HALF.label] if value.half else words)

    def allows(self, value: RequiredSave) -> bool:
        return 1 <= value.dc <= MAX_DC

    def complaint(self, text: str, value: RequiredSave | None) -> Complaint:
        return Complaint("rounds_sheet.not_a_save", {"most": MAX_DC})


class ConditionNotation(Notation[TimedCondition]):
    """Describes a condition, perhaps with its duration and a repeated save: `poisoned 3 rounds save ends`."""

    def read(self, text: str) -> TimedCondition | None:
        said = read_remark(text, (*_CONDITIONS, *_UNITS, _SAVE_ENDS))
        if not said or len(names := said.among(_CONDITIONS)) != 1:
            return None
        units, save_ends = said.among(_UNITS), _SAVE_ENDS in said.terms
        if said.number is None:
            return None if units else TimedCondition(names[0], None, save_ends)
        return TimedCondition(names[0], (said.number, units[0]), save_ends) if len(units) == 1 else None

    def write(self, value: TimedCondition) -> Value:
        words: list[Atom] = [Phrase(f"condition.{value.name}")]
        if value.duration:
            words += [value.duration[0], Phrase(f"rounds_word.{value.duration[1]}")]
        if value.save_ends:
            words.append(_SAVE_ENDS.label)
        return _spaced(words)

    def allows(self, value: TimedCondition) -> bool:
        return not value.duration or 1 <= value.duration[0] <= MAX_FIGURE

    def complaint(self, text: str, value: TimedCondition | None) -> Complaint:
        return Complaint("rounds_sheet.not_a_condition", {"known": [word.label for word in _CONDITIONS]})


class UsesNotation(Notation[Uses]):
    """Describes `2/short`, `1日2回` or a number alone. `at will` is no limit."""

    def is_blank(self, text: str) -> bool:
        return means_nothing(text) or text == "∞" or spells(text, _AT_WILL)

    def read(self, text: str) -> Uses | None:
        said = read_remark(_ONE_DAY.sub("日", bare(text)), (*_RESTS, _PER))
        if not said or said.number is None or bare(text).startswith("-"):
            return None
        return Uses(said.number, next(iter(said.among(_RESTS)), None))

    def write(self, value: Uses) -> Value:
        if not value.back_on:
            return value.most
        return phrase("rounds_notation.uses", most=value.most, rest=Phrase(f"rounds_word.{value.back_on}"))

    def allows(self, value: Uses) -> bool:
        return 1 <= value.most <= MAX_COUNT

    def complaint(self, text: str, value: Uses | None) -> Complaint:
        return Complaint("rounds_sheet.not_uses", {"most": MAX_COUNT})
