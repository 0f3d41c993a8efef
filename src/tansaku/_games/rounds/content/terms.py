"""The base game's fixed lists (SRD 5.1)."""

from pathlib import Path
from typing import Literal, get_args

from tansaku._wording import Catalogue

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)

SKILLS: dict[str, Ability] = {
    "athletics": "str",
    "acrobatics": "dex",
    "sleight_of_hand": "dex",
    "stealth": "dex",
    "arcana": "int",
    "history": "int",
    "investigation": "int",
    "nature": "int",
    "religion": "int",
    "animal_handling": "wis",
    "insight": "wis",
    "medicine": "wis",
    "perception": "wis",
    "survival": "wis",
    "deception": "cha",
    "intimidation": "cha",
    "performance": "cha",
    "persuasion": "cha",
}

DamageType = Literal[
    "bludgeoning",
    "piercing",
    "slashing",
    "acid",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "poison",
    "psychic",
    "radiant",
    "thunder",
]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)

# Those that can be put on a creature. `dead` and `grappled` follow from the rest of its state.
ConditionName = Literal["invisible", "paralysed", "poisoned", "prone", "unconscious"]

CONDITIONS: tuple[ConditionName, ...] = get_args(ConditionName)

Cover = Literal["none", "half", "three-quarters", "total"]
COVERS: tuple[Cover, ...] = get_args(Cover)

Square = tuple[int, int]
FEET_A_SQUARE = 5

CATALOGUE = Catalogue(Path(__file__).parent.parent / "wording")
