"""Defines the typed sheet of an Arianrhod character, which every importer gives."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tansaku._dice import Dice
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.characters.sheets import AddressedSheet
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.abilities.terms import Ability, DamageType


class ListedSkill(NamedTuple):
    """Holds a skill as a sheet lists it."""

    name: str
    level: int | None = None
    written: str = ""  # the name and the level as one text, since a skill's own name may end in a number
    row: SkillRow | None = None  # with one it is the player's own, and without it the content's


class ListedItem(NamedTuple):
    """Holds an item as a sheet lists it."""

    name: str
    copies: int = 1
    weight: int | None = None  # of all the copies, if the sheet says


@dataclass(kw_only=True)
class HeroSheet(AddressedSheet):
    """Holds a character's own figures, without what gear and skills add. It needs no content."""

    main_classes: list[str] = field(default_factory=list)
    support_classes: list[str] = field(default_factory=list)
    mp: Gauge | None = None
    fate: Gauge | None = None
    fate_limit: int | None = None
    abilities: dict[Ability, int] = field(default_factory=dict)
    hit: Dice | None = None
    damage: Dice | None = None
    damage_type: DamageType | None = None
    ranged: bool | None = None
    evade: Dice | None = None
    pdef: int | None = None
    mdef: int | None = None
    initiative: int | None = None
    move: int | None = None
    capacity: int | None = None
    xp: int | None = None  # not yet spent
    money: int | None = None
    skills: list[ListedSkill] = field(default_factory=list)
    items: list[ListedItem] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)  # the names of what is equipped
    checks: dict[str, Dice] = field(default_factory=dict)  # an ability's or a named one (T37)
    edits: dict[str, dict[str, Any]] = field(default_factory=dict)  # what skills have beyond their rows
    palette: list[str] = field(default_factory=list, compare=False)  # the lines of a chat palette
    extras: tuple[str, ...] = field(default=(), compare=False)  # a site's fields that `own_skills` governs
