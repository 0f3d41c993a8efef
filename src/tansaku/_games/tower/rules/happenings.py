"""What the tower's rules let a simulation know of, through `Play.notify`."""

from enum import Enum, auto


class Happening(Enum):
    AREA_ENTERED = auto()
    STAIRS_CLIMBED = auto()
    FOE_APPEARED = auto()
    FIGHT_BEGUN = auto()
    HERO_FELL = auto()
    FIGHT_WON = auto()
    FIGHT_LOST = auto()
    PARTY_FLED = auto()
