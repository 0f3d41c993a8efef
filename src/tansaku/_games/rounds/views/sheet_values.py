"""A creature's figures as variables in dice, such as `{知覚}`."""

from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import ABILITIES, SKILLS
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.describing import main_damage
from tansaku._games.rounds.rules.state import Scene


def sheet_values(scene: Scene, _content: Content, who: str) -> dict[str, str]:
    """Return what `{知覚}` stands for, by catalogue key. An ability gives its modifier."""
    creature = scene.creatures[who]
    values: dict[str, object] = {f"skill.{skill}": creature.modifier(skill) for skill in SKILLS}
    values |= {f"ability.{ability}": creature.modifier(ability) for ability in ABILITIES}
    values |= {f"save_of.{ability}": creature.save_modifier(ability) for ability in ABILITIES}
    values |= {
        f"field.{field}": getattr(creature, field)
        for field in ("level", "hp", "max_hp", "initiative", "proficiency")
    }
    values |= {"field.ac": figures.armour_class(creature), "field.speed": figures.speed(creature)}
    if weapon := next((power for power in creature.powers if power.attack is not None), None):
        damage = main_damage(weapon, creature)
        values |= {"field.attack": weapon.attack, "field.damage": damage[0] if damage else 0}
    return {key: str(value) for key, value in values.items()}
