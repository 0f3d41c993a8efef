"""A fighter's skills, sorted as a forecast asks for them."""

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Fighter

SCARCE = ("scene", "scenario")
_ADDING = ("before_damage", "after_damage", "follow")


class Repertoire:
    """Holds the skills that can be used with nobody to give their figures, as the built-in player must."""

    def __init__(self, content: Content, fighter: Fighter) -> None:
        self.skills = {key: one for key, one in figures.skills_of(content, fighter).items() if one.runs}
        skills = self.skills.values()
        self.attacks = {key: one for key, one in self.skills.items() if one.attack}
        self.reliefs = {
            key: one for key, one in self.skills.items() if any(effect.relieves for effect in one.effects)
        }
        self.follow_ups = [one for one in skills if not one.moments.isdisjoint(_ADDING)]
        self.dearest_cost = max((one.cost for one in skills), default=0)
        self.has_scarce = any(is_scarce(one) for one in (*self.attacks.values(), *self.reliefs.values()))
        self.has_brought = any(one.is_brought for one in skills)


repertoire_of = by_profile(Repertoire)


def is_scarce(skill: Skill) -> bool:
    return bool(skill.limits) and any(limit.per in SCARCE for limit in skill.limits)
