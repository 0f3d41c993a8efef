"""What the rounds' rules let a simulation know of, through `Play.notify`."""

from enum import Enum, auto
from typing import NamedTuple


class Happening(Enum):
    HERO_DYING = auto()
    HERO_DEAD = auto()
    PARTY_DEAD = auto()
    PARTY_GOT_CLEAR = auto()
    ACTOR_FLED = auto()
    CAPTIVE_STAYED_HELD = auto()


class HeroHurt(NamedTuple):
    hp_lost: int
