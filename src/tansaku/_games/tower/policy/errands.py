"""The built-in player in town: growing, taking requests, selling, shopping, and setting out."""

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.commands.shop import Buy, Sell
from tansaku._games.tower.commands.tavern import Abandon, Accept
from tansaku._games.tower.commands.temple import LevelUp, StartFrom
from tansaku._games.tower.content.schema import Content, Request
from tansaku._games.tower.policy import outfitting, reckoning
from tansaku._games.tower.policy.exploring import is_ready_for, wear_the_best
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Tower
from tansaku._games.tower.rules.town import levelling, requests, shop
from tansaku._wording import spellings


def errand(tower: Tower, content: Content) -> Move | None:
    """Return the next thing to do in town.

    Requests come before selling, so that nothing is sold that one of them asks for.
    """
    for step in (
        _deliver,
        _grow,
        _pick_stratum,
        outfitting.choose_skill,
        _take_requests,
        _sell,
        outfitting.buy_bait,
        _buy_potions,
        _buy_gear,
        _buy_intrusion_item,
        outfitting.take_lift,
    ):
        if move := step(tower, content):
            return move
    return None


def _deliver(tower: Tower, content: Content) -> Move | None:
    """Accept a request that can be met at once.

    A request for what is already in the packs pays on the spot.
    """
    if len(tower.annals.errands) >= requests.MOST_AT_ONCE:
        return None
    for _, key, request in requests.board(tower, content):
        if len(requests.held_for(tower, request.goal)) >= request.goal.count:
            return Accept(key)
    return None


def _sell(tower: Tower, content: Content) -> Move | None:
    if shop.loot(tower):
        return Sell()
    unsellable = {item.name for item in tower.items if not item.value}  # a sale takes the cheapest of a name
    spare = next(
        (
            item
            for item in tower.items
            if (item.slot or _is_stale_bait(tower, content, item)) and item.name not in unsellable
        ),
        None,
    )
    return wear_the_best(tower, content) or (Sell(spare.name, len(tower.items)) if spare else None)


def _is_stale_bait(tower: Tower, content: Content, item: Item) -> bool:
    return item.bait not in (None, content.written_as(tower.stratum))


def _grow(tower: Tower, content: Content) -> Move | None:
    return LevelUp() if any(levelling.can_level_up(content, hero) for hero in tower.party.values()) else None


def _pick_stratum(tower: Tower, content: Content) -> Move | None:
    """Pick the stratum to start from. Upward only: where the GM has set the start higher, it stays there."""
    higher = range(tower.annals.strata_open, tower.stratum, -1)
    return next((StartFrom(stratum) for stratum in higher if is_ready_for(tower, content, stratum)), None)


def _take_requests(tower: Tower, content: Content) -> Move | None:
    def is_feasible(request: Request) -> bool:
        boss = content.enemies[content.stratum(tower.stratum).boss].name
        boss_is_there = tower.annals.strata_open <= tower.stratum
        in_reach = (request.goal.reach or 0) <= tower.stratum * FLOORS_A_STRATUM
        return request.stratum == tower.stratum and in_reach and (request.goal.beat != boss or boss_is_there)

    errands = tower.annals.errands
    if stale := next((taken for taken in errands if taken.key and not is_feasible(taken.request)), None):
        return Abandon(stale.request.name)
    if len(errands) >= requests.MOST_AT_ONCE:
        return None
    posted = requests.board(tower, content)
    feasible = [
        (bool(request.goal.reach), request.xp, number, key)
        for number, key, request in posted
        if is_feasible(request)
    ]
    return Accept(max(feasible)[-1]) if feasible else None


def _buy_potions(tower: Tower, content: Content) -> Move | None:
    wanted = policy_of(tower).potions
    return _stock_up(tower, content, "hp", wanted) or _stock_up(tower, content, "mp", wanted // 2)


def _buy_intrusion_item(tower: Tower, content: Content) -> Move | None:
    return _stock_up(tower, content, "intrusion", 1)


def _stock_up(tower: Tower, content: Content, effect: str, wanted: int) -> Move | None:
    """Buy the strongest grade that takes at most a quarter of the purse, and room in the packs.

    What is already held counts unless it is much the weaker.
    """
    room = (figures.capacity(tower, content) // 2) - figures.load(tower)
    wares = [item for item in shop.stock(tower, content) if _serves(item, effect)]
    for ware in sorted(wares, key=shop.price, reverse=True):
        held = sum(_serves(item, effect) and item.value * 2 > ware.value for item in tower.all_items)
        count = min(wanted - held, room)
        if count <= 0:
            break
        if shop.price(ware) * count * 4 <= tower.gold:
            return Buy(ware.name, count)
    return None


def _serves(item: Item, effect: str) -> bool:
    """Return whether an item restores one character's `hp` or `mp`, or moves the `intrusion` value."""
    if not item.use or item.use.target not in ("ally", "self"):
        return False
    if effect == "intrusion":
        return bool(item.use.effects_of(Intrusion))
    return any(heal.pool == effect for heal in item.use.heals)


def _buy_gear(tower: Tower, content: Content) -> Move | None:
    """Buy the gear with the greatest gain first, so that nothing is bought only to be replaced."""
    if "on" in (tower.rules.classes, tower.rules.services):
        return outfitting.spend_the_rest(tower, content)
    offers = [
        (
            (
                reckoning.gain_from(tower, content, hero, item),
                -shop.price(item),
                -place,
                spellings(item.name),
            ),
            item,
            hero,
        )
        for item in shop.stock(tower, content)
        if item.slot and shop.price(item) <= tower.gold
        for place, hero in enumerate(tower.party.values())
    ]
    if not offers:
        return None
    (gain, *_), item, hero = max(offers, key=lambda offer: offer[0])
    return Buy(item.name, wearer=hero.id) if gain >= reckoning.NOTICEABLE_GAIN else None
