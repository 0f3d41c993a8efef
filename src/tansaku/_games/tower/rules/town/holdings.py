"""What a guild keeps between expeditions, and which table has it out (T27).

In town the ledger is the truth, and every table of the guild follows it. From setting out until
coming home, one table holds the claim and the others must wait.
"""

from msgspec import Struct

from tansaku._engine.play import CLAIM, TableRef
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import BadStatus
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town import shared_rows
from tansaku._games.tower.rules.town.records import Annals
from tansaku._wording import Refusal

KEY = "holdings"


class Holdings(Struct, kw_only=True):
    roster: dict[str, Hero]  # everyone who has climbed for the guild
    last_party: list[str]
    gold: int
    items: list[Item]
    annals: Annals
    bad_statuses: dict[BadStatus, Status] = {}  # as its GM has filled them in (T36)


def of_guild(play: TowerPlay, guild: str) -> Holdings | None:
    return play.recall(guild, KEY, Holdings)


def out_elsewhere(play: TowerPlay) -> TableRef | None:
    claim = play.recall(play.state.guild, CLAIM, TableRef) if play.state.guild else None
    return claim if claim and claim.id != play.table.id else None


def of_own_guild(play: TowerPlay) -> Holdings | None:
    """Return the books of the table's guild, unless it has none or has been detached from it."""
    tower = play.state
    return of_guild(play, tower.guild) if tower.guild and not tower.detached else None


def shares_the_books(tower: Tower) -> bool:
    return bool(tower.guild) and tower.in_town and not tower.detached


def catch_up(play: TowerPlay, only_looking: bool = False) -> None:
    """Take up what the guild's other tables have done since this one was last played."""
    tower = play.state
    if not tower.guild or not shares_the_books(tower):
        return
    if (other := out_elsewhere(play)) and not only_looking:
        raise Refusal("temple.out_elsewhere", guild=tower.guild, table=other.name)
    if holdings := of_guild(play, tower.guild):
        follow(tower, holdings)


def follow(tower: Tower, holdings: Holdings) -> None:
    tower.gold, tower.items, tower.annals = holdings.gold, holdings.items, holdings.annals
    tower.bad_statuses = holdings.bad_statuses
    tower.party = {name: holdings.roster.get(name, hero) for name, hero in tower.party.items()}
    shared_rows.spread(tower)


def write_back(play: TowerPlay, claim: TableRef | None = None, *, always: bool = False) -> None:
    tower = play.state
    shared_rows.spread(tower)
    if not tower.guild or not shares_the_books(tower) or out_elsewhere(play):
        return
    old = of_guild(play, tower.guild)
    roster = shared_rows.whole_roster(tower, old.roster if old else {})
    new = Holdings(
        roster=roster,
        last_party=list(tower.party),
        gold=tower.gold,
        items=tower.items,
        annals=tower.annals,
        bad_statuses=tower.bad_statuses,
    )
    if always or new != old:  # the two go together, so that undo sees any other table's use of either
        play.record(tower.guild, KEY, new)
        play.record(tower.guild, CLAIM, claim)


def take_out(play: TowerPlay) -> None:
    write_back(play, play.table, always=True)


def bring_home(play: TowerPlay) -> None:
    write_back(play, always=True)
