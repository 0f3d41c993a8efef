"""The races and subraces: their speed, ability bonuses and traits."""

from pathlib import Path

from tools.srd import Entry, source

_DARKVISION = 60
# The data on subraces is not among the files that are read.
_SUBRACE_BONUSES = {
    "hill-dwarf": {"wis": 1},
    "high-elf": {"int": 1},
    "lightfoot-halfling": {"cha": 1},
    "rock-gnome": {"con": 1},
}


def figures(folder: Path) -> dict[str, Entry]:
    made: dict[str, Entry] = {}
    for race in source(folder, "Races"):
        traits = [trait["index"] for trait in race["traits"]]
        made[race["index"]] = parent = {
            "speed": race["speed"],
            "darkvision": _DARKVISION * ("darkvision" in traits),
            "bonuses": {one["ability_score"]["index"]: one["bonus"] for one in race["ability_bonuses"]},
            "free_bonuses": race.get("ability_bonus_options", {}).get("choose", 0),
            "features": [trait for trait in traits if trait != "darkvision"],
        }
        for key in (one["index"] for one in race["subraces"]):
            own = [
                trait["index"]
                for trait in source(folder, "Traits")
                if any(one["index"] == key for one in trait["subraces"])
            ]
            made[key] = parent | {
                "of": race["index"],
                "bonuses": parent["bonuses"] | _SUBRACE_BONUSES[key],
                "features": [*parent["features"], *own],
            }
    return made
