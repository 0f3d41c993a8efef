"""The best answer to a moment, for a character or an enemy (T31)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.policy.weighing import price_of, worth_of_use
from tansaku._games.tower.rules.fighters import Fighter

_NOTICEABLE = 0.05


class Reaction(NamedTuple):
    key: str
    targets: Sequence[Fighter]


def best_reaction(offered: Mapping[str, tuple[Use, list[list[Fighter]]]]) -> Reaction | None:
    """Return the skill and the aim that gain most over their price, if any. A declared one never does."""
    best, most, forecast = None, _NOTICEABLE, None
    for key, (use, ways) in offered.items():
        if not use.skill.runs:
            continue
        assert use.occasion
        forecast = forecast or Appraisal(use.tower, use.content, for_party=use.user.is_player)
        gains = [worth_of_use(forecast, use, way) for way in ways]
        if max(gains, default=0) > most:
            net = max(gains) - price_of(forecast, use.user, key, use.skill, use.occasion.stakes)
            if net > most:
                best, most = Reaction(key, ways[gains.index(max(gains))]), net
    return best
