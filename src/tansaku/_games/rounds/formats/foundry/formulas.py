"""Evaluates Foundry's formulas, such as `1d8 + @mod` or `max(1, floor(@prof / 2))`, as dice and a number."""

import ast
import math
import operator
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._dice.pool import MAX_SIDES
from tansaku._games.rounds.content.terms import DAMAGE_TYPES

_LONGEST = 400
_LARGEST = 10**6
_REFERENCE = re.compile(r"@([a-z0-9_.]+(?:-[a-z][a-z0-9_.]*)*)", re.IGNORECASE)
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")
_DIE_MODIFIER = re.compile(r"min(\d+)|(r)r?(<=|<|=|)(\d*)|(x)o?(?:\(-?\d+\)|\d+)?(?:[>=]+\d+)?")
_DIE = re.compile(rf"(?<![a-z])(\)|\d)?d(\d+|\(\d+\))((?:{_DIE_MODIFIER.pattern})*)")
_SIDE_BY_SIDE = re.compile(r"(?<=[\d)])\(")  # as in `2@scale.monk.die`
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "max": max,
    "min": min,
    "pow": math.pow,
    "trunc": math.trunc,
    "clamp": lambda number, least, most: min(max(number, least), most),
}
_DIVISIONS: dict[type, Callable[[float, float], float]] = {ast.Div: operator.truediv, ast.Mod: operator.mod}


class UnreadFormula(ValueError):
    """Raised for a formula that uses something that only Foundry knows, or for what is no formula."""


class Rolling(NamedTuple):
    """Holds what die modifiers such as `min3`, `r<=2` and `x` ask for."""

    least: int = 0
    reroll: int = 0
    explodes: bool = False

    def joined(self, other: "Rolling") -> "Rolling":
        return Rolling(
            max(self.least, other.least), max(self.reroll, other.reroll), self.explodes or other.explodes
        )


@dataclass(frozen=True)
class Amount:
    """Holds a number and any dice."""

    number: float = 0
    dice: Counter[int] = field(default_factory=Counter)  # how many of each number of sides
    rolling: Rolling = field(default_factory=Rolling)

    def __add__(self, other: "Amount") -> "Amount":
        dice = self.dice.copy()
        dice.update(other.dice)
        return Amount(self.number + other.number, dice, self.rolling.joined(other.rolling))

    def times(self, factor: float) -> "Amount":
        if not abs(factor) < _LARGEST or (self.dice and factor % 1):
            raise UnreadFormula
        dice = Counter({sides: count * int(factor) for sides, count in self.dice.items() if factor})
        return Amount(self.number * factor, dice, self.rolling)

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
    rolling = _rolling("".join(found[3] for found in _DIE.finditer(text)))
    text = _DIE.sub(lambda found: f"{found[1]}*d({found[2]})" if found[1] else f"d({found[2]})", text)
    text = _SIDE_BY_SIDE.sub("*(", text)
    if not re.fullmatch(r"[a-z0-9+\-*/%(),. ]*", text) or re.search(r"[\d.] *[a-z]", text):
        raise UnreadFormula
    try:
        amount = _value(ast.parse(text.strip() or "0", mode="eval").body)
    except (SyntaxError, TypeError, ValueError, ArithmeticError, RecursionError):
        raise UnreadFormula from None
    if not abs(amount.number) < _LARGEST:
        raise UnreadFormula
    return replace(amount, rolling=rolling)


def by_type(formula: str) -> dict[str, str]:
    """Part a formula such as `1d8 + 1d6[fire]` by damage type. What has none comes first, under ""."""
    kinds = [kind for flavour in _FLAVOUR.findall(formula) if (kind := flavour.lower()) in DAMAGE_TYPES]

    def keeping(kept: str) -> str:
        return _FLAVOUR.sub(lambda found: "*0" if kept != found[1].lower() in kinds else "", formula)

    return {"": keeping("")} | {kind: f"{keeping(kind)}-({keeping('')})" for kind in kinds}


def _rolling(modifiers: str) -> Rolling:
    rolling = Rolling()
    for least, rerolls, comparison, face, explodes in _DIE_MODIFIER.findall(modifiers):
        reroll = int(face or 1) - (comparison == "<") if rerolls else 0
        if reroll > 1 and not comparison.startswith("<"):  # one face alone, which no rule asks for
            raise UnreadFormula
        rolling = rolling.joined(Rolling(int(least or 0), reroll, bool(explodes)))
    return rolling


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
        case ast.Call(ast.Name("d"), [ast.Constant(int(sides))]) if 0 < sides <= MAX_SIDES:
            return Amount(dice=Counter({sides: 1}))
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return Amount(_FUNCTIONS[name](*(_value(argument).fixed for argument in arguments)))
    raise UnreadFormula
