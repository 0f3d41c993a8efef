"""Refusals: why something that a user gave cannot be accepted, by kind."""

from typing import ClassVar, Literal

from tansaku._wording.phrases import Phrase, Value

RefusalKind = Literal["unreadable", "illegal", "forbidden", "stale", "unavailable"]


class Refusal(Exception):
    """Raised when input cannot be accepted. Nothing has changed, and `kind` says what sort of fault it is.

    The base class is for what the rules do not allow now. `key` names the message in a catalogue.
    """

    kind: ClassVar[RefusalKind] = "illegal"

    def __init__(self, key: str, /, **args: Value) -> None:
        super().__init__(key, args)
        self.reason = Phrase(key, args)
        self.message = ""  # set once the reader's language is known

    def __str__(self) -> str:
        return self.message or super().__str__()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it whole, for a worker process to send. The default would call `__init__` with `args`."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class Unreadable(Refusal):
    """Raised for a line or a file that cannot be understood."""

    kind = "unreadable"


class Forbidden(Refusal):
    """Raised for something that this seat may not do, although another seat may."""

    kind = "forbidden"


class Stale(Refusal):
    """Raised for a move that was chosen before the table changed."""

    kind = "stale"


class Unavailable(Refusal):
    """Raised when the save file cannot be read or written."""

    kind = "unavailable"
