"""The state of an exploration-rounds table, and its switches."""

from typing import Any, Literal

from msgspec import Struct

from tansaku._engine.play import Play, State
from tansaku._engine.seats import GM_ONLY, Audience
from tansaku._engine.switches import Switches
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import Cover, Light, Square
from tansaku._games.rounds.grid import Map
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._wording import Text

MOST_MONSTERS = 60  # on the scene at once

SpellKind = Literal["bonus", "cantrip", "other"]  # a cantrip here is one that takes the action


class RoundsSwitches(Switches, frozen=True, kw_only=True):
    SECRET = ("hidden_turns",)

    tier: Literal["1", "2", "3", "random"] = "1"
    capture_range: Literal["melee", "any"] = "melee"
    durations: Literal["combat", "clock"] = "combat"
    auto_search: Literal["off", "on"] = "off"
    wandering: Literal["gm", "roll"] = "gm"
    hidden_turns: Literal["gm", "wait", "auto", "between"] = "gm"
    opening: Literal["written", "declared"] = "written"
    chase: Literal["single", "party"] = "single"


PRESETS = {"standard": [], "solo": ["enemy_turns=auto", "auto_search=on", "wandering=roll"]}
LOBBY_SETTINGS = ("hidden_turns=between", "opening=declared", "chase=party")


class StruckArea(Struct, kw_only=True, omit_defaults=True):
    """Holds an area that was used with no map, so that the GM can add others to it (R29)."""

    user: str
    power: Power
    option: str | None = None
    rolled: dict[int, int]  # what its shared rolls came to
    struck: list[str]


class Turn(Struct, kw_only=True):
    """Holds what is left of one action, one move and a bonus action (R6)."""

    who: str
    feet: int
    action: bool = True
    bonus: bool = True
    spare_actions: int = 0  # that take the place of the action once it is spent
    quick_actions: int = 0  # each good for one weapon attack or a manoeuvre
    one_or_other: bool = False  # it has the action or the bonus action, but not both
    dashes: int = 0
    moved: int = 0  # feet
    took_attack: bool = False
    spells: list[SpellKind] = []  # cast in this turn
    attacks: int = 0  # still to make with an Attack action that has been taken
    routines: list[list[str]] = []  # what is left of each multiattack that fits the attacks made so far
    disengaged: bool = False
    used: list[str] = []  # what anyone has had of the things that come once a turn
    struck_area: StruckArea | None = None
    done: list[str] = []  # the commands given so far in this turn
    undeclared: bool = False  # its 手番開始! line waits for its player (R24)
    watched_by: tuple[str, ...] = ()  # who saw it open, and is told of its end even if it is lost (R23)
    aside: bool = False  # it is played outside the order (R23)


class HeldLine(Struct, frozen=True):
    """Holds a move of a hidden monster that would show it, until the next end of a turn (R23)."""

    who: str
    text: Text
    move: dict[str, Any]


class Erasure(Struct, frozen=True):
    """Holds a stroke of the GM's eraser, and the viewers who have seen what it did."""

    squares: tuple[Square, ...]
    seen_by: tuple[str, ...] = ()


class Scene(State, kw_only=True):
    rules: RoundsSwitches
    creatures: dict[str, Creature]  # the party in its order, then e1, e2, ...
    monsters_made: int = 0
    letters_given: int = 0
    day: int = 1
    minutes: int = 0
    round: int = 0
    short_rests: int = 0
    resting: bool = False  # a short rest has just ended, so Hit Dice may be spent
    initiative: dict[str, int] = {}  # this round's, in turn order; empty between rounds
    opened: list[str] = []  # whose turns have opened in this round
    turn: Turn | None = None
    map: Map | None = None
    distances: dict[str, dict[str, int]] = {}  # with no map, where they are not the default
    covers: dict[str, dict[str, Cover]] = {}  # the GM's, by observer and target
    laid_after: int = 0  # the round that had been played when the map was laid
    light: Light = "bright"
    painted: dict[Light, str] = {}  # the squares to which the GM has given a light of their own
    stale: dict[str, dict[int, str]] = {}  # by viewer and place, terrain as last seen where it has changed
    unerased: Map | None = None  # the map before `erasures`, while some viewer has not seen them all
    erasures: list[Erasure] = []
    asides: dict[str, Turn] = {}  # what is left of this round's turns that are played outside the order
    held: list[HeldLine] = []

    def rolls_unasked(self, to: Audience) -> bool:
        """Return whether real dice are not asked for. R23: the wait would betray a hidden monster."""
        return self.rules.hidden_turns == "between" and to == GM_ONLY

    @property
    def party(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if creature.is_player]

    @property
    def monsters(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if not creature.is_player]

    @property
    def actor(self) -> Creature | None:
        return self.creatures[self.turn.who] if self.turn else None

    def opponents(self, creature: Creature) -> list[Creature]:
        """Return those of the other side who are on the scene and alive, whether or not it knows of them."""
        return [
            o for o in self.creatures.values() if o.is_player != creature.is_player and o.here and not o.dead
        ]

    def known_opponents(self, creature: Creature) -> list[Creature]:
        return [other for other in self.opponents(creature) if other.id in creature.discovered]

    def allies(self, creature: Creature) -> list[Creature]:
        """Return the others of its side who are on the scene and alive."""
        return [
            other
            for other in self.creatures.values()
            if other.is_player == creature.is_player
            and other is not creature
            and other.here
            and not other.dead
        ]

    def captives_of(self, captor: Creature) -> list[Creature]:
        """Return those whom it holds. Only a monster's own grapples take more than one (R13, R32)."""
        return [other for other in self.creatures.values() if other.held_by == captor.id]

    def captive_of(self, captor: Creature) -> Creature | None:
        return next(iter(self.captives_of(captor)), None)

    @property
    def found_by_party(self) -> set[str]:
        """Return the ids of the monsters that any character has discovered."""
        return {who for hero in self.party for who in hero.discovered}

    @property
    def threats(self) -> list[Creature]:
        """Return enemies on the scene that are conscious and not held."""
        return [
            monster for monster in self.monsters if monster.here and monster.conscious and not monster.held_by
        ]

    @property
    def fighting(self) -> list[Creature]:
        """Return the monsters that are in a fight.

        R2: a fight is on while a threat has discovered a character, or been discovered.
        """
        known = self.found_by_party
        return [monster for monster in self.threats if monster.discovered or monster.id in known]


RoundsPlay = Play[Scene, Content]
