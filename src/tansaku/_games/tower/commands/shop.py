"""Commands for the shop (T26)."""

from typing import Self

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.moves import Move, Question
from tansaku._engine.words import Words
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.belongings import put_on
from tansaku._games.tower.commands.item_words import Which, read_pieces, take_pieces
from tansaku._games.tower.rules import bags
from tansaku._games.tower.rules.campaign import wares
from tansaku._games.tower.rules.loot import item_effect
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.town import requests, shop
from tansaku._games.tower.rules.town.keepers import greeting, remark
from tansaku._wording import Atom, Name, Phrase, Refusal, phrase


class Browse(Question, tag="shop"):
    def apply(self, play: TowerPlay) -> list[Block]:
        tower = play.state
        rows: list[list[Cell]] = [
            [
                item.name,
                Toned(f"{shop.price(item):,}G", "plain" if shop.price(item) <= tower.gold else "quiet"),
                _kind_of(item),
                item_effect(item) + _suits(play, item),
            ]
            for item in shop.stock(tower, play.content)
        ]
        rows += [
            [
                Toned(ware.name, "quiet"),
                "",
                _kind_of(ware),
                [*item_effect(ware), wares.needs(tower, play.content, ware)],
            ]
            for ware in wares.unmade(tower, play.content)
        ]
        purse = phrase("shop.purse", gold=tower.gold, loot=sum(item.value for item in shop.loot(tower)))
        return [*greeting(play, "shop"), Grid(rows), purse, Toned(phrase("shop.how"), "quiet")]


def _kind_of(item: Item) -> Phrase:
    return Phrase(f"slot.{item.slot}") if item.slot else phrase("shop.tool")


def _suits(play: TowerPlay, item: Item) -> list[Atom]:
    classes = wares.class_names(play.content, item)
    return [phrase("recruit.suits", classes=classes)] if classes else []


class Buy(Move):
    """Buys `ITEM [COUNT]`, or `ITEM NAME` for that character to put it on. `own [NAME]` comes first."""

    access = "member"
    name: Name
    count: int = 1
    wearer: str | None = None
    owner: str | None = None  # who pays and keeps it; None is the party

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        tower = now.state
        requirements.require_town(tower)
        stock = shop.stock(tower, now.content)
        owner = arguments.owner(tower, words, stock)
        item = words.pick(phrase("what.ware"), arguments.items(stock))
        if item.slot and (wearer := words.maybe(arguments.heroes(tower))):
            return cls(item.name, wearer=wearer.id, owner=owner)
        return cls(item.name, words.maybe_number(phrase("what.count"), 1, 99) or 1, owner=owner)

    def apply(self, play: TowerPlay) -> None:
        requirements.require_town(play.state)
        item = requirements.item(shop.stock(play.state, play.content), self.name)
        if self.owner:
            play.seat.require_playing(self.owner)
        shop.buy(play, item, self.count, self.owner)
        if self.wearer:
            put_on(play, requirements.own_hero(play, self.wearer), item, self.owner)
        else:
            bags.warn_if_overloaded(play, self.owner)
        requests.notice_progress(play)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.name]


class Sell(Move):
    """Sells pieces of one name or kind, or with no name all the loot."""

    access = "member"
    name: Name | None = None
    count: int = 1
    which: Which | None = None
    owner: str | None = None  # whose bag and purse; None is the party's

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        requirements.require_town(now.state)
        owner = arguments.owner(now.state, words, now.state.items)
        if words.keyword("loot", "all"):
            return cls(owner=owner)
        return cls(*read_pieces(words, now.state, owner), owner=owner)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        requirements.require_town(tower)
        if self.owner:
            play.seat.require_playing(self.owner)
        held = tower.items_of(self.owner)
        if self.name is None:
            pieces = shop.loot(tower, self.owner)
            for piece in pieces:
                held.remove(piece)
        else:
            pieces = take_pieces(held, self.name, self.count, self.which)
        if not pieces:
            raise Refusal("shop.nothing", said=remark(play, "shop", "nothing"))
        if not pieces[0].value:
            raise Refusal("shop.priceless" if pieces[0].legendary else "shop.worthless", item=pieces[0].name)
        shop.sell(play, pieces, self.owner)

    def arguments(self, now: Now) -> list[Atom]:
        return ["loot"]

    def label(self, now: Now) -> Atom:
        return phrase("action.sell", value=sum(item.value for item in shop.loot(now.state)))


MOVES = (Browse, Buy, Sell)
