"""Puts warnings about party sheets in a table's log, without telling players where the host keeps them."""

from collections.abc import Sequence
from pathlib import Path

from tansaku._engine.events import Event
from tansaku._engine.seats import EVERYONE, GM_ONLY
from tansaku._formats.files.addresses import Fetched
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._wording import Atom, Phrase, Value, Veiled, phrase, printable


def warning_events(warnings: Sequence[Phrase], sources: Sequence[Source]) -> list[Event]:
    """Return the log's entries for warnings. Only the GM's log may name an address or a folder."""
    audience = GM_ONLY if any(isinstance(source, Fetched) for source in sources) else EVERYONE
    paths = [source for source in sources if isinstance(source, Path) and source.parent != Path()]
    return [
        Event(phrase("table.warning", text=_veiled(warning, paths)), audience=audience)
        for warning in warnings
    ]


def _veiled(said: Atom, paths: Sequence[Path]) -> Atom:
    """Return the same words, in which players read each of these paths as its file's name."""
    if isinstance(said, Phrase):
        return Phrase(said.key, {name: _each_veiled(value, paths) for name, value in said.args.items()})
    for path in paths:
        # A member of a zip is named after the zip's own path.
        if isinstance(said, str) and said.startswith(shown := shown_path(path)):
            return Veiled(said, printable(path.name) + said.removeprefix(shown))
    return said


def _each_veiled(value: Value, paths: Sequence[Path]) -> Value:
    return _veiled(value, paths) if isinstance(value, Atom) else [_veiled(part, paths) for part in value]
