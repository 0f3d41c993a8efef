"""Where a line of Japanese breaks: at almost any character, not at its few spaces."""

import re

from rich.cells import cell_len

# Before a closing mark, after an opening one, and inside a Latin word.
_NO_BREAK = re.compile(r"(?=[、。）」』】》！？：… ])|(?<=[（「『【《])|(?<=[A-Za-z.-])(?=[A-Za-z.-])")


def breaks_in(text: str, width: int) -> list[int]:
    """Return the index at which each line after the first begins."""
    starts = [0]
    for index in range(1, len(text)):
        if cell_len(text[starts[-1] : index + 1]) > width:
            allowed = (at for at in range(index, starts[-1], -1) if not _NO_BREAK.match(text, at))
            starts.append(next(allowed, index))
    return starts[1:]
