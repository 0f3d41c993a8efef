"""Defines the notations of what a character is built from and carries: classes, spells, slots and items."""

import re
from collections.abc import Iterator
from typing import get_args

from tansaku._formats.characters.lists import ListNotation, NameList, split_list
from tansaku._formats.characters.notations import MAX_FIGURE, Complaint, NameNotation, Notation, WholeNumber
from tansaku._formats.text import bare, means_nothing, one_line
from tansaku._games.rounds.characters.naming import class_label
from tansaku._games.rounds.content.srd.classes import HIGHEST_LEVEL
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import HIGHEST_SLOT
from tansaku._games.rounds.formats.characters.character_sheet import WrittenClass
from tansaku._games.rounds.formats.characters.notations import FEET, FlagNotation
from tansaku._games.rounds.formats.terms import term, terms_of
from tansaku._games.rounds.rules.creatures import ArmourKind
from tansaku._games.rounds.rules.possessions import Item, Slots
from tansaku._wording import Atom, Name, Value, half_width, phrase, spellings

MAX_LEVEL = HIGHEST_LEVEL
MAX_SLOTS = 20  # of one level
USUAL_DARKVISION = 60

FLAG = FlagNotation({term("rounds_word.yes"): True, term("rounds_word.no"): False})
ARMOUR_KINDS = terms_of("rounds_armour", get_args(ArmourKind))

_LEVEL_WORD = r"(?:レベル|levels?|lvl?\.?)"
_ORDINAL = r"(?:st|nd|rd|th)"
_CLASS_SEPARATOR = re.compile(r"[/,、;+&\n](?![^(]*\))")
_CLASS_LEVEL = re.compile(rf"(?:{_LEVEL_WORD} ?)?(\d{{1,3}}){_ORDINAL}?(?:[ -]?{_LEVEL_WORD})?", re.I)
_NEXT_CLASS = re.compile(r"(\D+\d+(?:レベル)?(?: ?\([^)]*\))?)[ ・]?(?=[^\d()]{2,}\d)")
_BRACKETED = re.compile(r"\(([^)]*)\)?")
_BRACKETS = str.maketrans("[]【】〈〉<>", "()()()()")

_CANTRIP = r"初級(?:呪文)?|cantrips?"
_SPELL_LEVEL = (
    rf"(?:({_CANTRIP})|(?:{_LEVEL_WORD} ?)?(\d){_ORDINAL}?(?:[ -]?{_LEVEL_WORD})?(?:呪文| spells)?)"
)
_SPELL_HEADING = re.compile(rf"{_SPELL_LEVEL} ?(?:\([^)]*\))? ?: ?|\({_SPELL_LEVEL}\) ?", re.I)
_SPELL_REMARK = re.compile(r"(.+?) ?\(([^()]*)\)")
_WORD_BREAK = re.compile(r"[ ・·]+")
_MOST_WORDS_A_SPELL = 6

_PACT = r"契約(?:魔法)?|pact"
_SLOT_LEVEL = (
    rf"(?:{_LEVEL_WORD} ?(\d)|(\d) ?(?:{_ORDINAL}(?:[ -]?{_LEVEL_WORD})?|{_LEVEL_WORD}|(?=[:=x×*])))"
)
_SLOT_ENTRY = re.compile(rf"({_PACT})? ?{_SLOT_LEVEL} ?[:=x×*(]? ?(\d{{1,2}})[)個回つ枠]?[ /,、;]*")
_SLOT_COUNTS = re.compile(r"\d{1,2}(?:[ /,、;・-]+\d{1,2}){0,8}")
_SLOT_WORD = r"(?:呪文|spell)?[ _]?(?:スロット|slots?)"
_SLOT_NAME = re.compile(
    rf"({_PACT})?[ _]?({_SLOT_WORD})?[ _(]?({_LEVEL_WORD})?[ _]?([1-9])({_ORDINAL})?[ _-]?({_LEVEL_WORD})?\)?"
    rf"[ _の]?({_SLOT_WORD})?(?:の残り|_left)?"
)
_COUNTED = re.compile(
    r"(.+?)(?:(?: ?[×*＊]| x|(?<![a-z])[xｘ]) ?(\d{1,9})"
    r"| ?[(（](\d{1,9})[)）]| ?(\d{1,9})[個本枚つ])",
    re.I,
)
_QUOTED = re.compile(r"「([^「」\n]+)」")
_STAND_IN = "\ufffc"  # for a quoted name, while its list is split


class ClassesNotation(Notation[list[WrittenClass]]):
    """Describes `Wizard`, `Wizard 5`, `クレリック（生命）` or `ファイター3/ウィザード2`."""

    longest = 500

    def read(self, text: str) -> list[WrittenClass] | None:
        parts = _CLASS_SEPARATOR.split(half_width(text).translate(_BRACKETS))
        pieces = [piece for part in parts for piece in _NEXT_CLASS.sub("\\1\n", one_line(part)).split("\n")]
        written = [_written_class(piece) for piece in pieces if not means_nothing(piece)]
        return written if written and all(one.name for one in written) else None

    def write(self, value: list[WrittenClass]) -> Value:
        return [class_label(*one) for one in value]

    def allows(self, value: list[WrittenClass]) -> bool:
        levels = [1 if one.level is None else one.level for one in value]
        return all(levels) and sum(levels) <= MAX_LEVEL

    def complaint(self, text: str, value: list[WrittenClass] | None) -> Complaint:
        return Complaint("rounds_sheet.not_classes", {"most": MAX_LEVEL})


def _written_class(text: str) -> WrittenClass:
    level = _CLASS_LEVEL.search(text)
    rest = _CLASS_LEVEL.sub(" ", text, count=1)
    remarks = [remark.strip() for remark in _BRACKETED.findall(rest) if remark.strip()]
    name = one_line(_BRACKETED.sub(" ", rest)).strip(" :・の")
    return WrittenClass(name, int(level[1]) if level else None, "、".join(remarks) or None)


class SpellList(NameList):
    """Describes spells by name. A heading such as `1レベル:` gives a level to those that the SRD lacks."""

    def read(self, text: str) -> list[str]:
        names: list[str] = []
        level = None
        for entry in _rejoined(split_list(half_width(text).translate(_BRACKETS))):
            if heading := _SPELL_HEADING.match(entry):
                level, entry = int(heading[2] or heading[4] or 0), entry[heading.end() :]
            name, own_level = spell_and_level(entry)
            if known := _run_together(name):
                names += known
            elif not means_nothing(entry):
                names.append(entry if level is None or own_level is not None else f"{entry}({level})")
        return names


def _rejoined(entries: list[str]) -> Iterator[str]:
    """Yield the entries, with a name such as Blindness/Deafness in one piece again."""
    while entries:
        whole = "/".join(entries[:2])
        heading = _SPELL_HEADING.match(whole)
        size = 2 if spell_named(spell_and_level(whole[heading.end() if heading else 0 :])[0]) else 1
        yield "/".join(entries[:size])
        entries = entries[size:]


def _run_together(text: str) -> list[str] | None:
    """Return the SRD's spells that make up a text, in which only spaces or dots may part them."""
    if spell_named(text):
        return [text]
    words = _WORD_BREAK.split(text)
    parted: dict[int, list[str]] = {0: []}
    for start in (place for place in range(len(words)) if place in parted):
        for end in range(start + 1, min(start + _MOST_WORDS_A_SPELL, len(words)) + 1):
            if spell_named(name := " ".join(words[start:end])):
                parted.setdefault(end, [*parted[start], name])
    return parted.get(len(words))


def spell_and_level(entry: str) -> tuple[str, int | None]:
    """Return an entry's name without its remark, and the level if that is the remark: `Hex (1)`."""
    if not (found := _SPELL_REMARK.fullmatch(half_width(entry))):
        return entry, None
    level = re.fullmatch(_SPELL_LEVEL, found[2], re.I)
    return found[1], int(level[2] or 0) if level else None


class SlotsNotation(Notation[list[Slots]]):
    """Describes `4/3/2`, from level 1 up, or `1レベル×4、契約3レベル×2`. `0` is none at all."""

    def read(self, text: str) -> list[Slots] | None:
        text = bare(text.replace("\n", ";"))
        if _SLOT_COUNTS.fullmatch(text):
            found = [(False, level, int(most)) for level, most in enumerate(re.findall(r"\d+", text), 1)]
        elif not _SLOT_ENTRY.sub("", text):
            found = [(bool(pact), int(a or b), int(most)) for pact, a, b, most in _SLOT_ENTRY.findall(text)]
        else:
            return None
        return [Slots(level=level, left=most, most=most, pact=pact) for pact, level, most in found if most]

    def write(self, value: list[Slots]) -> Value:
        if not value:
            return 0
        return [phrase("rounds_notation.counted", name=slots_label(one), count=one.most) for one in value]

    def allows(self, value: list[Slots]) -> bool:
        is_each_once = len({(one.level, one.pact) for one in value}) == len(value)
        return is_each_once and all(1 <= one.level <= HIGHEST_SLOT and one.most <= MAX_SLOTS for one in value)

    def complaint(self, text: str, value: list[Slots] | None) -> Complaint:
        return Complaint("rounds_sheet.not_slots")


def slots_label(slots: Slots) -> Atom:
    return phrase("rounds_notation.pact_level" if slots.pact else "rounds_notation.level", level=slots.level)


def slots_named(name: str, *, plainly: bool = False) -> tuple[int, bool] | None:
    """Return the level of the slots that a name stands for, and whether they are a pact's.

    With `plainly`, the name must say that it is of slots, as `1st-level slots` does and `1st` does not.
    """
    found = _SLOT_NAME.fullmatch(bare(name))
    if not found or (plainly and not (found[2] or found[7])):
        return None
    return int(found[4]), bool(found[1])


class ArmourNotation(NameNotation):
    """Describes armour by its name or only its kind. `none` is no armour, where a blank is the class's."""

    def is_blank(self, text: str) -> bool:
        return not text.strip()

    def read(self, text: str) -> str:
        return "none" if means_nothing(text) else one_line(text)

    def write(self, value: str) -> Value:
        return next((word.label for word, kind in ARMOUR_KINDS.items() if kind == value), value)


class DarkvisionNotation(WholeNumber):
    """Describes a distance, or a plain yes for the usual one."""

    def __init__(self) -> None:
        super().__init__(0, 999, FEET)

    def read(self, text: str) -> int | None:
        if (feet := super().read(text)) is not None:
            return feet
        return None if (has := FLAG.read(text)) is None else USUAL_DARKVISION * has

    def is_blank(self, text: str) -> bool:
        return means_nothing(text) and FLAG.read(text) is None


class ItemList(ListNotation[list[Item]]):
    """Describes items, each perhaps with a count: `松明×5`, `Torch x5`. 「」 protect commas in a name."""

    def read(self, text: str) -> list[Item]:
        quoted = iter(_QUOTED.findall(text))
        counts: dict[str, int] = {}
        for entry in split_list(_QUOTED.sub(_STAND_IN, text.replace(_STAND_IN, ""))):
            found = _COUNTED.fullmatch(entry)
            name, count = (found[1], int(found[found.lastindex or 0])) if found else (entry, 1)
            marks = "{}" if name == _STAND_IN else "「{}」"  # those inside a name are part of it
            for _ in range(name.count(_STAND_IN)):
                name = name.replace(_STAND_IN, marks.format(one_line(next(quoted))), 1)
            counts[name] = counts.get(name, 0) + count
        return [
            Item(name=name, count=min(count, MAX_FIGURE)) for name, count in counts.items() if count and name
        ]

    def names(self, value: list[Item]) -> list[str]:
        return [spellings(item.name)[0] for item in value]

    def write(self, value: list[Item]) -> Value:
        def whole(name: Name) -> Name:
            is_plain = not isinstance(name, str) or self.read(name) == [Item(name=name)]
            return name if is_plain else f"「{name}」"

        return [
            phrase("rounds_notation.counted", name=whole(item.name), count=item.count)
            if item.count > 1
            else whole(item.name)
            for item in value
        ]
