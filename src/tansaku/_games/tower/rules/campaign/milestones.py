"""What a stratum's first clearing brings (T42)."""

from tansaku._engine.events import Mark
from tansaku._games.tower.rules.combat.bestiary import level_meant_for
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Tower, TowerPlay
from tansaku._games.tower.rules.town import levelling, requests
from tansaku._games.tower.rules.town.after_play import experience_due
from tansaku._games.tower.rules.town.records import Award
from tansaku._wording import Text

MARK = Mark("T42", "supplement")
REASON = Text("初踏破", "First clearing")


def calls_home(tower: Tower) -> bool:
    """Return whether the party stands where it has just cleared a stratum, with levels waiting in town."""
    has_cleared = tower.on_boss_floor and tower.stairs_open and tower.start_floor == tower.floor + 1
    return tower.rules.milestones == "on" and has_cleared


def clear_stratum(play: TowerPlay) -> None:
    """Reward a stratum's first clearing, and move the party's start up to the next (T42).

    The award is what the middle member lacks for the next stratum's level. Requests' experience is on top.
    """
    tower = play.state
    if tower.rules.milestones == "off":
        return
    level, due = level_meant_for(play.content, tower.stratum + 1), experience_due(tower)
    lacking = sorted(
        sum(map(levelling.cost, range(one.level, level))) - one.xp for one in tower.party.values()
    )
    points = max(lacking[len(lacking) // 2] - (due.total - due.requests), 0)
    if points:
        requests.award(tower, "extra", Award(REASON, points))
    tower.start_floor = tower.stratum * FLOORS_A_STRATUM + 1
    play.tell("milestone.cleared", stratum=tower.stratum, points=points, level=level, floor=tower.start_floor)
