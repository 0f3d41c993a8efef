"""Where the dice of an attack's damage come from, for a player who asks why they are so many (T33, T34)."""

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.rules.combat.attack_dice import damage_stats, own_bonus
from tansaku._wording import Atom, phrase


def damage_parts(use: Use, total: Dice) -> list[tuple[Atom, Dice]]:
    """List what makes up `total`, each with its name. The parts add up to it."""
    attack, user, stats = use.skill.attack, use.user, damage_stats(use)
    assert attack
    is_weapon = attack.kind == "weapon"
    own = use.dice(attack.damage) if attack.damage else Dice()
    parts: list[tuple[Atom, Dice]] = [
        (phrase("field.attack"), user.damage if is_weapon else Dice()),
        (use.skill.name, _sum(own, own_bonus(use, stats))),
        *figures.sources(use.content, user, stats, totalled=is_weapon),
    ]
    known = _sum(*(dice for _, dice in parts))
    parts.append(
        (phrase("preview.other_part"), Dice(total.count - known.count, 6, total.bonus - known.bonus))
    )
    return [(name, dice) for name, dice in parts if dice.count or dice.bonus]


def _sum(*parts: Dice) -> Dice:
    return Dice(sum(dice.count for dice in parts), 6, sum(dice.bonus for dice in parts))
