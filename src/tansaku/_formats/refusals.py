"""Defines the refusals of files that callers tell apart."""

from tansaku._wording import Unreadable


class FileTooLarge(Unreadable):
    """Raised for a file, or the contents of a zip, beyond a size limit."""


class ForAnotherGame(Unreadable):
    """Raised for a spreadsheet or a pack that was written for another game."""
