"""Writing a file that the user has named."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tansaku._wording import Refusal, printable


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:  # the second, if the locale cannot spell the name
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal("exporting.unwritable", file=printable(str(path)), cause=cause) from None


def write_new(path: Path, data: bytes, *, force: bool = False) -> bool:
    """Write a new file. Return False, with nothing written, if there is such a file already."""
    with writing(path):
        try:
            with path.open("wb" if force else "xb") as stream:
                stream.write(data)
        except FileExistsError:
            return False
    return True
