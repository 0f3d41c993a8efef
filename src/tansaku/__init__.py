"""Tansaku (探索): a game master's engine for two Japanese TRPG house-rule sets.

The names in `__all__`, and those of `tansaku.sdk`, are the whole public Python surface. Modules whose
names begin with an underscore are private, and may change in any release.
"""

from typing import TYPE_CHECKING

from tansaku._dice import DiceError, RollResult, roll
from tansaku._wording import Refusal

if TYPE_CHECKING:
    from tansaku._api import new_table, open_table
else:

    def __getattr__(name: str) -> object:
        """Import the tables only for a program that uses one, so that `roll` starts quickly."""
        if name not in ("new_table", "open_table"):
            raise AttributeError(f"module 'tansaku' has no attribute {name!r}")
        from tansaku import _api

        return getattr(_api, name)


__all__ = ["DiceError", "Refusal", "RollResult", "new_table", "open_table", "roll"]
