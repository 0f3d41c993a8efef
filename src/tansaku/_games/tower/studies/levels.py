"""The same party at another level, for comparing levels."""

from tansaku._engine.codec import clone
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town import levelling
from tansaku._wording import Refusal

HIGHEST_LEVEL = 99
GOLD_A_POINT = 20  # of the experience that the levels cost


def at_level(tower: Tower, content: Content, level: int) -> Tower:
    """Return a copy with everyone at this level, by their class's growth, which runs backwards for a lower
    one.

    Each level gained also brings gold, which the built-in player spends in town before it sets out.
    """
    if not 1 <= level <= HIGHEST_LEVEL:
        raise Refusal("expedition.no_such_level", level=level, most=HIGHEST_LEVEL)
    tower = clone(tower)
    for hero in tower.party.values():
        if hero.level == level:
            continue
        growth = levelling.growth_of(content, hero)
        if not growth:
            known = [growth.name for growth in content.growth.values()]
            raise Refusal("expedition.no_growth", name=hero.id, known=known)
        tower.gold += GOLD_A_POINT * sum(map(levelling.cost, range(hero.level, level)))
        if tower.rules.classes == "on":  # the built-in player chooses these skills in town
            growth = levelling.with_lessons(content, hero, growth)
            hero.lessons_due += max(level - hero.level, 0)
        levelling.grow_to(hero, growth, level)
        _keep_playable(hero)
    return tower


def _keep_playable(hero: Hero) -> None:
    """Lift any figure that has fallen too low to play.

    A sheet may have grown more slowly than its class's table, which then takes back too much.
    """
    for field, least in (("hp", 1), ("mp", 0), ("fate", 0)):
        for name in (field, f"max_{field}"):
            setattr(hero, name, max(getattr(hero, name), least))
    hero.capacity, hero.move = max(hero.capacity, 0), max(hero.move, 0)
    hero.abilities = {ability: max(bonus, 0) for ability, bonus in hero.abilities.items()}
