"""Each character's bag and purse, beside the party's (T38).

An `owner` is a character's name, or None for the party's stock.
"""

from collections.abc import Sequence

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.loot import item_list
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Atom, Refusal, phrase


def owner_label(owner: str | None) -> Atom:
    return phrase("bag.stock") if owner is None else owner


def load(hero: Hero) -> int:
    return sum(item.weight for item in hero.bag)


def warn_if_overloaded(play: TowerPlay, owner: str | None) -> None:
    """Say that a bag is too heavy for its owner. As with the party's load, the table decides what follows."""
    hero = None if owner is None else play.state.party[owner]
    if hero and load(hero) > (most := figures.own_capacity(play.content, hero)):
        play.tell("bag.overloaded", name=hero.id, load=load(hero), capacity=most)


def hand_items(play: TowerPlay, pieces: Sequence[Item], giver: str | None, taker: str | None) -> None:
    """Hand over pieces that have been taken from the giver's items (T38)."""
    play.state.items_of(taker).extend(pieces)
    play.tell("bag.handed", giver=owner_label(giver), taker=owner_label(taker), items=item_list(pieces))
    warn_if_overloaded(play, taker)


def hand_gold(play: TowerPlay, amount: int, giver: str | None, taker: str | None) -> None:
    source, target = play.state.purse_of(giver), play.state.purse_of(taker)
    _require_gold(play.state, giver, amount)
    source.gold -= amount
    target.gold += amount
    play.tell(
        "bag.paid",
        giver=owner_label(giver),
        taker=owner_label(taker),
        amount=amount,
        left=source.gold,
        purse=target.gold,
    )


def split_gold(play: TowerPlay, amount: int) -> None:
    """Share out some of the party's purse evenly. What does not divide stays in it (T38)."""
    tower = play.state
    _require_gold(tower, None, amount)
    if not (share := amount // len(tower.party)):
        raise Refusal("bag.too_little", amount=amount, size=len(tower.party))
    for hero in tower.party.values():
        hero.gold += share
        tower.gold -= share
    play.tell("bag.split", share=share, size=len(tower.party), left=tower.gold)


def _require_gold(tower: Tower, owner: str | None, amount: int) -> None:
    if amount > (purse := tower.purse_of(owner).gold):
        raise Refusal("bag.short", owner=owner_label(owner), purse=purse, amount=amount)
