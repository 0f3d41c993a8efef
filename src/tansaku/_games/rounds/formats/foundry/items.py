"""Reads what Foundry's items have in common, and applies the enchantments that last on them."""

import json
import re
from copy import deepcopy
from itertools import islice
from typing import Any

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import MAX_NAME_LENGTH
from tansaku._games.rounds.content.terms import HIGHEST_SLOT
from tansaku._games.rounds.formats.foundry.effects import JOINED, Change, changes_of, is_timed

PHYSICAL = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")

_ON_ACTIVITIES = re.compile(r"activities\[(\w+)\]\.(.+)")
_LISTS = ("properties", "types")
_SWITCHES = ("enabled", "flat")
_MOST_CHANGES = 100


def identifier(node: JsonNode, own: str = "system.identifier", name: str = "name") -> str:
    return node[own].text or slug(node[name].text)


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", re.sub("['’]", "", name.lower())).strip("-")


def name_of(item: JsonNode) -> str:
    return item["name"].text[:MAX_NAME_LENGTH].strip() or "?"


def spell_level(item: JsonNode) -> int:
    return min(max(item["system.level"].whole or 0, 0), HIGHEST_SLOT)


def is_revised(item: JsonNode) -> bool:
    """Tell whether an item follows the rules of 2024."""
    source = item["system.source"]  # once it was a book's name
    return isinstance(source.value, dict) and source["rules"].text == "2024"


def awaits_attunement(item: JsonNode) -> bool:
    return item["system.attunement"].text in ("required", "1") and not item["system.attuned"]


def is_magical(item: JsonNode) -> bool:
    return "mgc" in item["system.properties"].words


def magic_works(item: JsonNode) -> bool:
    """Tell whether an item's magical bonus counts."""
    return is_magical(item) and not awaits_attunement(item)


def is_worn(item: JsonNode) -> bool:
    """Tell whether an item's effects count. A feature's always do."""
    kind = item["type"].text
    if kind not in PHYSICAL:
        return True
    is_held = kind != "consumable" or item["system.type.value"].text in ("rod", "trinket", "wand")
    return (bool(item["system.equipped"]) or kind == "loot" or not is_held) and not awaits_attunement(item)


def is_enchantment(effect: JsonNode) -> bool:
    return "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text)


def enchantments_on(item: JsonNode) -> list[JsonNode]:
    """Return the enchantments that an item has, as against those that it gives."""
    given = {one["_id"].text for activity in item["system.activities"] for one in activity["effects"]} - {""}
    return [
        effect
        for effect in item["effects"]
        if is_enchantment(effect) and effect["origin"] and not effect["disabled"]
        if effect["_id"].text not in given
    ]


def hangs_on(part: JsonNode, effects: list[JsonNode]) -> bool:
    """Tell whether an activity or an effect came with one of some enchantments."""
    owner = part["flags.dnd5e.dependentOn"].text.rpartition(".")[2]
    return bool(owner) and any(owner == effect["_id"].text for effect in effects)


def passing_on(item: JsonNode) -> list[JsonNode]:
    return list(filter(is_timed, enchantments_on(item)))


def enchanted(item: JsonNode, effects: list[JsonNode]) -> JsonNode:
    """Return a copy of an item with some enchantments applied."""
    if not effects:
        return item
    data = deepcopy(item.value)
    for change in islice((change for effect in effects for change in changes_of(effect)), _MOST_CHANGES):
        if found := _ON_ACTIVITIES.fullmatch(change.key):
            for activity in JsonNode(data, item.file)["system.activities"]:
                if activity["type"].text == found[1]:
                    _make(activity.value, change._replace(key=found[2]))
        elif change.key == "system.damage.parts":
            _add_parts(data, change.value)
        elif change.key.startswith("system.") and not change.key.startswith("system.description"):
            _make(data, change)
    return JsonNode(data, item.file, item.path)


def _make(holder: Any, change: Change) -> None:
    *path, key = change.key.split(".")
    for step in path:
        if holder.get(step) is None:
            holder[step] = {}
        if not isinstance(holder := holder[step], dict):
            return
    old, new = holder.get(key), change.value
    if key in _LISTS:
        kept = old if isinstance(old, list) and change.mode == "add" else []
        holder[key] = [word for word in kept if word != new.removeprefix("-")] + [new] * (new[:1] != "-")
    elif key in _SWITCHES:
        holder[key] = new not in ("", "0", "false")
    elif new in ("true", "false") or new.startswith(("{", "[")):
        holder[key] = _decoded(new)
    elif old in (None, "") or change.mode not in JOINED:
        holder[key] = new
    else:
        holder[key] = JOINED[change.mode].format(old=old, new=new)


def _add_parts(data: Any, written: str) -> None:
    """Add damage to every attack of an item. It is written as pairs of a formula and a type, or as a part."""
    added = _decoded(written)
    system = JsonNode(data, "")["system"]
    holders = [one.value for one in system["activities"] if one["type"].text == "attack"] or [system.value]
    for holder in filter(None, holders):
        damage = holder.setdefault("damage", {})
        if isinstance(damage, dict) and isinstance(parts := damage.setdefault("parts", []), list):
            parts += added if isinstance(added, list) else [added] if added else []


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
