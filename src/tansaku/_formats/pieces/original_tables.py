"""Writes BCDice's オリジナル表: a title, plain dice, and a line for every total."""

from collections.abc import Callable
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._formats.text import one_line
from tansaku._wording import Atom, Refusal, Value, Voice

MAX_LINES = 10_000


class OriginalTable(NamedTuple):
    """Describes a chart to be written for BCDice."""

    subject: str  # as a user would type it
    title: Atom
    dice: Dice
    result: Callable[[int], list[Value]]  # the lines to show for a total


def write_table(table: OriginalTable, voice: Voice) -> str:
    """Write a chart as BCDice takes it.

    The format has no modifier, so the rows move instead. A fixed result is a one-sided die.
    """
    dice = table.dice if table.dice.count else Dice(1, 1, table.dice.bonus - 1)
    totals = range(dice.count, dice.count * dice.sides + 1)
    if len(totals) > MAX_LINES:
        raise Refusal("original_table.too_long", chart=table.title, most=MAX_LINES)

    def text(value: Value) -> str:
        return one_line(voice(value)).replace("\\n", "＼n")  # which BCDice would take for a line break

    lines = [text(table.title) or table.subject, f"{dice.count}D{dice.sides}"]
    for total in totals:
        result = filter(None, map(text, table.result(total + dice.bonus)))
        lines.append(f"{total}:" + ("\\n".join(result) or "-"))
    return "\n".join(lines) + "\n"
