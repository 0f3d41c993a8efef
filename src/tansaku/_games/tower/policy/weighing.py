"""What one use of a skill gains and costs. Each effect says what it is worth."""

import math
from collections.abc import Sequence

from tansaku._games.tower.abilities import aiming, costs
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import MP_WORTH
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.rules.fighters import Fighter, Hero

# What one use is held back for, in times its user's full HP.
_FOR_A_BOSS = 1.5
_FOR_A_BETTER_MOMENT = 0.08
_FOR_LATER_IN_THE_SCENE = 0.03
_GRAVE_CHECKS = ("cornered", "flee", "hide")  # failing one means the F.O.E., or no escape


def worth_of_use(forecast: Appraisal, use: Use, targets: Sequence[Fighter]) -> float:
    """Return what a use gains. What rides on a brought attack counts only as often as that hits."""
    skill, total = use.skill, 0.0
    rides = skill.is_brought and skill.attack
    for effect in skill.effects:
        for one in effect.recipients(use, targets):
            if effect.fits(use, one):
                worth = effect.worth(use, forecast, one)
                if worth and rides and effect is not skill.attack and effect.whom == "target":
                    worth *= _chance_to_tell(forecast, use, one)
                total += worth
    if skill.attack and (use.user.own or use.user.statuses):
        taints = [one for one in aiming.changes_to(use.content, use.user, skill) if one.inflicts]
        for one in targets if taints and skill.attack.hurts else ():
            total += forecast.worth_of_taints(use, one, taints) * _chance_to_tell(forecast, use, one)
    return total


def _chance_to_tell(forecast: Appraisal, use: Use, target: Fighter) -> float:
    """Return the chance that an attack hits, and leaves its target standing to suffer what follows."""
    felled = min(forecast.damage(use.user, use.skill, target) / max(target.hp, 1), 1)
    return forecast.chance_to_land(use.user, use.skill, target) * (1 - felled**2)


def price_of(forecast: Appraisal, user: Fighter, key: str, skill: Skill, stakes: str = "") -> float:
    """Return what a skill's MP, its Fate and one of its uses are worth. Enemies hold nothing back.

    Less is held back against a boss or an F.O.E., or in a fight that is going badly.
    """
    if not user.is_player:
        return 0
    if skill.fate and isinstance(user, Hero) and user.asked == "never":
        return math.inf  # its player has said to spend no Fate
    if not skill.is_brought:
        return skill.cost * (MP_WORTH * (0.1 if forecast.is_decisive else 0.5))
    price = skill.cost * forecast.mp_price(user) if skill.cost else 0
    price += skill.fate * forecast.fate_price(user) * (0.6 if forecast.is_decisive else 1)
    for per, left in costs.uses_left(forecast.content, user, key, skill).items():
        if per == "scenario":
            pressed = forecast.is_decisive or stakes in _GRAVE_CHECKS or _is_going_badly(forecast)
            price += user.max_hp * (_FOR_A_BETTER_MOMENT if pressed else _FOR_A_BOSS) / max(left, 1)
        elif per == "scene":
            price += user.max_hp * _FOR_LATER_IN_THE_SCENE / max(left, 1)
    return price


def _is_going_badly(forecast: Appraisal) -> bool:
    return bool(forecast.tower.fight and forecast.enemies) and forecast.outlook() < 1
