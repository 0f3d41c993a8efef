"""A guild's supports and its items' effects: one record of each, copied to where the rules look (T30)."""

from collections.abc import Collection

from msgspec.structs import replace

from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.terms import Period
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Name, fold, spellings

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
        spent = _spent(tower)
        for hero in tower.party.values():
            hero.uses = _with_counts(hero, spent)
    for skill in tower.annals.item_uses.values():
        put_on_items(tower, skill.name, skill)


def benched(tower: Tower, roster: dict[str, Hero]) -> dict[str, Hero]:
    """Return a roster whose counts of the supports' uses are the party's, for those who join it later."""
    if not tower.annals.supports:
        return roster
    spent = _spent(tower)
    return {name: replace(hero, uses=_with_counts(hero, spent)) for name, hero in roster.items()}


def put_on_items(tower: Tower, name: Name, use: Skill | None) -> None:
    """Give every piece of that name an effect, or with None take it away."""
    wanted = set(map(fold, spellings(name)))
    piles: list[list[Item]] = [
        tower.items,
        tower.expedition.found,
        *(one.bag for one in tower.party.values()),
    ]
    for pile in piles:
        for place, item in enumerate(pile):
            if item.use != use and not wanted.isdisjoint(map(fold, spellings(item.name))):
                pile[place] = replace(item, use=use)


def _held(hero: Hero) -> Collection[str]:
    return [key for key, skill in hero.own.items() if skill.of_guild]


def _spent(tower: Tower) -> Counts:
    """Return each support's spent uses. One who has just joined has counted none of them."""
    spent: Counts = {}
    for hero in tower.party.values():
        for per, counts in hero.uses.items():
            for key in counts.keys() & _held(hero):
                spent.setdefault(per, {})[key] = max(counts[key], spent.get(per, {}).get(key, 0))
    return spent


def _with_counts(hero: Hero, spent: Counts) -> Counts:
    held, own = _held(hero), hero.own.keys() - _held(hero)
    merged = {
        per: {key: count for key, count in hero.uses.get(per, {}).items() if key not in held}
        | {key: count for key, count in spent.get(per, {}).items() if key not in own}
        for per in hero.uses | spent
    }
    return {per: counts for per, counts in merged.items() if counts}
