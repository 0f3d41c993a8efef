"""Formulas of numbers, dice, SL, CL and 【figures】, such as `(SL)D+CL×3` (T33)."""

import re
from collections.abc import Callable
from functools import lru_cache

from tansaku._dice import Dice
from tansaku._dice.pool import MAX_BONUS, MAX_DICE, MAX_SIDES
from tansaku._wording import Refusal, fold

LONGEST_FORMULA = 80

# The sheet's word for each figure that a formula may name. `sl` and `cl` stand for themselves.
FIGURES = {
    "str": "筋力",
    "dex": "器用",
    "agi": "敏捷",
    "int": "知力",
    "sen": "感知",
    "mnd": "精神",
    "luk": "幸運",
    "pdef": "物理防御力",
    "mdef": "魔法防御力",
    "initiative": "行動値",
    "move": "移動力",
    "attack": "攻撃力",
    "max_hp": "最大HP",
    "max_mp": "最大MP",
}
_NAMES = {"sl": "sl", "cl": "cl", **{key: key for key in FIGURES}, **{fold(v): k for k, v in FIGURES.items()}}
_TOKEN = re.compile("|".join([*sorted(_NAMES, key=len, reverse=True), r"\d+(?:\.\d+)?", "."]), re.ASCII)
_BRACKETS = str.maketrans("[]{}x", "()()*", "【】")

Values = Callable[[str], int]  # gives `sl`, `cl` or one of FIGURES
_Term = Callable[[Values], tuple[float, float]]  # gives a number of dice, and a number


class Formula:
    """Holds a formula as its text, which is how saves and packs hold it. Each term is rounded towards 0."""

    __slots__ = ("_known", "_named", "_term", "fixed", "names", "rolls", "sides", "text")

    def __init__(self, text: str) -> None:
        reader = _Reader(text)
        self._term, self.rolls = reader.whole()
        self.text, self.sides, self.names = reader.tidy(), reader.sides or 6, frozenset(reader.names)
        self._named = tuple(self.names)
        self._known: dict[tuple[int, ...], Dice] = {}  # by what the names stood for
        self.fixed = None if self.names else self.sample  # what it comes to for anyone

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str, *, saved: bool = False) -> "Formula":
        """Read a formula in either width, with or without brackets. A saved one is read as any other."""
        return Formula(text)

    def dice(self, values: Values) -> Dice:
        """Return what it comes to. The count is below 0 where dice are taken away."""
        key = tuple(map(values, self._named))
        if key not in self._known:
            count, bonus = self._term(values)
            self._known[key] = Dice(_within(count, MAX_DICE), self.sides, _within(bonus, MAX_BONUS))
        return self._known[key]

    def number(self, values: Values) -> int:
        return self.dice(values).bonus

    @property
    def sample(self) -> Dice:
        """Return what it comes to for a modest character, by which its sign and size can be judged."""
        return self.dice(lambda name: 1 if name == "sl" else 5)

    def negated(self) -> "Formula":
        return Formula.parse(f"-({self.text})" if re.search(r"[+-]", self.text) else f"-{self.text}")

    def __reduce__(self) -> tuple[Callable[[str], "Formula"], tuple[str]]:
        """Pickle it as its text, since its terms are closures."""
        return Formula.parse, (self.text,)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


def signed(dice: Dice) -> str:
    """Write what is added to a roll: +2D6+3, or -1D6."""
    rolled = f"{dice.count:+}D{dice.sides}" if dice.count else ""
    return rolled + (f"{dice.bonus:+}" if dice.bonus or not rolled else "")


def unsigned(dice: Dice) -> str:
    """Write an amount with no plus before it: 2D6+3, or -1D6."""
    return signed(dice).removeprefix("+")


def _within(number: float, most: int) -> int:
    return int(max(min(number, most), -most))


class _Reader:
    """Reads a formula from the left. Each step returns a term, and whether that has dice in it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.sides = 0
        self.names: set[str] = set()
        if len(text) > LONGEST_FORMULA:
            raise Refusal("formula.too_long", most=LONGEST_FORMULA)
        self._tokens = [
            token.translate(_BRACKETS) if len(token) == 1 else token for token in _TOKEN.findall(fold(text))
        ]
        self._tokens = [token for token in self._tokens if token]
        self._left = self._tokens[::-1]

    def whole(self) -> tuple[_Term, bool]:
        read = self._sum()
        self._require(not self._left)
        return read

    def tidy(self) -> str:
        """Return the formula as a sheet would print it."""
        words = (_NAMES.get(token, token) for token in self._tokens)
        text = "".join(f"【{FIGURES[word]}】" if word in FIGURES else word.upper() for word in words)
        return text.replace("*", "×").replace("/", "÷").removeprefix("+")

    def _sum(self) -> tuple[_Term, bool]:
        parts: list[tuple[int, _Term]] = []
        rolls = False
        while (sign := self._take("+", "-")) or not parts:
            term, has_dice = self._product()
            parts.append((-1 if sign == "-" else 1, term))
            rolls |= has_dice

        def total(values: Values) -> tuple[float, float]:
            each = [(sign, *term(values)) for sign, term in parts]
            return sum(s * int(count) for s, count, _ in each), sum(s * int(bonus) for s, _, bonus in each)

        return total, rolls

    def _product(self) -> tuple[_Term, bool]:
        term, rolls = ((lambda _: (0, 1)), False) if self._left[-1:] == ["d"] else self._atom()
        while sign := self._take("*", "/", "d"):
            # What dice come to cannot be multiplied before they are rolled.
            self._require(not rolls)
            if sign == "d":
                term, rolls = _as_dice(term), True
                self._read_sides()
            else:
                other, has_dice = self._atom()
                self._require(not has_dice)
                term = _times(term, other, divides=sign == "/")
        return term, rolls

    def _atom(self) -> tuple[_Term, bool]:
        self._require(bool(self._left))
        token = self._left.pop()
        if token == "(":
            inner = self._sum()
            self._require(bool(self._take(")")))
            return inner
        if name := _NAMES.get(token):
            self.names.add(name)
            return (lambda values: (0, values(name))), False
        self._require(token[0] in "0123456789" and float(token) <= MAX_BONUS)
        number = float(token)
        return (lambda _: (0, number)), False

    def _read_sides(self) -> None:
        written = self._left and self._left[-1].isascii() and self._left[-1].isdigit()
        sides = int(self._left.pop()) if written else 6
        self._require(1 <= sides <= MAX_SIDES and self.sides in (0, sides))
        self.sides = sides

    def _take(self, *among: str) -> str | None:
        return self._left.pop() if self._left and self._left[-1] in among else None

    def _require(self, holds: bool) -> None:
        if not holds:
            raise Refusal("formula.unreadable", text=self._text)


def _as_dice(term: _Term) -> _Term:
    return lambda values: (term(values)[1], 0)


def _times(left: _Term, right: _Term, *, divides: bool) -> _Term:
    def product(values: Values) -> tuple[float, float]:
        one, other = left(values)[1], right(values)[1]
        return 0, _bounded(one * other if not divides else one / other if other else 0)

    return product


def _bounded(number: float) -> float:
    return max(min(number, MAX_BONUS), -MAX_BONUS)


ONE = Formula.parse("1")
