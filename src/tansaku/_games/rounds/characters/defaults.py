"""The scores, weapons and armour of a character whose sheet gives none."""

from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.srd.equipment import Armour, armours, weapons
from tansaku._games.rounds.content.srd.features import gains
from tansaku._games.rounds.content.srd.races import race_named, races
from tansaku._games.rounds.content.terms import ABILITIES, Ability
from tansaku._wording import Name

STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
_HIGHEST_SCORE = 20
_POINTS_AN_IMPROVEMENT = 2


def default_abilities(class_id: str, race: str | None = None, level: int = 1) -> dict[Ability, int]:
    """Return the standard array in a class's order, with a race's bonuses and the improvements by a level.

    Each point of an improvement goes to the first score in that order that is below 20.
    """
    kind, born = classes().get(class_id), races().get(race_named(race or "") or "")
    scores = dict(zip(kind.priorities, STANDARD_ARRAY, strict=True)) if kind else dict.fromkeys(ABILITIES, 10)
    if born:
        free = [ability for ability in scores if ability not in born.bonuses][: born.free_bonuses]
        scores = {one: score + born.bonuses.get(one, 0) + (one in free) for one, score in scores.items()}
    if kind:
        for _ in range(_POINTS_AN_IMPROVEMENT * sum(at <= level for at in kind.improvements)):
            scores[next(one for one in scores if scores[one] < _HIGHEST_SCORE)] += 1
        for key in (key for key, at in kind.features.items() if at <= level):
            scores = {one: score + gains(key).scores.get(one, 0) for one, score in scores.items()}
    return {ability: scores[ability] for ability in ABILITIES}


def default_weapons(class_id: str) -> tuple[Name, ...]:
    kind = classes().get(class_id)
    return tuple(weapons()[key].name for key in kind.arms) if kind else ()


def default_armour(class_id: str) -> tuple[Armour | None, bool]:
    """Return the armour that a class starts in, and whether it has a shield."""
    kind = classes().get(class_id)
    return (armours().get(kind.armour or ""), kind.shield) if kind else (None, False)
