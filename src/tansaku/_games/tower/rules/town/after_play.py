"""What an expedition has come to: its experience, gold and loot (T25)."""

from dataclasses import dataclass

from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town.records import Earned, Experience, OwnAward

XP_A_FLOOR = 5
XP_A_BOSS = 10  # times its stratum


@dataclass(frozen=True)
class Sheet:
    """Holds the after-play sheet, as the page, the exports and the terminal show it."""

    earned: Earned
    xp: Experience  # of the whole expedition
    tallied: int  # the part of it that was given out on the way
    floor: int
    gold: int
    loot: list[Item]
    final: bool  # the party is back in town, and has been given the rest

    @property
    def rest(self) -> int:
        return self.xp.total - self.tallied

    @property
    def loot_value(self) -> int:
        return sum(item.value for item in self.loot)

    def own(self, name: str) -> list[OwnAward]:
        return self.earned.own.get(name, [])

    def own_points(self, name: str) -> int:
        return sum(award.points for award in self.own(name))

    def total_for(self, name: str) -> int:
        return self.xp.total + self.own_points(name)


def after_play_sheet(tower: Tower) -> Sheet:
    """Return the last expedition's sheet, or in the tower what it would come to now."""
    if last := tower.after_play:
        earlier = last.earlier or _experience(last.earned, last.floor, len(tower.party)).beyond(last.xp)
        return Sheet(
            last.earned, earlier.plus(last.xp), earlier.total, last.floor, last.gold, last.loot, final=True
        )
    expedition = tower.expedition
    return Sheet(
        earned=expedition.earned,
        xp=expedition.tallied.plus(experience_due(tower)),
        tallied=expedition.tallied.total,
        floor=floor_reached(tower),
        gold=0 if tower.in_town else tower.all_gold - expedition.gold_at_start,
        loot=[] if tower.in_town else loot_kept(tower),
        final=False,
    )


def floor_reached(tower: Tower) -> int:
    """Return the floor that counts: the highest, or with `xp_floor=last` the party's present one (T25)."""
    here = 0 if tower.in_town else tower.floor
    return here if tower.rules.xp_floor == "last" else max(tower.expedition.earned.highest_floor, here)


def experience_due(tower: Tower) -> Experience:
    """Return what the expedition has earned, less what has been tallied on the way (T25)."""
    expedition = tower.expedition
    return _experience(expedition.earned, floor_reached(tower), len(tower.party)).beyond(expedition.tallied)


def loot_kept(tower: Tower) -> list[Item]:
    """Return the expedition's finds that the party still carries or wears."""
    held = [*tower.all_items, *(item for hero in tower.party.values() for item in hero.gear.values())]
    return [held.pop(held.index(item)) for item in tower.expedition.found if item in held]


def _experience(earned: Earned, floor: int, party_size: int) -> Experience:
    return Experience(
        floors=XP_A_FLOOR * floor,
        bosses=XP_A_BOSS * sum(earned.bosses),
        requests=sum(award.points for award in earned.requests),
        enemies=earned.enemy_levels // party_size,
        extra=sum(award.points for award in earned.extra),
    )
