"""Evaluates Foundry's formulas, such as `1d8 + @mod` or `max(1, floor(@prof / 2))`, as dice and a number."""

import ast
import math
import operator
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from tansaku._dice import Dice

_LONGEST = 200
_LARGEST = 10**6
_REFERENCE = re.compile(r"@([a-z0-9_.]+(?:-[a-z][a-z0-9_.]*)*)", re.IGNORECASE)
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_DIE = re.compile(r"(?<![a-z])(\)|\d)?d(\d+)")
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "max": max,
    "min": min,
}
_DIVISIONS: dict[type, Callable[[float, float], float]] = {ast.Div: operator.truediv, ast.Mod: operator.mod}


class UnreadFormula(ValueError):
    """Raised for a formula that uses something that only Foundry knows, or for what is no formula."""


@dataclass(frozen=True)
class Amount:
    """Holds a number and any dice."""

    number: float = 0
    dice: Counter[int] = field(default_factory=Counter)  # how many of each number of sides

    def __add__(self, other: "Amount") -> "Amount":
        dice = self.dice.copy()
        dice.update(other.dice)
        return Amount(self.number + other.number, dice)

    def times(self, factor: float) -> "Amount":
        if not abs(factor) < _LARGEST or (self.dice and factor % 1):
            raise UnreadFormula
        return Amount(self.number * factor, Counter({s: n * int(factor) for s, n in self.dice.items()}))

    @property
    def fixed(self) -> float:
        if self.dice:
            raise UnreadFormula
        return self.number

    def pools(self) -> list[Dice]:
        """Return a pool for each kind of die.

        The first holds the number, and there is one even without dice.
        """
        pools = [Dice(count, sides) for sides, count in self.dice.items() if count] or [Dice()]
        return [Dice(pools[0].count, pools[0].sides, math.floor(self.number)), *pools[1:]]


def evaluate(formula: str, look_up: Callable[[str], str]) -> Amount:
    """Work out a formula. `look_up` gives a reference's value as a formula with no references."""
    if not formula:
        return Amount()
    if len(formula) > _LONGEST:
        raise UnreadFormula
    text = _REFERENCE.sub(lambda found: f"({look_up(found[1])})", _FLAVOUR.sub("", formula)).lower()
    # Python's parser then does the work: `2d6` is written `2*d(6)`. Nothing is ever executed.
    text = _DIE.sub(lambda found: f"{found[1]}*d({found[2]})" if found[1] else f"d({found[2]})", text)
    if not re.fullmatch(r"[a-z0-9+\-*/%(),. ]*", text) or re.search(r"[\d.] *[a-z]", text):
        raise UnreadFormula
    try:
        amount = _value(ast.parse(text.strip() or "0", mode="eval").body)
    except (SyntaxError, TypeError, ValueError, ArithmeticError, RecursionError):
        raise UnreadFormula from None
    if not abs(amount.number) < _LARGEST:
        raise UnreadFormula
    return amount


def _value(node: ast.expr) -> Amount:
    match node:
        case ast.Constant(int(number) | float(number)):
            return Amount(number)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _value(operand)
        case ast.UnaryOp(ast.USub(), operand):
            return _value(operand).times(-1)
        case ast.BinOp(left, ast.Add(), right):
            return _value(left) + _value(right)
        case ast.BinOp(left, ast.Sub(), right):
            return _value(left) + _value(right).times(-1)
        case ast.BinOp(left, ast.Mult(), right):
            factor, other = sorted((_value(left), _value(right)), key=lambda amount: bool(amount.dice))
            return other.times(factor.fixed)
        case ast.BinOp(left, division, right) if type(division) in _DIVISIONS:
            return Amount(_DIVISIONS[type(division)](_value(left).fixed, _value(right).fixed))
        case ast.Call(ast.Name("d"), [ast.Constant(int(sides))]):
            return Amount(dice=Counter({sides: 1}))
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return Amount(_FUNCTIONS[name](*(_value(argument).fixed for argument in arguments)))
    raise UnreadFormula
