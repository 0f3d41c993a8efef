"""The base game's fixed lists (SRD 5.1)."""

from pathlib import Path
from typing import Literal, get_args

from tansaku._wording import Catalogue

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
MENTAL_ABILITIES: tuple[Ability, ...] = ("int", "wis", "cha")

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
WEAPON_DAMAGE: tuple[DamageType, ...] = ("bludgeoning", "piercing", "slashing")

ConditionName = Literal[
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralysed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
]
CONDITIONS: tuple[ConditionName, ...] = get_args(ConditionName)

CreatureType = Literal[
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
]
CREATURE_TYPES: tuple[CreatureType, ...] = get_args(CreatureType)

SCHOOLS = (
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
)
HIGHEST_SLOT = 9
CANTRIP_LEVELS = (5, 11, 17)  # the caster's, at which a cantrip grows
USUAL_HIT_DIE = 8  # of a character with no class of the SRD's
FIGHT_ROUND_SECONDS = 6

Sense = Literal["darkvision", "blindsight", "tremorsense", "truesight"]
Light = Literal["dark", "dim", "bright"]
LIGHTS: tuple[Light, ...] = get_args(Light)
Manoeuvre = Literal["dash", "disengage", "sneak"]
MANOEUVRES: tuple[Manoeuvre, ...] = get_args(Manoeuvre)

Cover = Literal["none", "half", "three-quarters", "total"]
COVERS: tuple[Cover, ...] = get_args(Cover)

Square = tuple[int, int]
FEET_A_SQUARE = 5
ANY_DISTANCE = (600, 600)  # the range of a spell of which only the name is known, which the GM judges

CATALOGUE = Catalogue(Path(__file__).parent.parent / "wording")
