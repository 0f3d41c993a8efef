"""Why a roll is refused, and where in its text."""

from tansaku._wording import Catalogue, Phrase, Unreadable, Voice, preferred_language, printable

_CATALOGUE = Catalogue()
_QUOTED_LENGTH = 60


class DiceError(Unreadable, ValueError):
    """Raised when the text is no valid roll, or the faces do not fit it.

    `str()` says why, in the user's language.
    """

    def __str__(self) -> str:
        return Voice(_CATALOGUE, preferred_language())(self.reason)


class LineError(Exception):
    """Raised for a flaw at an index of the line.

    It leaves the package as a DiceError that quotes the line.
    """

    def __init__(self, index: int, why: Phrase) -> None:
        super().__init__(index, why)
        self.index, self.why = index, why

    def within(self, text: str) -> DiceError:
        return DiceError("dice.at", text=quoted(text), column=self.index + 1, why=self.why)


def quoted(text: str) -> str:
    """Return the user's text, made safe and short enough for a message."""
    shown = printable(text)
    return shown if len(shown) <= _QUOTED_LENGTH else f"{shown[:_QUOTED_LENGTH]}…"
