"""The ten colours of dragon that a dragonborn or a sorcerer descends from, with the breath of each."""

from pathlib import Path

from tools.srd import Entry, source


def figures(folder: Path) -> dict[str, Entry]:
    made = {}
    for trait in source(folder, "Traits"):
        if breath := trait.get("trait_specific", {}).get("breath_weapon"):
            made[trait["index"].removeprefix("draconic-ancestry-")] = {
                "type": trait["trait_specific"]["damage_type"]["index"],
                "area": {"shape": breath["area_of_effect"]["type"], "size": breath["area_of_effect"]["size"]},
                "save": breath["dc"]["dc_type"]["index"],
            }
    return made
