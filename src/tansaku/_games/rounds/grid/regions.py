"""A set of a map's squares as one integer, so that a field of view is cheap to join, keep and save."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tansaku._games.rounds.content.terms import Square


class Region(Struct, frozen=True):
    """Holds a set of squares. Bit y * width + x is set for each square in it."""

    width: int
    bits: int = 0

    @classmethod
    def of(cls, width: int, squares: Iterable[Square]) -> Region:
        return cls(width, sum(1 << (y * width + x) for x, y in set(squares)))

    @classmethod
    def parse(cls, width: int, text: str) -> Region:
        """Read what `str` wrote. An empty text is no square."""
        return cls(width, int(text or "0", 16))

    def union(self, others: Iterable[Region]) -> Region:
        bits = self.bits
        for other in others:
            bits |= other.bits
        return Region(self.width, bits)

    def __or__(self, other: Region) -> Region:
        return Region(self.width, self.bits | other.bits)

    def __and__(self, other: Region) -> Region:
        return Region(self.width, self.bits & other.bits)

    def __sub__(self, other: Region) -> Region:
        return Region(self.width, self.bits & ~other.bits)

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __str__(self) -> str:
        return f"{self.bits:x}"

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < self.width and y >= 0 and bool(self.bits >> (y * self.width + x) & 1)

    def __iter__(self) -> Iterator[Square]:
        digits = reversed(f"{self.bits:b}")
        return ((n % self.width, n // self.width) for n, digit in enumerate(digits) if digit == "1")

    def rows(self, height: int) -> list[str]:
        """Return its rows from the top, with `1` for a square in it and `0` for any other."""
        digits = f"{self.bits:0{self.width * height}b}"[::-1]
        return [digits[y * self.width : (y + 1) * self.width] for y in range(height)]
