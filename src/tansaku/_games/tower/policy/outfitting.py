"""The built-in player's errands in the solo campaign: skills, bait, supports and the lift (T39 to T42)."""

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.commands.recruiting import Train
from tansaku._games.tower.commands.shop import Buy
from tansaku._games.tower.commands.venturing import Lift, Sponsor
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.policy import merit, reckoning
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.rules.campaign import hunting, lessons, services
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town import shop


def choose_skill(tower: Tower, content: Content) -> Move | None:
    for hero in tower.party.values() if tower.rules.classes == "on" else ():
        if offered := lessons.on_offer(content, hero):
            gains = {
                key: merit.skill_gain(tower, content, hero, lessons.next_skill(content, hero, key))
                for key in offered
            }
            return Train(hero.id, max(gains, key=gains.__getitem__))
    return None


def buy_bait(tower: Tower, content: Content) -> Move | None:
    bait = hunting.bait_for(content, tower.stratum)
    if tower.rules.foe_hunt == "off" or not bait or bait not in shop.stock(tower, content):
        return None
    is_short = len(hunting.baits(tower, content)) < policy_of(tower).baits
    return Buy(bait.name) if is_short and shop.price(bait) <= tower.gold else None


def _lift(tower: Tower) -> Lift | None:
    """Return the lift to take: only in a stratum that is yet to be cleared."""
    floors = services.lift_floors(tower) if tower.annals.strata_open <= tower.stratum else ()
    return next(
        (Lift(floor) for floor in reversed(floors) if services.fare(tower, floor) <= tower.gold), None
    )


def take_lift(tower: Tower, _content: Content) -> Move | None:
    return _lift(tower)


def _is_a_step_up(hero: Hero, item: Item) -> bool:
    worn = hero.gear.get(item.slot) if item.slot else None
    return not worn or (item.value > worn.value and not worn.legendary)


def spend_the_rest(tower: Tower, content: Content) -> Move | None:
    """Buy the gear or support that gains most for its price, and keep the lift's fare."""
    lift = _lift(tower)
    budget = tower.gold - (services.fare(tower, lift.floor) if lift else 0)
    offers: list[tuple[float, Move]] = [
        (gain / max(shop.price(item), 1), Buy(item.name, wearer=hero.id))
        for item in shop.stock(tower, content)
        if item.slot and shop.price(item) <= budget
        for hero in tower.party.values()
        if _is_a_step_up(hero, item)
        and (gain := reckoning.gain_from(tower, content, hero, item)) >= reckoning.NOTICEABLE_GAIN
    ]
    for key, price in services.supports_on_sale(tower, content).items():
        if price <= budget:
            skill, heroes = services.next_support(tower, content, key), list(tower.party.values())
            gain = merit.skill_gain(tower, content, heroes[0], skill) * (len(heroes) if skill.standing else 1)
            offers.append((gain / max(price, 1), Sponsor(key)))
    worth, move = max(offers, key=lambda offer: offer[0], default=(0, None))
    return move if worth > 0 else None
