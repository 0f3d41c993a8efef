"""What the tower's rules let a simulation know of, through `Play.notify`."""

from enum import Enum, auto
from typing import NamedTuple

from tansaku._wording import Name


class Happening(Enum):
    AREA_ENTERED = auto()
    STAIRS_CLIMBED = auto()
    FOE_APPEARED = auto()
    FIGHT_BEGUN = auto()
    HERO_FELL = auto()
    FIGHT_WON = auto()
    FIGHT_LOST = auto()
    PARTY_FLED = auto()


class SkillUsed(NamedTuple):
    """Says that a character has used a skill that is run."""

    user: str
    skill: Name
