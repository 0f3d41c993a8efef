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
        places = [y * width + x for x, y in squares]
        if len(places) < 2:
            return cls(width, 1 << places[0] if places else 0)
        packed = bytearray(max(places) // 8 + 1)
        for place in places:
            packed[place >> 3] |= 1 << (place & 7)
        return cls(width, int.from_bytes(packed, "little"))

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
        return ((place % self.width, place // self.width) for place in set_bits(self.bits))

    def __len__(self) -> int:
        return self.bits.bit_count()


def set_bits(bits: int) -> Iterator[int]:
    """Yield the number of each bit that is set, from the lowest."""
    lowest = max((bits & -bits).bit_length() - 1, 0)
    digits = f"{bits >> lowest:b}"
    top, at = lowest + len(digits) - 1, len(digits)
    while (at := digits.rfind("1", 0, at)) >= 0:
        yield top - at
