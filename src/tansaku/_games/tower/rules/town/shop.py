"""メロディ商会 (T26): it buys at an item's value, and sells at twice that."""

from collections.abc import Sequence

from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import wares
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
    usual = [
        item
        for key, item in content.items.items()
        if item.stock
        and item.stock <= tower.highest_open
        and not wares.is_superseded(tower, content, key, item)
    ]
    return usual + wares.on_sale(tower, content)


def loot(tower: Tower, owner: str | None = None) -> list[Item]:
    """Return what is good for nothing but selling. Pieces that a request asks for are kept back."""
    held = tower.items_of(owner)
    pieces = [
        item for item in held if item.value and not (item.use or item.slot or item.legendary or item.bait)
    ]
    for piece in wanted_for_requests(tower, owner):
        if piece in pieces:
            pieces.remove(piece)
    return pieces


def buy(play: TowerPlay, item: Item, count: int, owner: str | None) -> None:
    """Buy with the party's purse for its stock, or with a character's for their bag."""
    purse, cost = play.state.purse_of(owner), price(item) * count
    if cost > purse.gold:
        said = remark(play, "shop", "short")
        key = "bag.cannot_pay" if owner else "shop.short"
        raise Refusal(key, said=said, name=owner or "", cost=cost, purse=purse.gold)
    purse.gold -= cost
    play.state.items_of(owner).extend([item] * count)
    if owner:
        play.tell("bag.bought", name=owner, item=item.name, count=count, cost=cost, purse=purse.gold)
    else:
        play.tell("shop.bought", item=item.name, count=count, cost=cost, purse=purse.gold)
    speak(play, "shop", "bought")


def sell(play: TowerPlay, pieces: Sequence[Item], owner: str | None) -> None:
    """Pay for pieces that have been taken from their owner's items."""
    purse, takings = play.state.purse_of(owner), sum(piece.value for piece in pieces)
    purse.gold += takings
    if owner:
        play.tell("bag.sold", name=owner, items=item_list(pieces), takings=takings, purse=purse.gold)
    else:
        play.tell("shop.sold", items=item_list(pieces), takings=takings, purse=purse.gold)
    speak(play, "shop", "sold")
    wares.take_materials(play, pieces)
