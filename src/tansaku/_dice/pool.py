"""A handful of like dice and a bonus: the form in which sheets and content give their rolls."""

import re
from functools import lru_cache

from tansaku._wording import Refusal, fold

MAX_DICE = 200
MAX_SIDES = 10_000
MAX_BONUS = 999_999

_POOL = re.compile(r"(?:\+?(\d{0,6})d(\d{0,6}))?((?:(?:^|[+-])[+-]?\d{1,18}){0,20})", re.ASCII)
_TERM = re.compile(r"([+-]*)(\d+)")


class Dice:
    """Describes `count`D`sides`+`bonus`, never changed once made. Saves and packs hold it as text."""

    __slots__ = ("bonus", "count", "mean", "sides")

    def __init__(self, count: int = 0, sides: int = 6, bonus: int = 0) -> None:
        self.count, self.sides, self.bonus = count, sides, bonus
        self.mean = count * (sides + 1) / 2 + bonus

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str, *, saved: bool = False) -> "Dice":
        """Read `2D+6`, `1d8-1`, `d10` or a plain number. A `saved` bonus may have grown past the limit."""
        found = _POOL.fullmatch(fold(text))
        if not found or not found[0]:
            raise Refusal("pool.unreadable", text=text)
        count = 0 if found[1] is None else int(found[1] or 1)
        sides = int(found[2] or 6)
        if count > MAX_DICE or not 1 <= sides <= MAX_SIDES:
            raise Refusal("pool.too_large", text=text, dice=MAX_DICE, sides=MAX_SIDES)
        bonus = sum(int(digits) * (-1) ** signs.count("-") for signs, digits in _TERM.findall(found[3]))
        if abs(bonus) > MAX_BONUS and not saved:
            raise Refusal("pool.bonus_too_large", text=text, most=MAX_BONUS)
        return Dice(count, sides, bonus)

    def plus(self, count: int = 0, bonus: int = 0) -> "Dice":
        count += self.count
        if not 0 <= count <= MAX_DICE:
            count = min(max(count, 0), MAX_DICE)
        return self if count == self.count and not bonus else Dice(count, self.sides, self.bonus + bonus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}D{self.sides}{self.bonus:+}" if self.bonus else f"{self.count}D{self.sides}"

    def __repr__(self) -> str:
        return f"Dice({self.count}, {self.sides}, {self.bonus})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dice) or self.count != other.count or self.bonus != other.bonus:
            return False
        return self.sides == other.sides or not self.count

    def __hash__(self) -> int:
        return hash((self.count, self.bonus))
