"""Applies active effects to a Foundry actor or item, whose stored values do not include them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tansaku._formats.files.json_nodes import JsonNode

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_FORMULAS = {
    "add": "{old}+({new})",
    "multiply": "({old})*({new})",
    "downgrade": "min({old},{new})",
    "upgrade": "max({old},{new})",
}
_MOST_CHANGES = 50  # to one value; a formula that long is not read anyway


class Change(NamedTuple):
    mode: str
    value: str
    source: str  # the path of the item that brings it


class Affected:
    """Holds an actor or an item, with the changes that effects make to it."""

    def __init__(self, node: JsonNode, effects: Iterable[tuple[JsonNode, JsonNode]] = ()) -> None:
        """Gather the changes of effects, each of which comes with the item that holds it."""
        self.node = node
        self.sources_used: set[str] = set()
        self._changes: dict[str, list[Change]] = defaultdict(list)
        for effect, source in effects:
            for change in effect["changes"] or effect["system.changes"]:
                mode = change["type"].text or _MODES.get(change["mode"].text, "override")
                value = change["value"]
                text = str(value.value).lower() if isinstance(value.value, bool) else value.text
                changes = self._changes[change["key"].text]
                if text and len(changes) <= _MOST_CHANGES:
                    changes.append(Change(mode, text, source.path))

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
            formula = _FORMULAS.get(change.mode, "{new}").format(old=formula or "0", new=change.value)
        return formula

    def _changes_to(self, path: str) -> list[Change]:
        changes = self._changes.get(path, [])
        self.sources_used.update(change.source for change in changes)
        return changes


def is_worn(item: JsonNode) -> bool:
    """Tell whether an item's effects count. A feature's always do."""
    if item["type"].text not in ("weapon", "equipment", "consumable", "tool", "container", "backpack"):
        return True
    waits = item["system.attunement"].text in ("required", "1") and not item["system.attuned"]
    return bool(item["system.equipped"]) and not waits


def is_enchantment(effect: JsonNode) -> bool:
    return "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text)


def enchanted(item: JsonNode) -> Affected:
    """Return an item with its enchantments applied.

    An enchantment that has not come from elsewhere is one that the item gives, not one that it has.
    """
    applied = (
        one for one in item["effects"] if is_enchantment(one) and one["origin"] and not one["disabled"]
    )
    return Affected(item, [(effect, item) for effect in applied])


def identifier(node: JsonNode, own: str = "system.identifier", name: str = "name") -> str:
    return node[own].text or re.sub(r"\W+", "-", node[name].text.lower()).strip("-")
