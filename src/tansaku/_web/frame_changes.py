"""What has changed from one frame to the next, as values to put at paths."""

from collections.abc import Iterable
from itertools import compress, count
from operator import is_not, ne
from typing import Any

from msgspec.structs import astuple

from tansaku._engine.memo import Memo
from tansaku._tables.views import View

Path = tuple[str | int, ...]
Change = tuple[Path, object]


def frame_changes(before: View, after: View, once: Memo) -> list[Change]:
    """List the changes. `once` lets the seats of a table share the work on what they have in common."""
    found: list[Change] = []
    for name, old, new in zip(View.__struct_encode_fields__, astuple(before), astuple(after), strict=True):
        if old is not new:
            # The memo keeps both values, so that no other can come by their ids.
            found += once((name, id(old), id(new)), _with_changes, old, new, name)[0]
    return found


def _with_changes(before: object, after: object, name: str) -> tuple[list[Change], object, object]:
    return changes(before, after, (name,)), before, after


def changes(before: Any, after: Any, path: Path = ()) -> list[Change]:
    """List the changes between two values. One whose keys or length differ goes whole.

    Keys that have only changed their order are noticed just below what differs, and no deeper.
    """
    if type(before) is type(after) is dict:
        if [*before] != [*after] or not isinstance(next(iter(after), ""), str):
            return [(path, after)]
        keys: Iterable[Any] = compress(after, map(is_not, before.values(), after.values()))
    elif type(before) is type(after) is list and len(before) == len(after):
        keys = list(compress(count(), map(ne, before, after)))
        if len(keys) > max(len(after) // 2, 1) and type(after[0]) is not dict:
            return [(path, after)]
    else:
        return [] if before == after else [(path, after)]
    found: list[Change] = []
    for key in keys:
        old, new = before[key], after[key]
        if old != new:
            is_whole = type(new) not in (dict, list)
            found += [((*path, key), new)] if is_whole else changes(old, new, (*path, key))
        elif type(new) is dict and [*old] != [*new]:  # dicts are equal in any order
            found.append(((*path, key), new))
    return found
