"""The weapons: their dice, reach, range and properties."""

from pathlib import Path

from tools.srd import Entry, source
from tools.srd.classes import weapon_id

_TAGS = ("finesse", "light", "heavy", "two-handed", "versatile", "thrown", "monk")


def _weapon(item: Entry) -> Entry:
    properties = [one["index"] for one in item["properties"]]
    is_ranged = item["weapon_range"] == "Ranged"
    made = {
        "martial": item["weapon_category"] == "Martial",
        "reach": 0 if is_ranged else 10 if "reach" in properties else 5,
        "tags": [tag for tag in _TAGS if tag in properties] + ["ranged-weapon"] * is_ranged,
    }
    if damage := item.get("damage"):
        made |= {"damage": damage["damage_dice"], "damage_type": damage["damage_type"]["index"]}
    if damage := item.get("two_handed_damage"):
        made["two_handed_damage"] = damage["damage_dice"]
    if feet := item["range"] if is_ranged else item.get("throw_range"):
        made["range"] = [feet["normal"], feet["long"]]
    return made


def figures(folder: Path) -> dict[str, Entry]:
    items = source(folder, "Equipment")
    return {weapon_id(item["index"]): _weapon(item) for item in items if "weapon_category" in item}
