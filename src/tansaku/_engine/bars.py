"""Changes to a creature's bars, such as HP, as a chat line like `:HP-5` asks for them."""

from typing import Literal

from msgspec import Struct


class BarChange(Struct, frozen=True, omit_defaults=True):
    """Describes one change, with its dice already rolled."""

    bar: str  # one of the game's `field` entries or, with `in_palette`, a variable's name
    amount: int
    how: Literal["by", "to"] = "by"
    in_palette: bool = False

    def applied_to(self, before: int) -> int:
        """Return the value that is asked for, which may be out of bounds."""
        return self.amount if self.how == "to" else before + self.amount
