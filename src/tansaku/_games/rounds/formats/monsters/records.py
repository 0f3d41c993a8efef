"""Defines the shape of a monster in 5e-database's JSON, as far as we read it."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct, field

from tansaku._formats.files.pages import MAX_CELL_LENGTH
from tansaku._games.rounds.content.listed_powers import Count
from tansaku._games.rounds.content.stat_blocks import (
    MOST_POWERS,
    Armour,
    Experience,
    HitPoints,
    Modifier,
    Score,
)

Label = Annotated[str, Meta(pattern=r"\S", max_length=60)]
Paragraph = Annotated[str, Meta(max_length=MAX_CELL_LENGTH)]


class Reference(Struct):
    index: str


class ArmourClass(Struct):
    value: Armour
    type: str = ""
    armor: list[Reference] = []


class Proficiency(Struct):
    value: Modifier
    proficiency: Reference


class Usage(Struct):
    type: str = ""
    times: Count | None = None
    min_value: Annotated[int, Meta(ge=2, le=6)] | None = None
    rest_types: list[str] = []


class ActionOption(Struct):
    """Holds damage, one attack of a multiattack, or a set of those."""

    damage_dice: str | int = ""
    damage_type: Reference | None = None
    action_name: str = ""
    count: int | str = 1
    items: list[ActionOption] = []


class ActionOptions(Struct):
    options: list[ActionOption] = []


class OptionChoice(Struct):
    among: ActionOptions = field(name="from", default_factory=ActionOptions)
    choose: int = 1


class Difficulty(Struct):
    dc_type: Reference
    dc_value: Count
    success_type: str = ""


class SpellEntry(Struct):
    name: Paragraph
    level: Annotated[int, Meta(ge=0, le=9)] = 0
    usage: Usage | None = None
    notes: Paragraph = ""


class Spellcasting(Struct):
    ability: Reference | None = None
    dc: Annotated[int, Meta(ge=0, le=99)] = 0
    modifier: Modifier = 0
    level: Annotated[int, Meta(ge=0, le=30)] = 0
    slots: dict[str, Annotated[int, Meta(ge=0, le=99)]] = {}
    spells: list[SpellEntry] = []


class Feature(Struct):
    """Holds an action, a trait or a reaction."""

    name: Label
    desc: Paragraph = ""
    attack_bonus: Modifier | None = None
    damage: list[ActionOption] = []
    usage: Usage | None = None
    actions: list[ActionOption] = []
    action_options: OptionChoice | None = None
    options: OptionChoice | None = None
    dc: Difficulty | None = None
    spellcasting: Spellcasting | None = None
    cost: Annotated[int, Meta(ge=1, le=9)] = 1  # of a legendary action, where Open5e gives it apart


Features = Annotated[list[Feature], Meta(max_length=MOST_POWERS)]


class MonsterRecord(Struct, kw_only=True):
    """Holds one monster of the list."""

    name: Label
    index: Label | None = None
    size: str = "Medium"
    type: str = ""
    armor_class: Armour | Annotated[list[ArmourClass], Meta(min_length=1)]  # older releases have a number
    hit_points: HitPoints
    challenge_rating: float | str | None = None
    xp: Experience | None = None
    speed: dict[str, str | bool | int] = {}
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    proficiencies: list[Proficiency] = []
    senses: dict[str, str | Modifier] = {}
    damage_resistances: list[Paragraph] = []
    damage_vulnerabilities: list[Paragraph] = []
    damage_immunities: list[Paragraph] = []
    condition_immunities: list[Reference] = []
    special_abilities: Features = []
    actions: Features = []
    bonus_actions: Features = []
    reactions: Features = []
    legendary_count: Count = 3  # which only Open5e gives
    legendary_actions: Features = []
