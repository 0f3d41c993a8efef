"""What else gold buys in town: guild supports, and a lift up the tower (T42)."""

from msgspec.structs import replace

from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.skill_owners import OfGuild
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Tower, TowerPlay
from tansaku._wording import Refusal

FARE = 400  # for each floor that the lift passes, times the stratum


@by_content
def _support_skill(content: Content, key: str, level: int) -> Skill:
    return replace(content.supports[key].skill(key, level, "T42"), of_guild=True)


def support_level(tower: Tower, key: str) -> int:
    return next((skill.level for skill in tower.annals.supports.values() if skill.lesson == key), 0)


def next_support(tower: Tower, content: Content, key: str) -> Skill:
    return _support_skill(content, key, support_level(tower, key) + 1)


def supports_on_sale(tower: Tower, content: Content) -> dict[str, int]:
    """Return the price of each support that can be bought or raised."""
    if tower.rules.services == "off":
        return {}
    own = {key: skill for key, skill in tower.annals.supports.items() if not skill.lesson}
    return {
        key: support.price * (support_level(tower, key) + 1)
        for key, support in content.supports.items()
        if support.stock <= tower.highest_open
        and support_level(tower, key) < support.most
        and not learning.named(own, support.name)
    }


def buy_support(play: TowerPlay, key: str, price: int) -> None:
    """Buy a support, or its next SL (T42)."""
    tower = play.state
    _pay(tower, price)
    skill = next_support(tower, play.content, key)
    OfGuild(tower, play.content).put(skill, learning.named(tower.annals.supports, skill.name))
    play.tell(
        "service.support", skill=skill.name, level=skill.level, note=skill.note, cost=price, purse=tower.gold
    )


def lift_floors(tower: Tower) -> range:
    """Return the floors of the starting stratum that the party has reached, but not its first or last."""
    if tower.rules.services == "off":
        return range(0)
    return range(tower.floor + 1, min(tower.annals.highest_floor + 1, tower.stratum * FLOORS_A_STRATUM))


def fare(tower: Tower, floor: int) -> int:
    return FARE * tower.stratum * (floor - tower.floor)


def take_lift(play: TowerPlay, floor: int) -> None:
    """Pay to begin this one expedition on a higher floor (T42)."""
    tower = play.state
    _pay(tower, cost := fare(tower, floor))
    tower.floor = floor
    play.tell("service.lift", floor=floor, cost=cost, purse=tower.gold)


def _pay(tower: Tower, cost: int) -> None:
    if cost > tower.gold:
        raise Refusal("service.short", cost=cost, purse=tower.gold)
    tower.gold -= cost
