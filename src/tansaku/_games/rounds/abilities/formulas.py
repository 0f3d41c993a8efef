"""Amounts that depend on their user, such as `(8+up)d6` or `1d10+level`."""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._dice.pool import MAX_BONUS, MAX_DICE, MAX_SIDES
from tansaku._games.rounds.content.terms import ABILITIES, CANTRIP_LEVELS
from tansaku._wording import Refusal, fold

LONGEST_FORMULA = 80


class Values(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Holds the numbers that are fixed when a power is used. What it leaves behind keeps them."""

    mod: int = 0  # of the ability that it is cast with
    prof: int = 0
    level: int = 0  # in the class that gives a feature; for a spell, the caster's
    slot: int = 0  # the level that it is cast at
    up: int = 0  # by how much that is above its own
    amount: int = 0  # that its user chose to spend
    count: int = 0  # these three are what a class's table gives a feature; or rounds that a spell has lasted
    sides: int = 0
    bonus: int = 0

    @property
    def tier(self) -> int:
        """Return how far a cantrip has grown, from 1 to 4 (R27)."""
        return 1 + sum(self.level >= step for step in CANTRIP_LEVELS)


FIXED_NAMES = (*Values.__struct_fields__, "tier")
# An ability's name is its modifier, but `other_int` is a score. A size is in squares.
OWNER_NAMES = (*ABILITIES, "hp", "max_hp", "size", "shield")
OTHER_NAMES = ("other_hp", "other_max_hp", "other_size", "other_cr", "other_int")
MOMENT_NAMES = ("stacks", "feet", "moved", "damage", "subject_hp", "dealt", "drained", "margin", "other_slot")
NAMES = frozenset((*FIXED_NAMES, *OWNER_NAMES, *OTHER_NAMES, *MOMENT_NAMES))

Lookup = Callable[[str], float]

_DIE = re.compile(r"(?<=[\d)])d(?=[\d(])")
_BARE_DIE = re.compile(r"(?<![\w)])d(?=\d)")
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda one, other: one // other if other else 0,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
_FUNCTIONS = {"min": min, "max": max}


class Formula:
    """Describes at most one handful of dice, first, plus arithmetic on numbers and `NAMES`.

    Division rounds down, and a comparison is 1 or 0. Saves and packs hold it as text.
    """

    __slots__ = ("_dice", "_rest", "names", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        tree = ast.parse(_DIE.sub("**", _BARE_DIE.sub("1d", text)), mode="eval").body
        self.names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name)) & NAMES
        self._dice, self._rest = _without_dice(tree)
        for part in (*(self._dice or ()), self._rest):
            _evaluate(part, lambda _: 1)

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str, *, saved: bool = False) -> "Formula":
        try:
            if "**" in text or len(text) > LONGEST_FORMULA:
                raise ValueError
            return Formula(fold(text))
        except (SyntaxError, ValueError, LookupError, TypeError):
            raise Refusal("formula.unreadable", text=text[:LONGEST_FORMULA]) from None

    @staticmethod
    def of(amount: Dice | int) -> "Formula":
        return Formula.parse(str(amount))

    @property
    def has_dice(self) -> bool:
        return self._dice is not None

    @property
    def fixed(self) -> Dice | None:
        """Return what it comes to, if that is the same for every user."""
        return None if self.names else self.dice(lambda _: 0)

    def dice(self, lookup: Lookup) -> Dice:
        bonus = int(_evaluate(self._rest, lookup))
        if not self._dice:
            return Dice(0, 6, bonus)
        count, sides = (int(_evaluate(part, lookup)) for part in self._dice)
        return Dice(min(max(count, 0), MAX_DICE), min(max(sides, 1), MAX_SIDES), bonus)

    def number(self, lookup: Lookup) -> int:
        """Return what it comes to where nothing is rolled. Dice count as their mean."""
        return int(self.dice(lookup).mean if self._dice else _evaluate(self._rest, lookup))

    def exact(self, lookup: Lookup) -> float:
        """Return what its arithmetic comes to, with any fraction that was written in it."""
        return float(_evaluate(self._rest, lookup))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


def _without_dice(node: ast.expr) -> tuple[tuple[ast.expr, ast.expr] | None, ast.expr]:
    """Return the count and sides of the dice that a sum begins with, and the sum with 0 in their place."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return (node.left, node.right), ast.Constant(0)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        dice, left = _without_dice(node.left)
        return dice, ast.BinOp(left, node.op, node.right)
    return None, node


def _evaluate(node: ast.expr, lookup: Lookup) -> Any:
    match node:
        case ast.Constant(value=int() | float() as value) if value <= MAX_BONUS:
            return value
        case ast.Name(id=name) if name in NAMES:
            return lookup(name)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
            return _evaluate(node.operand, lookup) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=op, right=right) | ast.Compare(left=left, ops=[op], comparators=[right]):
            return _OPERATORS[type(op)](_evaluate(left, lookup), _evaluate(right, lookup))
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            return _FUNCTIONS[name](*(_evaluate(argument, lookup) for argument in node.args))
    raise ValueError
