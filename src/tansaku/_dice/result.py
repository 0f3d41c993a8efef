"""What a roll comes to."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from tansaku._dice.sources import Source

ARROW = " ＞ "


class RollResult(Struct, frozen=True):
    """Holds one line's result.

    `text` is what BCDice prints. `total` is None for a choice or a repeat. `faces` holds every die
    in the order rolled, so passing it back to `roll` gives the same result.
    """

    text: str
    total: int | None = None
    faces: tuple[int, ...] = ()
    comment: str = ""
    secret: bool = False
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False


class Verdict(NamedTuple):
    """Says how a check came out. The words are part of BCDice's format, so they are never translated."""

    words: str = ""
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False

    @property
    def ending(self) -> str:
        return self.words and ARROW + self.words


UNJUDGED = Verdict()
SUCCESS = Verdict("成功", success=True)
FAILURE = Verdict("失敗", failure=True)
CRITICAL = Verdict("クリティカル", success=True, critical=True)
FUMBLE = Verdict("ファンブル", failure=True, fumble=True)


class Outcome(Struct):
    text: str
    total: int | None = None
    verdict: Verdict = UNJUDGED


class Command(Protocol):
    """Describes something parsed and ready to roll. Commands are cached, so rolling never changes one."""

    def roll(self, source: Source) -> Outcome: ...


def listed(faces: list[int]) -> str:
    return f"[{','.join(map(str, faces))}]"
