"""A guild's supports and its items' effects: one record of each, copied to where the rules look (T30)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.terms import Period
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Name

Counts = dict[Period, dict[str, int]]


def spread(tower: Tower) -> None:
    """Give each member the supports, with one count of uses, and each piece the effect of its name."""
    supports = tower.annals.supports
    for hero in tower.party.values():
        own = {key: skill for key, skill in hero.own.items() if not skill.of_guild}
        if supports or len(own) < len(hero.own):
            hero.own = own | {key: one for key, one in supports.items() if not learning.named(own, one.name)}
        learning.settle(hero)
    if supports:
        _count_alike(tower, tower.party.values(), tower.party.values())
    for skill in tower.annals.item_uses.values():
        put_on_items(tower, skill.name, skill)


def whole_roster(tower: Tower, recorded: dict[str, Hero]) -> dict[str, Hero]:
    """Return the guild's roster with the party in it, where all have one count of each support's uses."""
    roster = {name: replace(hero) for name, hero in recorded.items()} | tower.party
    if tower.annals.supports:
        has_newcomers = tower.party.keys() - recorded.keys()
        _count_alike(tower, (roster if has_newcomers else tower.party).values(), roster.values())
    return roster


def put_on_items(tower: Tower, name: Name, use: Skill | None) -> None:
    """Give every piece of that name an effect, or with None take it away."""
    piles: list[list[Item]] = [
        tower.items,
        tower.expedition.found,
        *(one.bag for one in tower.party.values()),
    ]
    for pile in piles:
        for place, item in enumerate(pile):
            if item.use != use and same_name(item.name, name):
                pile[place] = replace(item, use=use)


def _shared(tower: Tower, hero: Hero) -> set[str]:
    """Return the keys of the supports, less any that one of the character's own skills has."""
    return tower.annals.supports.keys() - {key for key, skill in hero.own.items() if not skill.of_guild}


def _count_alike(tower: Tower, counters: Iterable[Hero], takers: Iterable[Hero]) -> None:
    """Give the takers the highest count of each support's uses. One who has just joined has counted none."""
    spent: Counts = {}
    for hero in counters:
        for per, counts in hero.uses.items():
            for key in counts.keys() & _shared(tower, hero):
                spent.setdefault(per, {})[key] = max(counts[key], spent.get(per, {}).get(key, 0))
    for hero in takers:
        shared = _shared(tower, hero)
        merged = {
            per: {key: count for key, count in hero.uses.get(per, {}).items() if key not in shared}
            | {key: count for key, count in sorted(spent.get(per, {}).items()) if key in shared}
            for per in hero.uses | spent
        }
        hero.uses = {per: counts for per, counts in merged.items() if counts}
