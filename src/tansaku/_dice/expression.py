"""Arithmetic with dice in it: the tree, its value, and how BCDice writes it.

Runs of operators and of signs are flat, so only parentheses make a tree deeper.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator

from msgspec import Struct

from tansaku._dice.errors import LineError
from tansaku._dice.limits import MAX_DIGITS, MAX_NUMBER
from tansaku._dice.sources import Source
from tansaku._wording import phrase


def _divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def _divide_half_away_from_zero(dividend: int, divisor: int) -> int:
    size = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
    return size if (dividend < 0) == (divisor < 0) else -size


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/F": operator.floordiv,
    "/U": _divide_up,
    "/R": _divide_half_away_from_zero,
}


class Number(Struct, frozen=True):
    number: int

    def value(self, sums: Iterator[int]) -> int:
        return self.number


class Filter(Struct, frozen=True):
    kind: str  # KH, KL, DH or DL: keep or drop, the highest or the lowest
    count: int

    def kept(self, faces: list[int]) -> list[int]:
        ordered = sorted(faces, reverse=self.kind[1] == "H")
        return ordered[: self.count] if self.kind[0] == "K" else ordered[self.count :]


class Throw(Struct, frozen=True):
    """Describes dice thrown together, such as 4D6KH3."""

    count: int
    sides: int
    filter: Filter | None
    index: int

    def faces(self, source: Source) -> list[int]:
        if self.sides != 66:
            return source.draw(self.count, self.sides)
        digits = source.draw(2 * self.count, 6)
        return [10 * tens + ones for tens, ones in zip(digits[::2], digits[1::2], strict=True)]

    def sum(self, faces: list[int]) -> int:
        return sum(faces if self.filter is None else self.filter.kept(faces))

    def value(self, sums: Iterator[int]) -> int:
        """Return the expression's value.

        Throws are rolled beforehand, left to right, which is also the order of evaluation.
        """
        return next(sums)

    def __str__(self) -> str:
        return f"{self.count}D{self.sides}{f'{self.filter.kind}{self.filter.count}' if self.filter else ''}"


class Negated(Struct, frozen=True):
    inner: Expression
    times: int

    def value(self, sums: Iterator[int]) -> int:
        return -self.inner.value(sums) if self.times % 2 else self.inner.value(sums)


class Group(Struct, frozen=True):
    inner: Expression

    def value(self, sums: Iterator[int]) -> int:
        return self.inner.value(sums)


class Step(Struct, frozen=True):
    operation: str  # the operator, then a division's rounding letter
    operand: Expression
    index: int

    def apply(self, so_far: int, operand: int) -> int:
        try:
            total = _OPERATIONS[self.operation](so_far, operand)
        except ZeroDivisionError:
            raise LineError(self.index, phrase("dice.division_by_zero")) from None
        if abs(total) > MAX_NUMBER:
            raise LineError(self.index, phrase("dice.number_too_large", digits=MAX_DIGITS))
        return total


class Chain(Struct, frozen=True):
    """Describes operations of one precedence, applied left to right."""

    first: Expression
    steps: tuple[Step, ...]

    def value(self, sums: Iterator[int]) -> int:
        total = self.first.value(sums)
        for step in self.steps:
            total = step.apply(total, step.operand.value(sums))
        return total


Expression = Number | Throw | Negated | Group | Chain


def throws_in(expression: Expression) -> list[Throw]:
    match expression:
        case Number():
            return []
        case Throw():
            return [expression]
        case Negated(inner) | Group(inner):
            return throws_in(inner)
        case Chain(first, steps):
            return throws_in(first) + [throw for step in steps for throw in throws_in(step.operand)]


def constant(expression: Expression) -> int:
    """Return the value of an expression in a place where dice are not allowed."""
    if throws := throws_in(expression):
        raise LineError(throws[0].index, phrase("dice.dice_not_allowed"))
    return expression.value(iter(()))


def template(expression: Expression, *, calculator: bool = False) -> str:
    """Return the expression as BCDice writes it, with `{}` for each throw.

    Its calculator leaves signs as typed and calls rounding up C; its dice merge signs and call it U.
    """
    match expression:
        case Number(number):
            return str(number)
        case Throw():
            return "{}"
        case Negated(inner, times):
            return "-" * (times if calculator else times % 2) + template(inner, calculator=calculator)
        case Group(inner):
            return f"({template(inner, calculator=calculator)})"
        case Chain(first, steps):
            written = (_step_template(step, calculator=calculator) for step in steps)
            return template(first, calculator=calculator) + "".join(written)


def _step_template(step: Step, *, calculator: bool) -> str:
    sign, rounding = step.operation[0], step.operation[1:]
    operand = template(step.operand, calculator=calculator)
    if calculator:
        return sign + operand + rounding.replace("U", "C")
    if sign in "+-" and isinstance(step.operand, Negated) and operand.startswith("-"):
        return operand if sign == "+" else f"+{operand[1:]}"
    return sign + operand + rounding
