"""What characters earn and carry: experience, gold and items."""

from functools import cache, lru_cache

from msgspec.structs import replace

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.powers import Power, Status
from tansaku._games.rounds.content.srd.files import written
from tansaku._games.rounds.content.srd.naming import bare
from tansaku._games.rounds.content.stat_blocks import XP_BY_RATING
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import Item
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Name, Refusal, spellings

MOST_OF_AN_ITEM = 9_999
MOST_ITEMS = 200  # kinds, for one character
MOST_HOARDED = 9_999_999  # of experience or gold

_SHARED_OUT = Status(id="xp-shared", quiet=True)


class Potion(Power, frozen=True, kw_only=True):
    also: tuple[str, ...] = ()


@cache
def potions() -> list[Potion]:
    return convert(list(written("potions.toml").values()), list[Potion])


@lru_cache(maxsize=1024)
def _spelled(name: Name) -> frozenset[str]:
    """Return the ways of writing an item's name. A potion has all of its list's."""
    own = {bare(spelling) or spelling for spelling in spellings(name)}
    listed = ({bare(one) for one in (*spellings(potion.name), *potion.also)} for potion in potions())
    return frozenset(next((names for names in listed if names & own), own))


@lru_cache(maxsize=1024)
def item_power(name: Name) -> Power | None:
    """Return what using an item does, if the table runs that."""
    names = _spelled(name)
    potion = next((one for one in potions() if bare(spellings(one.name)[0]) in names), None)
    return potion and replace(potion, name=name)


def item_names(item: Item) -> list[Name]:
    """Return all that an item may be typed as."""
    potion = next((one for one in potions() if _spelled(one.name) == _spelled(item.name)), None)
    return [item.name, *((potion.name, *potion.also) if potion else ())]


def held(hero: Creature, name: Name) -> Item | None:
    return next((item for item in hero.items if _spelled(item.name) & _spelled(name)), None)


def add_item(hero: Creature, name: Name, count: int) -> Item:
    if not (item := held(hero, name)):
        hero.items = [*hero.items, item := Item(name=name, count=0)]
    item.count += count
    if item.count > MOST_OF_AN_ITEM or len(hero.items) > MOST_ITEMS:
        raise Refusal("belongings.too_many", name=hero.label, kinds=MOST_ITEMS, most=MOST_OF_AN_ITEM)
    return item


def take_item(hero: Creature, name: Name, count: int) -> Item:
    """Take some of an item away, and return it with the count that is left."""
    item = held(hero, name)
    if not item or item.count < count:
        raise Refusal("belongings.too_few", name=hero.label, item=name, left=item.count if item else 0)
    item.count -= count
    hero.items = [one for one in hero.items if one.count]
    return item


def add_gold(hero: Creature, amount: int) -> None:
    if hero.gold + amount < 0:
        raise Refusal("belongings.too_poor", name=hero.label, left=hero.gold)
    if hero.gold + amount > MOST_HOARDED:
        raise Refusal("belongings.too_rich", most=MOST_HOARDED)
    hero.gold += amount


def beaten(scene: Scene) -> list[Creature]:
    """Return the killed and captured monsters whose worth is not yet shared out.

    One that the party has never discovered is left out, since the sum would betray it.
    """
    return [
        monster
        for monster in scene.monsters
        if monster.letter and (monster.dead or monster.held_by or not monster.hp)
        if all(status.id != _SHARED_OUT.id for status in monster.statuses)
    ]


def unshared_worth(scene: Scene) -> int:
    return sum(monster.xp or XP_BY_RATING.get(monster.cr or "", 0) for monster in beaten(scene))


def count_as_shared(scene: Scene) -> None:
    for monster in beaten(scene):
        monster.statuses = [*monster.statuses, _SHARED_OUT]
