"""A fighter's figures as variables in dice, such as `{感知}`."""

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower


def sheet_values(tower: Tower, content: Content, who: str) -> dict[str, str]:
    """Return what `{感知}` stands for, by catalogue key.

    `命中` and `回避` are bonuses, as in chat palettes.
    """
    fighter = tower.fighter(who)
    if not fighter:
        return {}
    hit, damage, evade = (read(content, fighter) for read in (figures.hit, figures.damage, figures.evade))
    values = {
        **{field: getattr(fighter, field) for field in ("level", "hp", "max_hp", "mp", "max_mp")},
        "hit": hit.bonus,
        "hit_dice": hit.count,
        "attack": damage.bonus,
        "attack_dice": damage.count,
        "damage": damage,
        "evade": evade.bonus,
        "evade_dice": evade.count,
        "pdef": figures.defence(content, fighter, "physical"),
        "mdef": figures.defence(content, fighter, "magic"),
        "initiative": figures.initiative(content, fighter),
        "move": figures.move(content, fighter),
        "intrusion": tower.intrusion,
        "floor": tower.floor,
        "stratum": tower.stratum,
    }
    checks = {}
    if isinstance(fighter, Hero):
        checks = _checks(content, fighter)
        values |= {name: figures.ability(content, fighter, name) for name in ABILITIES} | {
            "fate": fighter.fate,
            "max_fate": fighter.max_fate,
            "fate_limit": figures.fate_limit(content, fighter),
            "gold": fighter.gold if tower.rules.belongings == "personal" else tower.gold,
        }
    return checks | {f"field.{field}": str(value) for field, value in values.items()}


def _checks(content: Content, hero: Hero) -> dict[str, str]:
    """Return each check's bonus and number of dice.

    `{筋力判定}` is the ability itself, unless a sheet or a palette tells the two apart.
    """
    values = {}
    for name in (*ABILITIES, *NAMED_CHECKS):
        dice = figures.check(content, hero, name)
        values[f"check_value.{name}_check_dice"] = str(dice.count)
        if name in NAMED_CHECKS or name in hero.checks or hero.palette:
            values[f"check_value.{name}_check"] = str(dice.bonus)
    return values
