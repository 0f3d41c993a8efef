"""Applies active effects to a Foundry actor, whose stored values do not include them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tansaku._formats.files.json_nodes import JsonNode

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
JOINED = {
    "add": "{old}+({new})",
    "multiply": "({old})*({new})",
    "downgrade": "min({old},{new})",
    "upgrade": "max({old},{new})",
}
_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "rounds": 6, "turns": 6}
_MOST_CHANGES = 50  # to one value; a formula that long is not read anyway


class Change(NamedTuple):
    key: str
    mode: str
    value: str
    source: str = ""  # the path of the item that brings it


def changes_of(effect: JsonNode, source: str = "") -> Iterator[Change]:
    """Yield an effect's changes. Foundry 14 keeps them under `system`, and names their modes."""
    for change in effect["changes"] or effect["system.changes"]:
        mode, value = change["type"].text or _MODES.get(change["mode"].text, "override"), change["value"]
        text = json.dumps(value.value) if isinstance(value.value, bool | dict | list) else value.text
        # The later versions moved the senses and the speeds one level down.
        key = change["key"].text.replace(".senses.ranges.", ".senses.").replace(".speeds.", ".")
        yield Change(key, mode, text, source)


def seconds_of(effect: JsonNode) -> int:
    """Return how long an effect lasts, or 0 if it has no end."""
    duration = effect["duration"]
    lengths = [(duration["units"].text, duration["value"])]
    lengths += [(unit, duration[unit]) for unit in ("seconds", "rounds", "turns")]
    return max(next(((length.whole or 0) * _UNITS.get(unit, 1) for unit, length in lengths if length), 0), 0)


def is_timed(effect: JsonNode) -> bool:
    # `expiry` names the moment at which a length runs out, and so means nothing alone unless it is a rest.
    return bool(seconds_of(effect)) or effect["duration.expiry"].text.endswith("Rest")


class Affected:
    """Holds an actor, with the changes that effects make to it."""

    def __init__(self, node: JsonNode, changes: Iterable[Change]) -> None:
        self.node = node
        self.changes = [change for change in changes if change.value]
        self.keys_read: set[str] = set()
        self._by_key: dict[str, list[Change]] = defaultdict(list)
        for change in self.changes:
            if len(self._by_key[change.key]) <= _MOST_CHANGES:
                self._by_key[change.key].append(change)

    def text(self, path: str) -> str:
        overrides = [change.value for change in self._changes_to(path) if change.mode == "override"]
        return overrides[-1] if overrides else self.node[path].text

    def flag(self, path: str) -> bool:
        changes = self._changes_to(path)
        return changes[-1].value not in ("false", "0") if changes else bool(self.node[path])

    def words(self, path: str) -> set[str]:
        words = set(self.node[path].words)
        for change in self._changes_to(path):
            if change.value.startswith("-"):
                words.discard(change.value[1:])
            else:
                words = words | {change.value} if change.mode == "add" else {change.value}
        return words

    def formula(self, path: str, otherwise: str = "") -> str:
        """Return a value's formula with its changes.

        Foundry multiplies first, then adds, then limits, and overrides last.
        """
        formula = self.node[path].text or otherwise
        order = list(_MODES.values())
        known = (change for change in self._changes_to(path) if change.mode in order)
        for change in sorted(known, key=lambda change: order.index(change.mode)):
            formula = JOINED.get(change.mode, "{new}").format(old=formula or "0", new=change.value)
        return formula

    def _changes_to(self, path: str) -> list[Change]:
        self.keys_read.add(path)
        return self._by_key.get(path, [])
