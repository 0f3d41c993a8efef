"""Defines something that a table can export, such as its log, a piece or a chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tansaku._wording import Atom, Voice

Writers = Mapping[str, Callable[[Voice], str | bytes]]  # by format, the usual one first


@dataclass(frozen=True)
class Exportable:
    """Describes one thing that a seat may export. It holds only what that seat may know."""

    kind: str
    subject: str  # which one of its kind, as a user would type it; empty for all of them in one file
    label: Atom
    writers: Writers
