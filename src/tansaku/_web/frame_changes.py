"""What has changed from one frame to the next, as values to put at paths.

It compares JSON text, which is quick, and sees a change in the order of keys.
"""

from msgspec import Raw, json

from tansaku._engine.memo import Memo

Path = tuple[str | int, ...]
Change = tuple[Path, Raw]

_SMALLEST_SPLIT = 400  # bytes. A smaller value is sent whole
_PATH_COST = 40

_parts = json.Decoder(dict[str, Raw] | list[Raw] | str | float | bool | None).decode


def changes(before: Raw, after: Raw, once: Memo, path: Path = ()) -> list[Change]:
    """List the changes between two JSON values that differ. One whose keys or length differ is sent whole.

    `once` lets the seats of a table share the work on what their frames have in common.
    """
    if len(after) < _SMALLEST_SPLIT:
        return [(path, after)]
    return once((path, bytes(before), bytes(after)), _split, before, after, once, path)


def _split(before: Raw, after: Raw, once: Memo, path: Path) -> list[Change]:
    found = [
        change
        for key, old, new in _paired(_parts(before), _parts(after))
        if old != new
        for change in changes(old, new, once, (*path, key))
    ]
    return found if 0 < sum(len(value) + _PATH_COST for _, value in found) < len(after) else [(path, after)]


def _paired(before: object, after: object) -> list[tuple[str | int, Raw, Raw]]:
    if isinstance(before, dict) and isinstance(after, dict) and [*before] == [*after]:
        return list(zip(after, before.values(), after.values(), strict=True))
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return list(zip(range(len(after)), before, after, strict=True))
    return []
