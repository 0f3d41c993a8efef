"""The built-in player's choice at a fork, and before an F.O.E. that it may bait or hunt (T40, T41)."""

from collections.abc import Mapping

from tansaku._engine.moves import Move
from tansaku._engine.prompts import Option
from tansaku._games.tower.commands.exploring import Next
from tansaku._games.tower.commands.venturing import Hunt
from tansaku._games.tower.content.campaign import Way
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.policy import reckoning
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.rules.campaign import forks, hunting
from tansaku._games.tower.rules.state import Tower

_A_POINT_OF_INTRUSION = 0.05
_WORTH_WATCHING = 0.45  # the chance of hiding, with no Fate
_WORTH_A_BAIT = 0.55


def way_on(tower: Tower, content: Content) -> Move:
    """Return the way that best meets the party's needs, by what it can see of each."""
    if _dares_the_hunt(tower, content):
        return Hunt()
    if not (offered := forks.open_forks(tower)):
        return Next()
    appeals = [_appeal(tower, content, forks.known_way(tower, content, fork)) for fork in offered]
    return Next(1 + appeals.index(max(appeals)))


def _appeal(tower: Tower, content: Content, way: Way | None) -> float:
    if not way:
        return 0.05
    hp, mp = reckoning.share_left(tower, "hp"), reckoning.share_left(tower, "mp")
    fit = min(hp, mp)
    needs = {
        "nothing": 0.05,
        "hp": 1.3 * (1 - fit),
        "mp": 1 - mp,
        "fate": 1 - reckoning.share_left(tower, "fate"),
        "quiet": 0.1 + 0.3 * (1 - fit),
        "loot": 0.45 * fit + 0.3 * bool(way.guards),
        "edge": 0.35,
    }
    danger = (
        (1.2 - fit + 2 * reckoning.foe_risk(tower, content, way.intrusion) * (not way.guards))
        if way.risky
        else 0
    )
    return (
        needs[way.good_for]
        - _A_POINT_OF_INTRUSION * way.intrusion
        - danger * (0.4 if policy_of(tower).gambles else 1)
    )


def _dares_the_hunt(tower: Tower, content: Content) -> bool:
    """Return whether the party could lure the F.O.E. out, and is fit to beat it."""
    if not hunting.may_hunt(tower, content):
        return False
    foe = hunting.make_foe(tower, content, lured=True)
    return Forecast(tower, content, [foe]).outlook() >= policy_of(tower).hunt_outlook


def before_the_foe(tower: Tower, content: Content, offered: Mapping[str, Option]) -> str:
    foe = hunting.make_foe(tower, content)
    if Forecast(tower, content, [foe]).outlook() >= policy_of(tower).foe_outlook and not tower.combat:
        return "fight"
    if "watch" in offered and (offered["watch"].chance or 0) >= _WORTH_WATCHING:
        return "watch"
    is_chancy = "hide" not in offered or (offered["hide"].chance or 0) < _WORTH_A_BAIT
    return "bait" if "bait" in offered and is_chancy else "hide"
