"""Where and when a power strikes: its area, and the moments that it answers."""

from typing import Literal

from tansaku._games.rounds.abilities.clauses import When
from tansaku._games.rounds.abilities.modifiers import Data

Shape = Literal["sphere", "cylinder", "cube", "cone", "line", "wall"]

# Each happens to one creature, its subject, and most involve another.
Moment = Literal[
    "targeted",  # by the other's attack or hostile power, before any roll
    "would_hit",  # by the other's attack roll
    "hits",  # the other; damage that answers it joins the blow's
    "attacks",  # the other, once the attack is over
    "attacked",
    "fails",  # its attack, save or check is short of the target
    "would_take",  # `damage`
    "falls",  # to 0 HP, and is not killed outright
    "damaged",
    "dies",
    "kills",
    "casting",  # a spell of the level `other_slot`, which can still be stopped
    "casts",  # once that is done
    "turn_start",
    "turn_end",
    "short_rest",
    "spends_hit_die",
    "helped",  # by the other's Help action, which shakes a sleeper awake
    "ends",  # the status that gives the power
]


class Area(Data, frozen=True, kw_only=True):
    """Describes an area (R29). That of a power with no range starts from its user."""

    shape: Shape
    size: int  # a radius, a side or a length, in feet
    width: int = 5  # of a line or a wall
    catches: Literal["all", "foes", "friends"] = "all"
    most: int | None = None  # creatures that its user picks in it
    moves: int | None = None  # the most feet that it goes, when its power is used again
    stays: bool = False  # laid round its user, it does not follow


class Trigger(Data, frozen=True, kw_only=True):
    """Describes a moment that a power answers.

    In its `when`, `self` is the power's owner. `other` is the moment's other creature where the owner is
    the subject or its ally, and otherwise the subject.
    """

    on: Moment
    of: Literal["self", "ally", "enemy", "others"] = "self"  # whose moment it is
    within: int | None = None  # feet of its subject
    at: Literal["self", "subject", "other", "source", "chosen"] = "self"  # whom the power is used on
    when: When = ()
