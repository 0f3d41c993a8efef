"""`choice[a,b]`, `choice(a,b)` and `choice a b`, with a count and ranges: `choice2[A-F]`."""

import re

from msgspec import Struct

from tansaku._dice.errors import LineError
from tansaku._dice.layout import Layout, folded
from tansaku._dice.limits import MAX_CHOICES, MAX_DIGITS
from tansaku._dice.result import ARROW, Outcome
from tansaku._dice.sources import Source
from tansaku._wording import half_width, phrase

_HEAD = re.compile(r"CHOICE([0-9]*)")
_CLOSERS = {"[": "]", "(": ")"}
_COMMA = re.compile("[,，]")
_LETTER_RANGE = re.compile(r"[A-Z]-[A-Z]|[a-z]-[a-z]")
_NUMBER_RANGE = re.compile(rf"([0-9]{{1,{MAX_DIGITS}}})-([0-9]{{1,{MAX_DIGITS}}})")


class ChoiceCommand(Struct, frozen=True):
    items: tuple[str, ...]
    takes: int
    opener: str  # a bracket, or a space

    def roll(self, source: Source) -> Outcome:
        left = list(self.items)
        chosen = [left.pop(source.draw(1, len(left))[0] - 1) for _ in range(self.takes)]
        return Outcome(f"({self}){ARROW}{(', ' if self.opener in _CLOSERS else ' ').join(chosen)}")

    def __str__(self) -> str:
        items = ("," if self.opener in _CLOSERS else " ").join(self.items)
        return (
            f"choice{self.takes if self.takes > 1 else ''}{self.opener}{items}{_CLOSERS.get(self.opener, '')}"
        )


def parse_choice(text: str, layout: Layout) -> tuple[ChoiceCommand, int]:
    """Return the choice, and the index at which its comment begins."""
    head = _HEAD.match(layout.folded, layout.start)
    assert head
    start = head.end()
    opener = layout.folded[start : start + 1]
    if opener in _CLOSERS:
        end = _closer_of(layout.folded, start) + 1
        items = _split(text[start + 1 : end - 1])
    elif opener.isspace():
        opener, end, items = " ", len(text), text[start:].split()
    else:
        raise LineError(start, phrase("dice.choice_form"))
    if len(items) == 1:
        items = _range(items[0], start + 1)
    if not items:
        raise LineError(start + 1, phrase("dice.too_few_choices"))
    if len(items) > MAX_CHOICES:
        raise LineError(start + 1, phrase("dice.too_many_choices", most=MAX_CHOICES))
    takes = int(head[1] or 1)
    if not 1 <= takes <= len(items):
        raise LineError(head.start(1), phrase("dice.choice_count", most=len(items)))
    return ChoiceCommand(tuple(items), takes, opener), end


def _closer_of(line: str, start: int) -> int:
    opener, closer = line[start], _CLOSERS[line[start]]
    depth = 0
    for index in range(start, len(line)):
        depth += (line[index] == opener) - (line[index] == closer)
        if not depth:
            return index
    # An item such as ":-(" leaves the brackets unbalanced.
    if (last := line.rfind(closer)) > start:
        return last
    raise LineError(start, phrase("dice.unclosed"))


def _split(body: str) -> list[str]:
    # An IME's comma key gives 、 but so does prose, so it divides only a list that has no other comma.
    pieces = _COMMA.split(body) if _COMMA.search(body) else body.split("、")
    return [piece.strip() for piece in pieces if piece.strip()]


def _range(item: str, index: int) -> list[str]:
    """Return the items that `A-F` or `3-10` stands for; none if it is no range, or runs backwards."""
    if _LETTER_RANGE.fullmatch(letters := half_width(item)):
        return [chr(code) for code in range(ord(letters[0]), ord(letters[2]) + 1)]
    if not (numbers := _NUMBER_RANGE.fullmatch(folded(item))):
        return []
    first, last = int(numbers[1]), int(numbers[2])
    if last - first >= MAX_CHOICES:
        raise LineError(index, phrase("dice.too_many_choices", most=MAX_CHOICES))
    return [str(number) for number in range(first, last + 1)]
