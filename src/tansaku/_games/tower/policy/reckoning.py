"""How the party stands: what it has left, what it risks, and what gear would do for it."""

from operator import attrgetter
from typing import get_args

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.terms import Pool
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.policy import merit
from tansaku._games.tower.rules.campaign import wares
from tansaku._games.tower.rules.chances import chance_of, chances_of, fate_to_spend, net_worth
from tansaku._games.tower.rules.exploration.intrusion import hiding_dice, hiding_target, intrusion_dice
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower

NOTICEABLE_GAIN = 1.5  # the least from gear that is worth paying for
_MOST_FATE = 6
_GAUGES = {pool: (attrgetter(pool), attrgetter(f"max_{pool}")) for pool in get_args(Pool)}
_GEAR_WEIGHTS = {"attack": 1.0, "hit": 1.8, "pdef": 1.4, "mdef": 0.6, "evade": 0.9, "drop": 2.0, "load": 0.1}


def share_left(tower: Tower, pool: Pool) -> float:
    left, most = _GAUGES[pool]
    full: int = sum(map(most, tower.party.values()))
    return float(sum(map(left, tower.party.values())) / full) if full else 1


def fate_to_hand(tower: Tower, content: Content, hero: Hero) -> int:
    if tower.rules.fate == "never" or hero.asked == "never" or hero.fate <= 0:
        return 0
    return max(min(hero.fate, figures.fate_limit(content, hero), _MOST_FATE), 0)


def foe_risk(tower: Tower, content: Content, rise: int) -> float:
    """Return the chance of failing an intrusion check after this rise, with up to two points of anyone's
    Fate.
    """
    if tower.foe_is_away:
        return 0
    return 1 - max(
        chance_of(
            intrusion_dice(content, hero).plus(min(fate_to_hand(tower, content, hero), 2)),
            tower.intrusion + rise,
        )
        for hero in tower.standing
    )


def fate_for_hiding(tower: Tower, content: Content) -> dict[str, int]:
    """Plan the Fate for hiding.

    T11 needs only half to succeed, so only the half who can do it most cheaply spend anything.
    """
    plans: list[tuple[float, str, int]] = []
    for hero in tower.standing:
        dice = hiding_dice(content, hero)
        chances = chances_of(dice, hiding_target(tower), fate_to_hand(tower, content, hero))
        points = fate_to_spend(hero.asked, "hide", chances)
        plans.append((net_worth("hide", chances[points], points), hero.id, points))
    return {who: points for _, who, points in sorted(plans)[len(plans) // 2 :]}


def gain_from(tower: Tower, content: Content, hero: Hero, item: Item) -> float:
    """Return how much better a piece of gear is than what the character has in that place.

    Class gear has trade-offs, so where there is any, each piece is weighed for its wearer.
    """
    if item.slot and tower.rules.classes == "on":
        return (
            merit.gear_gain(content, hero, item, tower.stratum)
            if wares.suits(tower, content, hero, item)
            else 0
        )

    def worth(gear: Item | None) -> float:
        if not gear:
            return 0
        nimble = 2 if hero.evade.count > 2 else 1
        figured = sum(
            by * _GEAR_WEIGHTS.get(stat, 0.8) * (nimble if stat == "evade" else 1)
            for stat, by in gear.bonus.items()
        )
        return figured + 6 * bool(gear.skill)

    return worth(item) - worth(hero.gear.get(item.slot)) if item.slot else 0
