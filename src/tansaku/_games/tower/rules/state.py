"""The state of a tower table, and its switches."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct, field

from tansaku._engine.events import Mark
from tansaku._engine.play import Play, State
from tansaku._engine.seats import ONLOOKER, Seat
from tansaku._engine.switches import Days, Switches
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import ACTION_TIMINGS, FREE_TIMINGS, BadStatus, Timing
from tansaku._games.tower.content.campaign import Guards
from tansaku._games.tower.content.effects import Effect
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.town.records import AfterPlay, Annals, Earned, Experience
from tansaku._wording import Atom, Name, Veiled

FLOORS_A_STRATUM = 5
PARTY_START, ENEMIES_START = 1, 2  # engagements
MASTER = "e1"  # a boss or an F.O.E. is the first in its fight
MOST_ENEMIES = 60
HIGHEST_FLOOR = 9_999  # T3 gives the tower no top; this only bounds what may be typed
_LEVEL = attrgetter("level")


class TowerSwitches(Switches, frozen=True, kw_only=True):
    intrusion_step: Literal["area", "floor"] = "area"
    threshold: Literal["cross", "exact"] = "cross"
    quick_check: Literal["always", "over"] = "always"
    halves: Literal["down", "up"] = "down"
    enemy_level: Literal["cap", "random"] = "cap"
    enemy_source: Literal["all", "own"] = "all"
    identify: Literal["off", "on"] = "off"
    open_events: Literal["narrate", "supplement"] = "narrate"
    foe_defeat: Literal["expedition", "guild"] = "expedition"
    flee_foe: Literal["sheet", "mercy"] = "sheet"
    boss_intrusion: Literal["on", "off"] = "on"
    xp_floor: Literal["highest", "last"] = "highest"
    belongings: Literal["shared", "personal"] = "shared"
    own_skills: Literal["on", "off"] = "on"
    boss_days: Days = 30
    fate: Literal["ask", "auto", "never"] = "ask"
    policy: Literal["cautious", "bold", "random"] = "cautious"
    classes: Literal["off", "on"] = "off"
    forks: Literal["off", "on"] = "off"
    foe_hunt: Literal["off", "on"] = "off"
    milestones: Literal["off", "on"] = "off"
    services: Literal["off", "on"] = "off"
    story: Literal["off", "on"] = "off"
    tips: Literal["off", "on"] = "off"


_SOLO = ["open_events=supplement", "enemy_turns=auto", "flee_foe=mercy", "boss_intrusion=off"]
CAMPAIGN = [
    f"{key}=on" for key in ("classes", "forks", "foe_hunt", "milestones", "services", "story", "tips")
]
PRESETS = {
    "standard": [],
    "literal": ["intrusion_step=floor", "threshold=exact"],
    "solo": _SOLO,
    "gentle": ["intrusion_step=floor", "enemy_level=random", "flee_foe=mercy"],
    "campaign": [*_SOLO, *CAMPAIGN],
}

FightKind = Literal["ordinary", "event", "boss", "foe"]
Side = Literal["party", "enemies"]


class Offer(Struct):
    hp: int = 0
    mp: int = 0


class Combat(Struct, kw_only=True, omit_defaults=True):
    """Holds enemies before the party: met, being paid for (T15), or being fought (T19)."""

    kind: FightKind
    enemies: dict[str, Enemy] = {}
    numbered: int = 0  # ids given out, so that a removed enemy's is not used again
    bonus: int = 0  # the chart's, to the combat value
    stage: Literal["met", "paying", "fighting"] = "met"
    surprised: Side | None = None
    guards_chest: bool = False
    sealed: bool = False  # the F.O.E. cannot hear it (T40)
    offers: dict[str, Offer] = {}
    round: int = 0
    turn: str | None = None
    spent: list[Literal["move", "move_skill", "minor"]] = []  # in this turn
    done: list[str] = []  # have had this round's turn
    waiting: list[str] = []  # have put this round's turn off (T31)
    fallen: list[str] = []  # whose fall no skill has yet been offered for
    escaped: list[str] = []
    engagements: dict[str, int] = {}
    tried: dict[str, list[str]] = {}  # who has tried to identify each kind (T37)

    def add(self, enemy: Enemy) -> None:
        """Give an enemy the next id, and a place in the enemies' first engagement."""
        self.numbered += 1
        enemy.id = f"e{self.numbered}"
        self.enemies[enemy.id] = enemy
        self.engagements[enemy.id] = ENEMIES_START

    def remove(self, enemy: Enemy) -> None:
        del self.enemies[enemy.id]
        self.engagements.pop(enemy.id, None)

    @property
    def masters(self) -> list[Enemy]:
        """Return the boss or F.O.E. without its escort; or all who stand in for one
        that the GM has removed.
        """
        if self.kind not in ("boss", "foe"):
            return []
        return [self.enemies[MASTER]] if MASTER in self.enemies else list(self.enemies.values())

    @property
    def master_beaten(self) -> bool:
        return bool(self.masters) and all(master.hp == 0 for master in self.masters)

    @property
    def timings_left(self) -> tuple[Timing, ...]:
        """Return the timings of the skills that the actor may still use."""
        taken = {"move" if action == "move_skill" else action for action in self.spent}
        return tuple(timing for timing in (*ACTION_TIMINGS, *FREE_TIMINGS) if timing not in taken)

    @property
    def value(self) -> int:
        """Return the combat value: twice the enemies' total level, plus the chart's bonus (T14).

        It does not fall as they do.
        """
        return 2 * sum(map(_LEVEL, self.enemies.values())) + self.bonus


def stratum_of(floor: int) -> int:
    return (floor - 1) // FLOORS_A_STRATUM + 1


class GuardFight(Struct, tag_field="do", tag="guards"):
    guards: Guards
    guards_chest: bool = False


class Tracks(Struct, tag_field="do", tag="tracks"):
    """Stands for coming upon the F.O.E.'s tracks (T41)."""


class StoryScene(Struct, tag_field="do", tag="scene"):
    key: str  # of its episode
    stage: Literal["opening", "choice"] = "opening"


class Fork(Struct):
    """Holds one of the two ways on (T40)."""

    way: str  # its id in the content, which is a secret until its sign is read
    path: Name
    sign: Name = ""
    sense: int = 0  # that it takes to read the sign


class Due(Struct):
    """Holds an effect still to come in this area, with the mark of the row that called for it."""

    effect: Effect | GuardFight | Tracks | StoryScene
    mark: Mark
    actor: str | None = None


class Expedition(Struct, kw_only=True):
    """Holds what lasts until the party is back in town."""

    earned: Earned = field(default_factory=Earned)
    tallied: Experience = field(default_factory=Experience)  # already given out mid-tower
    gold_at_start: int = 0  # in all the purses
    found: list[Item] = []
    foes_beaten: list[int] = []  # by stratum
    bosses_beaten: list[int] = []
    wounded_bosses: dict[int, Combat] = {}  # by stratum (T12)
    wariness: int = 0  # what the F.O.E. has learnt of the party's hiding (T41)
    events: list[str] = []  # the open events that have come up, by chart and row (T40)
    rooms: dict[int, int] = {}  # how many of each stratum's have been described (T43)


class Tower(State, kw_only=True):
    rules: TowerSwitches
    party: dict[str, Hero]
    guild: str | None = None
    detached: bool = False  # the guild's characters and purse were out with another table
    annals: Annals = field(default_factory=Annals)
    gold: int = 0
    items: list[Item] = []
    lookout: str | None = None  # None: the GM rolls (T10)
    start_floor: int = 1
    floor: int = 1
    area: int = 0  # 0 is town
    areas: int = 0
    visited: list[int] = []
    scenery: int = 0  # where this floor's descriptions start in its stratum's list
    room: int | None = None  # this area's description, with `story=on`
    forks: list[Fork] = []
    forks_from: int = 0  # the area that they lead on from
    scouted: bool = False  # someone has tried to read their signs
    scene: int = 0
    intrusion: int = 0
    foe_away_in: int = 0  # the stratum whose F.O.E. the guild's ledger last had as beaten (T13)
    combat: Combat | None = None
    fights: int = 0  # how many have begun at this table
    agenda: list[Due] = []  # next first; a fight holds it up, and leaving the area drops it
    left_open: list[Due] = []  # our supplements to what has only been narrated in this area (T22)
    chest_at_stake: bool = False  # the next enemies met guard a chest
    stairs_open: bool = False  # on a boss floor
    lineup: Combat | None = None  # enemies that the GM has ready
    bad_statuses: dict[BadStatus, Status] = {}  # as the GM has filled them in (T36)
    answering: list[tuple[str, str]] = []  # whose skills are under way, so that none answers itself
    expedition: Expedition = field(default_factory=Expedition)
    after_play: AfterPlay | None = None  # from reaching town until leaving it

    @property
    def stratum(self) -> int:
        """Return the stratum, which is five floors (T3)."""
        return stratum_of(self.floor)

    @property
    def highest_open(self) -> int:
        """Return the highest stratum that the party has opened, or that the GM starts it in."""
        return max(self.annals.strata_open, self.stratum)

    @property
    def in_town(self) -> bool:
        return self.area == 0

    @property
    def boss_is_next(self) -> bool:
        """Return whether the next step forward is up to a boss's floor."""
        return self.area == self.areas and (self.floor + 1) % FLOORS_A_STRATUM == 0

    @property
    def foe_is_away(self) -> bool:
        """Return whether the stratum's F.O.E. is beaten, for views and policies, which have no ledger."""
        return self.stratum in self.expedition.foes_beaten or self.stratum == self.foe_away_in

    @property
    def on_boss_floor(self) -> bool:
        return self.floor % FLOORS_A_STRATUM == 0 and not self.in_town

    @property
    def fight(self) -> Combat | None:
        """Return the combat, once it is being fought in full."""
        combat = self.combat
        return combat if combat and combat.stage == "fighting" else None

    @property
    def total_level(self) -> int:
        return sum(map(_LEVEL, self.party.values()))

    @property
    def mean_level(self) -> int:
        return self.total_level // len(self.party)

    @property
    def unskilled(self) -> list[str]:
        """Return those with no skill that can be run."""
        return [
            hero.id
            for hero in self.party.values()
            if not hero.skills and not any(skill.runs for skill in hero.own.values())
        ]

    @property
    def fighters(self) -> list[Fighter]:
        """Return the party and the enemies before it, the fallen too."""
        combat = self.combat
        return [*self.party.values(), *combat.enemies.values()] if combat else [*self.party.values()]

    @property
    def fortunes(self) -> int:
        """Return a number that changes as the party's do, to vary small talk without drawing a lot."""
        return len(self.annals.history) + len(self.items)

    @property
    def standing(self) -> list[Hero]:
        """Return those who roll when everyone does. Only the GM's `set` leaves nobody; then all do."""
        return [hero for hero in self.party.values() if hero.hp] or list(self.party.values())

    @property
    def all_gold(self) -> int:
        return self.gold + sum(hero.gold for hero in self.party.values())

    @property
    def all_items(self) -> list[Item]:
        return self.items + [item for hero in self.party.values() for item in hero.bag]

    def owned_items(self) -> list[tuple[str | None, Item]]:
        """Return each piece with its owner: first the party's, which has None, and then each bag's (T38)."""
        shared: list[tuple[str | None, Item]] = [(None, item) for item in self.items]
        return shared + [(name, item) for name, hero in self.party.items() for item in hero.bag]

    def items_of(self, owner: str | None) -> list[Item]:
        return self.items if owner is None else self.party[owner].bag

    def purse_of(self, owner: str | None) -> "Tower | Hero":
        return self if owner is None else self.party[owner]

    def schedule(self, effects: Sequence[Effect], mark: Mark, actor: str | None = None) -> None:
        """Put effects next, in their order."""
        for effect in reversed(effects):
            self.agenda.insert(0, Due(effect, mark, actor))

    def present(self, side: Side) -> list[Fighter]:
        """Return those of a side who are on their feet and have not got away."""
        combat = self.combat
        fighters = self.party if side == "party" else combat.enemies if combat else {}
        up: list[Fighter] = [one for one in fighters.values() if one.hp]
        return [one for one in up if one.id not in combat.escaped] if combat and combat.escaped else up

    def allies(self, fighter: Fighter) -> list[Fighter]:
        return self.present("party" if fighter.is_player else "enemies")

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        return self.present("enemies" if fighter.is_player else "party")

    def engaged(self, one: Fighter, other: Fighter) -> bool:
        places = self.combat.engagements if self.combat else {}
        return places.get(one.id) == places.get(other.id)

    @property
    def actor(self) -> Fighter | None:
        """Return whose turn it is."""
        return self.fighter(self.combat.turn) if self.combat and self.combat.turn else None

    def fighter(self, who: str) -> Fighter | None:
        return self.party.get(who) or (self.combat.enemies.get(who) if self.combat else None)

    def hides(self, fighter: Fighter, seat: Seat = ONLOOKER) -> bool:
        """Return whether a fighter's figures and skills are kept from a seat, or from the players (T37)."""
        if self.rules.identify == "off" or seat.is_gm or not isinstance(fighter, Enemy):
            return False
        return fighter.species not in self.annals.identified

    def veiled(self, fighter: Fighter, words: Atom, instead: Atom = "?") -> Atom:
        """Return something about a fighter's figures or skills, for those who may know it."""
        return Veiled(words, instead) if self.hides(fighter) else words

    def hides_dice(self, roll_id: str, roller: str) -> bool:
        fighter = self.fighter(roller)
        return bool(fighter and self.hides(fighter)) and roll_id != "drop"  # the party rolls for drops

    def hides_status(self, fighter: Fighter, status: Status, seat: Seat = ONLOOKER) -> bool:
        """Return whether a status's figures are kept from a seat. The party knows the harm that it does."""
        return self.hides(fighter, seat) and not (status.harmful and status.source != fighter.id)


TowerPlay = Play[Tower, Content]
