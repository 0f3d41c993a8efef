"""The classes: their dice, proficiencies, slots and tables, and the level of each feature."""

import re
from pathlib import Path
from typing import Any

from tools.srd import Entry, source

# The data has an entry for each step of these, where a class's table has one feature or none.
_NOT_FEATURES = re.compile(r".*-improvement-\d|.*ability-score.*|(domain|circle|oath)-spells.*|flexible-.*")
_HEADING = re.compile(
    r"^(fighting-style|channel-divinity|metamagic|eldritch-invocation|hunters-prey|defensive-tactics"
    r"|multiattack|superior-hunters-defense)-(?=[a-z])"
)
_STEP = re.compile(r"-(d?\d+(-(die|dice|rest|uses?|types?|enemies|terrain-types?))?|cr-.*)$|---.*")
_RENAMED = {
    "barbarian-unarmored-defense": "unarmored-defense-barbarian",
    "monk-unarmored-defense": "unarmored-defense-monk",
    "druid-timeless-body": "timeless-body-druid",
    "monk-timeless-body": "timeless-body-monk",
    "multiattack": "hunters-multiattack",
    "signature-spell": "signature-spells",
}
_UNUSED_COLUMNS = re.compile(r"(magical_secrets|favored|mystic|aura).*|.*_known")
# The data's table raises this a level before the data's own feature does.
_CORRECTED = {("wild_shape_max_cr_quarters", 7): 2}
_CLASS = re.compile(r"^(barbarian|bard|druid|fighter|monk|paladin|ranger|rogue)-(?!college|circle|archetype)")


def feature_id(index: str) -> str:
    """Return our id of a feature, which is the same in every class and at every step."""
    if index in _RENAMED:
        return _RENAMED[index]
    if index.startswith("spellcasting-"):
        return "spellcasting"
    return _HEADING.sub("", _STEP.sub("", _CLASS.sub("", index)).removesuffix("-level"))


def features_of(folder: Path, class_id: str, subclass: str | None) -> Entry:
    """Return the level of each feature that comes unasked, and of each that may be chosen."""
    found: Entry = {"features": {}, "choices": {}}
    for feature in sorted(source(folder, "Features"), key=lambda one: one["level"]):
        index, owner = feature["index"], feature.get("subclass", {}).get("index")
        # The data leaves out whose the one is, and that the other is a choice.
        owner = "life" if index == "supreme-healing" else owner
        is_choice = "parent" in feature or index == "metamagic-twinned-spell"
        if (feature["class"]["index"], owner) == (class_id, subclass) and not _NOT_FEATURES.fullmatch(index):
            found["choices" if is_choice else "features"].setdefault(feature_id(index), feature["level"])
    return found


def weapon_id(index: str) -> str:
    """Return our id of a weapon, from that of the item or of its proficiency."""
    return re.sub(r"crossbows?-(\w+)", r"\1-crossbow", index).removesuffix("s")


def _weapons(proficiencies: list[Entry]) -> list[str]:
    others = re.compile(r".*armor|shields|saving-throw.*|.*-(kit|tools)")
    named = [one["index"] for one in proficiencies if not others.fullmatch(one["index"])]
    return [weapon_id(index.removesuffix("-weapons")) for index in named]


def _cell(value: Any) -> dict[str, int]:
    """Return one cell of a class's table as whole numbers, by the ending of their columns."""
    if isinstance(value, dict):
        return {"_count": value["dice_count"], "_sides": value["dice_value"]}
    return {} if isinstance(value, list | bool) else {"": value}


def _columns(levels: list[Entry]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for level in levels:
        for name, value in level["class_specific"].items():
            cell = {"_quarters": int(value * 4)} if name.endswith("_cr") else _cell(value)
            for ending, number in cell.items():
                column = name + ending
                columns.setdefault(column, []).append(_CORRECTED.get((column, level["level"]), number))
    return {name: cells for name, cells in columns.items() if not _UNUSED_COLUMNS.fullmatch(name)}


def _slots(level: Entry) -> list[int]:
    counts = [level.get("spellcasting", {}).get(f"spell_slots_level_{slot}", 0) for slot in range(1, 10)]
    while counts and not counts[-1]:
        counts.pop()
    return counts


def figures(folder: Path) -> dict[str, Entry]:
    made = {}
    for one in source(folder, "Classes"):
        key, casting = one["index"], one.get("spellcasting")
        levels = [row for row in source(folder, "Levels") if row["index"] == f"{key}-{row['level']}"]
        levels.sort(key=lambda row: row["level"])
        improvements = [
            feature["level"]
            for feature in source(folder, "Features")
            if feature["index"].startswith(f"{key}-ability-score")
        ]
        made[key] = {
            "hit_die": one["hit_die"],
            "saves": [save["index"] for save in one["saving_throws"]],
            "weapons": _weapons(one["proficiencies"]),
            "multiclass_weapons": _weapons(one["multi_classing"].get("proficiencies", [])),
            "improvements": sorted(improvements),
            **features_of(folder, key, None),
            "columns": _columns(levels),
        }
        if casting:
            made[key] |= {
                "casting": casting["spellcasting_ability"]["index"],
                "rituals": any(part["name"] == "Ritual Casting" for part in casting["info"]),
                "slots": [_slots(level) for level in levels],
            }
    return made
