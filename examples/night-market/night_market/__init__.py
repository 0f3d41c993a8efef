"""Night Market (夜市): traders bid for a sealed box, of which each has had one secret glimpse.

A box is worth one die for each trader, and each trader sees only their own die. The last bidder pays
the bid and takes the worth, and may first double both. After the last box, the richest trader wins.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self

from tansaku.sdk import (
    Atom,
    Audience,
    Autopilot,
    Block,
    Choose,
    Dice,
    Game,
    GameOption,
    Grid,
    Move,
    Option,
    Play,
    Prompt,
    Refusal,
    Seat,
    Setup,
    Situation,
    Start,
    State,
    Switches,
    Toned,
    Voice,
    Words,
    phrase,
)

NAMES = {"ja": ["キツネ", "タヌキ", "ネコ", "カッパ"], "en": ["Fox", "Tanuki", "Cat", "Kappa"]}
PURSE = 30


class MarketSwitches(Switches, frozen=True, kw_only=True):
    boxes: Literal["3", "5"] = "3"


class Market(State, kw_only=True):
    rules: MarketSwitches
    coins: dict[str, int]
    sold: int = 0
    glimpses: dict[str, int] = {}  # the secret dice of the box on sale
    bidders: list[str] = []  # those who have not passed, starting with whoever's turn it is
    bid: int = 0

    @property
    def actor(self) -> str | None:
        return self.bidders[0] if self.bidders else None

    @property
    def is_over(self) -> bool:
        return self.sold >= int(self.rules.boxes)

    @property
    def winners(self) -> list[str]:
        return [name for name, coins in self.coins.items() if coins == max(self.coins.values())]


def start(setup: Setup) -> Start:
    names, count = NAMES[setup.language], setup.options.get("traders", 3)
    if not 2 <= count <= len(names):
        raise Refusal("market.traders", most=len(names))
    return Start(Market(rules=setup.switches, coins=dict.fromkeys(names[:count], PURSE)))


class Offer(Move):
    access = "member"

    def apply(self, play: Play[Market, None]) -> None:
        market, names = play.state, list(play.state.coins)
        if market.bidders or market.is_over:
            raise Refusal("market.no_box")
        play.tell("market.offered", number=market.sold + 1)
        for name in names:
            market.glimpses[name] = play.roll(
                "glimpse", Dice(1), note=name, to=Audience((name,), party=False)
            )
        first = market.sold % len(names)
        market.bidders, market.bid = names[first:] + names[:first], 0


class Bid(Move):
    coins: int

    @classmethod
    def read(cls, words: Words, now: Situation[Market, None]) -> Self:
        return cls(words.number(phrase("what.coins"), 1))

    def arguments(self, now: Situation[Market, None]) -> list[int]:
        return [self.coins]

    def label(self, now: Situation[Market, None]) -> Atom:
        return phrase("market.bid_label", coins=self.coins)

    def apply(self, play: Play[Market, None]) -> None:
        market, name = play.state, own_turn(play)
        if not market.bid < self.coins <= market.coins[name]:
            raise Refusal("market.bad_bid", bid=market.bid, coins=market.coins[name])
        market.bid, market.bidders = self.coins, [*market.bidders[1:], name]
        play.tell("market.bid", name=name, coins=self.coins)
        sell_if_settled(play)


class Pass(Move):
    def apply(self, play: Play[Market, None]) -> None:
        play.tell("market.passed", name=own_turn(play))
        del play.state.bidders[0]
        sell_if_settled(play)


def own_turn(play: Play[Market, None]) -> str:
    """Return whose turn it is, if the seat that moves plays them."""
    if not (name := play.state.actor):
        raise Refusal("market.no_bidding")
    play.seat.require_playing(name)
    return name


def sell_if_settled(play: Play[Market, None]) -> None:
    """Open the box once only its buyer is left, or nobody is."""
    market = play.state
    if len(market.bidders) > (1 if market.bid else 0):
        return
    worth = sum(market.glimpses.values())
    if buyer := market.actor:
        options = [Option("open", phrase("market.open")), Option("double", phrase("market.double"))]
        text = phrase("market.ask", name=buyer, bid=market.bid)
        choice = play.choose(
            lambda: Prompt(id="stakes", text=text, who=[buyer], options=options, default="open")
        )
        gain = (worth - market.bid) * (2 if choice == "double" else 1)
        market.coins[buyer] = max(market.coins[buyer] + gain, 0)
        play.tell("market.sold", name=buyer, dice=list(market.glimpses.values()), worth=worth, gain=gain)
    else:
        play.tell("market.unsold", worth=worth)
    market.sold, market.glimpses, market.bidders, market.bid = market.sold + 1, {}, [], 0
    if market.is_over:
        play.tell("market.over", names=market.winners)


def legal_moves(market: Market, _content: None, seat: Seat) -> Iterator[Move]:
    if not market.actor and not market.is_over:
        yield Offer()
    elif market.actor and seat.plays(market.actor):
        bids = (market.bid + step for step in (1, 2, 5))
        yield from (Bid(coins) for coins in bids if coins <= market.coins[market.actor])
        yield Pass()


def guess(market: Market, name: str) -> float:
    """Return the box's mean worth, given only this trader's own die."""
    return market.glimpses[name] + 3.5 * (len(market.coins) - 1)


def next_move(market: Market, _content: None) -> Move | None:
    if not (name := market.actor):
        return None if market.is_over else Offer()
    most = min(int(guess(market, name)) - 1, market.coins[name])
    return Bid(min(market.bid + 2, most)) if market.bid < most else Pass()


def answer(market: Market, _content: None, prompt: Prompt, _who: str) -> Choose:
    return Choose("double" if guess(market, prompt.who[0]) >= market.bid + 2 else "open")


def glimpses_of(market: Market, seat: Seat) -> dict[str, int]:
    """Return the dice that a seat knows. Both views go through this, so neither can leak."""
    return {name: face for name, face in market.glimpses.items() if seat.is_gm or seat.character == name}


def view(market: Market, _content: None, seat: Seat, _voice: Voice) -> dict[str, object]:
    public = {"coins": market.coins, "sold": market.sold, "bid": market.bid, "turn": market.actor}
    return {**public, "glimpses": glimpses_of(market, seat), "over": market.is_over}


def panel(market: Market, _content: None, seat: Seat) -> list[Block]:
    known = glimpses_of(market, seat)
    rows = [
        [Toned(name, "good" if name == market.actor else "plain"), coins, known.get(name, "?")]
        for name, coins in market.coins.items()
    ]
    heading = phrase("market.standing", sold=market.sold, boxes=market.rules.boxes, bid=market.bid)
    return [
        Toned(heading, "heading"),
        Grid(rows, [phrase(f"market.{key}") for key in ("trader", "coins", "die")]),
    ]


def outcome(market: Market) -> dict[str, bool | int] | None:
    if not market.is_over:
        return None
    return {
        "first_wins": next(iter(market.coins)) in market.winners,
        "best_purse": max(market.coins.values()),
    }


GAME = Game[Market, None](
    id="market",
    wording=Path(__file__).parent / "wording",
    state_type=Market,
    switches=MarketSwitches(),
    options=[GameOption("traders", least=2, most=4, simulated=True)],
    start=start,
    moves=[Offer, Bid, Pass],
    legal_moves=legal_moves,
    autopilot=Autopilot(next_move, answer),
    characters=lambda market: list(market.coins),
    actor=lambda market: market.actor,
    view=view,
    panel=panel,
    outcome=outcome,
)
