"""メロディ商会 (T26): it buys at an item's value, and sells at twice that."""

from collections.abc import Sequence

from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.loot import item_list
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town.keepers import remark, speak
from tansaku._games.tower.rules.town.requests import wanted_for_requests
from tansaku._wording import Refusal

MARKUP = 2


def price(item: Item) -> int:
    return item.value * MARKUP


def stock(tower: Tower, content: Content) -> list[Item]:
    """Return the shop's stock.

    It grows with each stratum that the party has opened, or that the GM starts it in.
    """
    reached = max(tower.annals.strata_open, tower.stratum)
    return [item for item in content.items.values() if item.stock and item.stock <= reached]


def loot(tower: Tower) -> list[Item]:
    """Return what is good for nothing but selling. Pieces that a request asks for are kept back."""
    pieces = [item for item in tower.items if item.value and not (item.use or item.slot or item.legendary)]
    for piece in wanted_for_requests(tower):
        if piece in pieces:
            pieces.remove(piece)
    return pieces


def buy(play: TowerPlay, item: Item, count: int) -> None:
    tower, cost = play.state, price(item) * count
    if cost > tower.gold:
        raise Refusal("shop.short", said=remark(play, "shop", "short"), cost=cost, purse=tower.gold)
    tower.gold -= cost
    tower.items += [item] * count
    play.tell("shop.bought", item=item.name, count=count, cost=cost, purse=tower.gold)
    speak(play, "shop", "bought")


def sell(play: TowerPlay, pieces: Sequence[Item]) -> None:
    """Pay for pieces that have been taken from the party's items."""
    takings = sum(piece.value for piece in pieces)
    play.state.gold += takings
    play.tell("shop.sold", items=item_list(pieces), takings=takings, purse=play.state.gold)
    speak(play, "shop", "sold")
