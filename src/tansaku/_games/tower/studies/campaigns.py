"""Whole campaigns: expedition after expedition from town, until the last stratum's boss falls."""

from collections import Counter
from random import Random

from tansaku._engine.moves import Move
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.commands.exploring import Return
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.copies import fresh_copy
from tansaku._games.tower.policy.autopilot import AUTOPILOT, next_move
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.procedure import lose
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.studies.expeditions import MOST_MOVES
from tansaku._studies.experiments import Measure, Observed
from tansaku._studies.tallies import Tally
from tansaku._wording import Atom, phrase

MOST_EXPEDITIONS = 30
_CLEARED = Measure("summary", "", "cleared")


def _cleared_by(expedition: int) -> Measure:
    return Measure("cleared_by", str(expedition), "cleared_by")


def headline(tally: Tally) -> dict[str, float | None]:
    """Return the share of campaigns that were finished, and the median of those ones' expeditions."""
    if not (cleared := tally.get(_CLEARED)):
        return {"cleared": None, "expeditions": None}
    by = {number: tally[_cleared_by(number)].total for number in range(1, MOST_EXPEDITIONS + 1)}
    middle = [
        next(number for number, count in by.items() if count > place)
        for place in ((cleared.total - 1) // 2, cleared.total // 2)
        if cleared.total
    ]
    return {"cleared": cleared.total / cleared.n, "expeditions": sum(middle) / 2 if middle else None}


class Campaigns:
    def __init__(self, tower: Tower, content: Content) -> None:
        self.tower, self.content = fresh_copy(tower), content

    def run(self, generator: Random) -> Observed:
        campaign = Campaign(fresh_copy(self.tower), self.content, generator)
        campaign.play()
        tower, counts, trips = campaign.state, campaign.counts, campaign.expeditions
        summary: dict[str, bool | int] = {
            "cleared": campaign.is_cleared,
            "areas": counts[Happening.AREA_ENTERED],
            "full_fights": counts[Happening.FIGHT_BEGUN],
            "wipes": counts[Happening.FIGHT_LOST],
            "foe": counts[Happening.FOE_APPEARED] > 0,
            "foe_meetings": counts[Happening.FOE_APPEARED],
            "hunted": len(tower.annals.campaign.hunted),
        }
        if campaign.is_cleared:
            summary |= {"expeditions": trips, "last_level": tower.mean_level}
        seen: Observed = {Measure("summary", "", figure): value for figure, value in summary.items()}
        for stratum in range(self.tower.stratum, len(self.content.strata) + 1):
            for figure, value in campaign.strata.get(stratum, {}).items():
                seen[Measure("strata", str(stratum), figure)] = value
        for number in range(1, MOST_EXPEDITIONS + 1):
            seen[_cleared_by(number)] = campaign.is_cleared and trips <= number
        return seen

    def title(self, section: str, row: str) -> Atom:
        if section == "strata":
            return phrase("campaign.stratum", stratum=int(row), name=self.content.stratum(int(row)).name)
        return phrase("campaign.by", count=int(row)) if section == "cleared_by" else row


class Campaign(Simulation[Tower, Content]):
    """Plays one campaign, and counts what happens in it."""

    def __init__(self, tower: Tower, content: Content, generator: Random) -> None:
        super().__init__(AUTOPILOT, tower, content, generator)
        self.expeditions = 0
        self.counts: Counter[object] = Counter()
        self.strata: dict[int, dict[str, int]] = {}

    @property
    def is_cleared(self) -> bool:
        return self.state.annals.strata_open > len(self.content.strata)

    def play(self) -> None:
        while not self.is_cleared and self.expeditions < MOST_EXPEDITIONS:
            self._expedition()

    def take(self, move: Move) -> None:
        move.apply(self)

    def _expedition(self) -> None:
        """Do the errands in town, and climb. One that goes on too long is brought home."""
        tower, before = self.state, len(self.state.annals.history)
        for _ in range(MOST_MOVES):
            if len(tower.annals.history) > before or self.is_cleared:
                break
            self.take(next_move(tower, self.content))
        else:
            if tower.fight:
                lose(self, tower.fight)
            elif not tower.in_town:
                self.take(Return())
        self.expeditions += 1

    def notify(self, happening: object) -> None:
        tower = self.state
        self.counts[happening] += 1
        if happening is Happening.AREA_ENTERED and tower.scene == 1:
            first = {"first_level": tower.mean_level, "tries": 0, "purse_left": tower.gold}
            self.strata.setdefault(tower.stratum, first)["tries"] += 1
