"""Commands that move items and money among the characters and the party's stock (T38)."""

import re
from typing import Self

from tansaku._engine.moves import Move
from tansaku._engine.words import LARGEST_NUMBER, Candidate, Words
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.belongings import rummaging
from tansaku._games.tower.commands.item_words import Which, read_pieces, take_pieces
from tansaku._games.tower.rules import bags
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay
from tansaku._wording import Name, Phrase, Refusal, Unreadable, fold, phrase

_STOCK = ""  # no character has this name, and None would mean that nothing was read
_GOLD = re.compile(r"([+-]?\d{1,12})(?:g|ゴールド)?", re.ASCII)


class _Handing(Move):
    """Names who gives and who takes. None is the party's stock."""

    access = "member"
    giver: str | None
    taker: str | None

    def require_allowed(self, play: TowerPlay) -> None:
        """Check that the seat plays the giver, or for the stock the taker, and spend what a fight asks."""
        tower, mover = play.state, self.giver or self.taker
        assert mover
        requirements.own_hero(play, mover)
        if tower.fight and self.giver and self.taker:
            _require_within_reach(tower, tower.fight, self.giver, self.taker)
            if not tower.party[self.giver].hp:
                mover = self.taker
        rummaging(play, mover)


def _require_within_reach(tower: Tower, fight: Combat, giver: str, taker: str) -> None:
    if {giver, taker} & {*fight.escaped} or not tower.engaged(tower.party[giver], tower.party[taker]):
        raise Refusal("bag.out_of_reach", giver=giver, taker=taker)


class Hand(_Handing):
    """Hands over items or money: `[FROM] TO ITEM [COUNT|all]`, or `[FROM] TO AMOUNT`."""

    name: Name
    count: int
    which: Which | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        tower = now.state
        giver, taker = _read_ends(words, tower)
        if words.copy().maybe(arguments.items(tower.items_of(giver))) is None:
            if words.maybe(words.terms("field", ["gold"])):
                return HandGold(giver, taker, None if words.keyword("all") else _read_gold(words))
            if _gold_in(words.peek()) is not None:
                return HandGold(giver, taker, _read_gold(words))
        return cls(giver, taker, *read_pieces(words, tower, giver))

    def apply(self, play: TowerPlay) -> None:
        self.require_allowed(play)
        pieces = take_pieces(play.state.items_of(self.giver), self.name, self.count, self.which)
        if not pieces:
            raise Refusal("item.none_like_that", item=self.name)
        bags.hand_items(play, pieces, self.giver, self.taker)


class HandGold(_Handing, tag="hand.gold"):
    amount: int | None  # None: all of it

    def apply(self, play: TowerPlay) -> None:
        self.require_allowed(play)
        if not (amount := self.amount or play.state.purse_of(self.giver).gold):
            raise Refusal("bag.no_gold", owner=bags.owner_label(self.giver))
        bags.hand_gold(play, amount, self.giver, self.taker)


class Split(Move):
    """Shares out that much of the party's purse, or with no amount all of it."""

    access = "leader"
    amount: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(None if words.keyword("all") or not words else _read_gold(words))

    def apply(self, play: TowerPlay) -> None:
        requirements.require_peace(play.state)
        bags.split_gold(play, self.amount or play.state.gold)


def _read_ends(words: Words, tower: Tower) -> tuple[str | None, str | None]:
    """Read who gives and who takes. A player who names only one gives to that one."""
    ends: list[Candidate[str]] = [(hero.id, names) for hero, names in arguments.heroes(tower)]
    ends.append((_STOCK, [Phrase("keyword.stock")]))
    giver = words.pick(phrase("what.giver"), ends)
    if words.seat.character not in tower.party:
        taker = words.pick(phrase("what.taker"), ends)
    elif (second := words.maybe(ends)) is None:
        giver, taker = words.seat.character, giver
    else:
        taker = second
    if giver == taker:
        raise Unreadable("bag.same_ends", usage=words.usage)
    return giver or None, taker or None


def _gold_in(word: str) -> int | None:
    found = _GOLD.fullmatch(fold(word).replace(",", ""))
    return int(found[1]) if found else None


def _read_gold(words: Words) -> int:
    """Read an amount as the log writes it or without the marks: `1,200 G`, `1200G` or `1200`."""
    what = phrase("what.gold")
    amount = _gold_in(word := words.word(what))
    if amount is None or not 1 <= amount <= LARGEST_NUMBER:
        raise Unreadable("words.not_a_number", word=word, what=what, least=1, most=LARGEST_NUMBER)
    if fold(words.peek()) == "g":
        words.word(what)
    return amount


MOVES = (Hand, HandGold, Split)
