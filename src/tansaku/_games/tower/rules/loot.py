"""Gold, items, drops and the weight carried."""

from collections import Counter
from collections.abc import Sequence

from tansaku._dice import Dice
from tansaku._engine.charts import row_for
from tansaku._engine.events import Mark
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import bonus_summary
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.combat.bestiary import drop_value
from tansaku._games.tower.rules.fighters import Enemy, Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.town.requests import notice_progress
from tansaku._wording import Atom, Name, phrase


def gain_gold(play: TowerPlay, amount: int, mark: Mark) -> None:
    play.state.gold += amount
    play.tell("loot.gold", mark=mark, amount=amount, purse=play.state.gold)


def stacks(items: Sequence[Item]) -> list[tuple[Item, int]]:
    """Return each different piece, with how many there are."""
    return [(item, items.count(item)) for place, item in enumerate(items) if items.index(item) == place]


def item_list(items: Sequence[Item]) -> list[Atom]:
    """List like items together: 牙×2（各30G）."""

    def listed(name: Name, value: int, count: int) -> Atom:
        if not value:
            return phrase("loot.unpriced", name=name, count=count) if count > 1 else name
        if count > 1:
            return phrase("loot.pieces", name=name, count=count, value=value)
        return phrase("loot.piece", name=name, value=value)

    counts = Counter((item.name, item.value) for item in items)
    return [listed(name, value, count) for (name, value), count in counts.items()]


def item_effect(item: Item) -> list[Atom]:
    if item.use and item.use.row:  # it was given its effect at the table
        by_hand = item.use.corrected and item.use.runs
        return [one.describe(item.use, str) for one in item.use.effects] if by_hand else [item.use.note]
    if item.note:
        return [item.note]
    heals = item.use.heals if item.use else ()
    return [
        phrase("item.restores", pool=heal.pool.upper(), dice=str(heal.amount))
        for heal in heals
        if heal.amount
    ] + bonus_summary(item.bonus)


def gain_items(play: TowerPlay, items: Sequence[Item], mark: Mark, owner: str | None = None) -> None:
    """Add items to the party's, or to a character's bag.

    No rule says what too heavy a load does, so it is shown and left to the table.
    """
    tower = play.state
    tower.items_of(owner).extend(items)
    tower.expedition.found += items
    if play.is_watched:
        _tell_of_gain(play, items, mark, owner)
    notice_progress(play, found=items)


def _tell_of_gain(play: TowerPlay, items: Sequence[Item], mark: Mark, owner: str | None) -> None:
    tower = play.state
    if owner:
        play.tell("bag.gained", mark=mark, name=owner, items=item_list(items))
    else:
        play.tell("loot.items", mark=mark, items=item_list(items))
    if (load := figures.load(tower)) > (capacity := figures.capacity(tower, play.content)):
        play.tell("loot.overloaded", load=load, capacity=capacity)


def lose_item(play: TowerPlay, mark: Mark) -> None:
    if not (loose := [(owner, item) for owner, item in play.state.owned_items() if not item.legendary]):
        play.tell("loot.nothing_to_lose", mark=mark)
        return
    owner, item = loose[play.lot("lost", len(loose))]
    play.state.items_of(owner).remove(item)
    if owner:
        play.tell("bag.lost", mark=mark, name=owner, items=item_list([item]))
    else:
        play.tell("loot.lost", mark=mark, items=item_list([item]))


@by_profile
def _drop_dice(content: Content, hero: Hero) -> Dice:
    more = figures.added(content, hero, ("drop_roll",), totalled=False)
    return Dice(2).plus(figures.bonus(content, hero, "drop") + more.count, more.bonus)


def collect_spoils(play: TowerPlay, beaten: Sequence[Enemy]) -> None:
    """Collect what beaten enemies leave.

    T19, T25: each beaten enemy rolls on its drop table, and its level counts for experience.
    """
    tower, content = play.state, play.content
    dice = figures.best([_drop_dice(content, hero) for hero in tower.party.values()])
    drops: list[Item] = []
    for enemy in beaten:
        tower.expedition.earned.enemy_levels += enemy.level
        kind = content.enemies.get(enemy.kind or "")
        table = kind.drops if kind else content.drops["plain"]
        total = play.roll("drop", dice, enemy) if table else 0
        if table and total >= table[0].span[0]:
            row = row_for(table, total)
            value = drop_value(enemy.level, table.index(row)) if row.value is None else row.value
            drops.append(Item(name=row.name, value=value, weight=row.weight))
        for item_id in kind.always_drops if kind else ():
            play.tell("loot.legendary", name=content.items[item_id].name, note=content.items[item_id].note)
            drops.append(content.items[item_id])
    if drops:
        gain_items(play, drops, Mark("T19", "base"))
    elif beaten:
        play.tell("loot.no_drop")
    notice_progress(play, beaten)
