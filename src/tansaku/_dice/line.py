"""Parsing a whole typed line."""

import re
from functools import lru_cache

from msgspec import Struct

from tansaku._dice.choice import parse_choice
from tansaku._dice.commands import D66, Repeat
from tansaku._dice.errors import LineError
from tansaku._dice.layout import REPEAT, VARIABLE, Layout, lay_out
from tansaku._dice.limits import MAX_LENGTH, MAX_REPEATS
from tansaku._dice.result import Command
from tansaku._dice.systems import System
from tansaku._wording import phrase

OTHER_DICE = re.compile(r"(?:[0-9]+|\([^A-Z]*\))([BRU])[0-9(]")
_D66 = re.compile(r"D66([ASDN]?)")


class RollLine(Struct, frozen=True):
    command: Command
    secret: bool
    comment: str


def require_short(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise LineError(MAX_LENGTH, phrase("dice.too_long", most=MAX_LENGTH))


@lru_cache(maxsize=1024)
def parse_line(text: str, system: System) -> RollLine:
    require_short(text)
    layout = lay_out(text)
    if REPEAT.match(layout.folded, layout.start):
        raise LineError(layout.start, phrase("dice.nested_repeat"))
    command: Command
    if layout.is_choice:
        command, end = parse_choice(text, layout)
    else:
        command, end = _parse_command(layout, system), layout.end
    if layout.repeat:
        times = int(layout.repeat["times"])
        if not 1 <= times <= MAX_REPEATS:
            raise LineError(layout.repeat.start("times"), phrase("dice.repeat_count", most=MAX_REPEATS))
        command = Repeat(command, times)
    return RollLine(command, layout.secret, text[end:].strip())


def _parse_command(layout: Layout, system: System) -> Command:
    formula = layout.formula
    if not formula:
        raise LineError(layout.start, phrase("dice.empty"))
    if d66 := _D66.fullmatch(formula):
        return D66(d66[1])
    if other := OTHER_DICE.match(formula):
        raise LineError(layout.start + other.start(1), phrase("dice.other_dice", letter=other[1]))
    if variable := VARIABLE.search(formula):
        raise LineError(layout.start + variable.start(), phrase("dice.no_sheet"))

    from tansaku._dice.grammar import parse_formula  # lark is slow to import

    return parse_formula(formula, layout.start, system)
