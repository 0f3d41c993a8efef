"""What a party has done: experience, requests, and the annals that a guild keeps."""

from datetime import date

from msgspec import Struct, field
from msgspec.structs import asdict

from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.content.schema import Request
from tansaku._wording import Name


class Award(Struct):
    reason: Name
    points: int


class OwnAward(Award):
    """Holds one player's own after-play line (T38)."""

    key: str = ""  # among the content's `merits`; empty for a reason that the GM typed
    given: bool = False  # its points are in the character's experience


class Earned(Struct, kw_only=True):
    """Holds what an expedition has done that gives experience (T25)."""

    highest_floor: int = 0
    bosses: list[int] = []  # by stratum
    requests: list[Award] = []
    enemy_levels: int = 0
    extra: list[Award] = []
    own: dict[str, list[OwnAward]] = {}  # by character


class Experience(Struct, kw_only=True):
    floors: int = 0
    bosses: int = 0
    requests: int = 0
    enemies: int = 0
    extra: int = 0

    @property
    def total(self) -> int:
        return self.floors + self.bosses + self.requests + self.enemies + self.extra

    def plus(self, other: "Experience") -> "Experience":
        return Experience(**{part: points + getattr(other, part) for part, points in asdict(self).items()})

    def beyond(self, other: "Experience") -> "Experience":
        """Return how far each part exceeds the other's."""
        return Experience(
            **{part: max(points - getattr(other, part), 0) for part, points in asdict(self).items()}
        )


class AfterPlay(Struct, kw_only=True):
    """Holds what an expedition came to."""

    earned: Earned
    xp: Experience  # given on reaching town
    earlier: Experience | None = None  # tallied on the way; an older save does not say
    loot: list[Item] = []
    floor: int  # the one that experience counts
    gold: int  # gained since leaving town


class Errand(Struct, kw_only=True):
    """Holds a request that the party has taken."""

    key: str  # its place on the board; empty for the GM's own
    request: Request
    beaten: int = 0
    found: int = 0  # pieces since it was taken, which alone count with `story=on`
    finished: bool = False


class Trip(Struct, kw_only=True):
    day: date
    names: list[str]
    floor: int
    bosses: list[int]
    xp: int
    gold: int
    carried: bool


class CampaignRecord(Struct, kw_only=True, omit_defaults=True):
    """Holds what the solo campaign remembers. Numbers for keys are strata."""

    departed: list[str] = []  # whose names stay theirs, with their links and orders (T39)
    habits: dict[int, int] = {}  # how many of each F.O.E.'s are known (T41)
    hunted: list[int] = []
    materials: dict[str, int] = {}  # each enemy's drops that the shop has bought (T42)
    given: list[str] = []  # episodes (T43)
    closed: list[str] = []
    unpaid: list[str] = []
    deeds: list[str] = []
    rooms: dict[int, list[int]] = {}  # that have been described, the oldest first
    said: dict[str, int] = {}  # whose turn it is to speak, and which line, by occasion
    tips: list[str] = []  # that have been told (T44)


class Annals(Struct, kw_only=True):
    """Holds what lasts from one expedition to the next, beside the characters, the purse and the items."""

    highest_floor: int = 0
    strata_open: int = 1
    errands: list[Errand] = []
    settled: dict[str, int] = {}  # how long the history was when each request was paid
    history: list[Trip] = []
    identified: list[str] = []  # kinds of enemy (T37)
    supports: dict[str, Skill] = {}  # by name; any member may use one (T30)
    item_uses: dict[str, Skill] = {}  # what the table has said that the items of each name do
    campaign: CampaignRecord = field(default_factory=CampaignRecord)
