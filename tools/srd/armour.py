"""The armour and the shield."""

from pathlib import Path

from tools.srd import Entry, source


def figures(folder: Path) -> dict[str, Entry]:
    return {
        item["index"].removesuffix("-armor"): {
            "kind": item["armor_category"].lower(),
            "ac": item["armor_class"]["base"],
            "noisy": item["stealth_disadvantage"],
            "strength": item["str_minimum"],
        }
        for item in source(folder, "Equipment")
        if "armor_category" in item
    }
