"""What a guild keeps between expeditions, and which table has it out (T27).

In town the ledger is the truth, and every table of the guild follows it. From setting out until
coming home, one table holds the claim and the others must wait.
"""

from msgspec import Struct

from tansaku._engine.codec import clone
from tansaku._engine.play import CLAIM, TableRef
from tansaku._games.tower.abilities.figures import skill_ids
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.rules.fighters import Hero, Party
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town.levelling import updated_from_sheet
from tansaku._games.tower.rules.town.records import Annals
from tansaku._wording import Refusal, fold

KEY = "holdings"


class Holdings(Struct, kw_only=True):
    roster: dict[str, Hero]  # everyone who has climbed for the guild
    last_party: list[str]
    gold: int
    items: list[Item]
    annals: Annals


def summary(held: Holdings) -> dict[str, object]:
    """Return a guild as the lobby lists it."""
    members = [
        {"name": name, "level": hero.level, "in_last_party": name in held.last_party}
        for name, hero in held.roster.items()
    ]
    annals = held.annals
    return {
        "members": members,
        "gold": held.gold,
        "highest_floor": annals.highest_floor,
        "trips": len(annals.history),
    }


def of_guild(play: TowerPlay, guild: str) -> Holdings | None:
    return play.recall(guild, KEY, Holdings)


def out_elsewhere(play: TowerPlay) -> TableRef | None:
    claim = play.recall(play.state.guild, CLAIM, TableRef) if play.state.guild else None
    return claim if claim and claim.id != play.table.id else None


def join(play: TowerPlay, sheets: Party | None) -> None:
    """Have a new table take up its guild: the characters on its sheets or, with
    none, the guild's last party.
    """
    tower = play.state
    assert tower.guild
    holdings = of_guild(play, tower.guild)
    if other := out_elsewhere(play):
        tower.detached = True
        play.tell("temple.detached", guild=tower.guild, table=other.name)
    elif not holdings:
        play.tell("temple.registered", guild=tower.guild)
    else:
        tower.gold, tower.items, tower.annals = holdings.gold, holdings.items, holdings.annals
        tower.party = {name: holdings.roster[name] for name in holdings.last_party}
        if sheets:
            tower.party = _party_from(play, holdings.roster, sheets)
        tower.lookout = next(iter(tower.party))
        annals = tower.annals
        play.tell(
            "temple.returning",
            guild=tower.guild,
            trips=len(annals.history),
            floor=annals.highest_floor,
            gold=tower.gold,
        )
        for hero in tower.party.values():
            if asleep := [key for key in skill_ids(hero) if key not in play.content.skills]:
                play.tell("temple.skills_asleep", name=hero.id, skills=asleep)
    write_back(play)


def reload_sheets(play: TowerPlay, sheets: Party) -> None:
    """Load characters again. Those on the sheets take their new figures, and anyone new joins the party."""
    tower = play.state
    if not tower.in_town or tower.combat:
        raise Refusal("town.not_here")
    catch_up(play)
    holdings = of_guild(play, tower.guild) if tower.guild and not tower.detached else None
    tower.party |= _party_from(play, (holdings.roster if holdings else {}) | tower.party, sheets)
    play.tell("town.gathered", names=list(tower.party), levels=tower.total_level)
    write_back(play)


def _party_from(play: TowerPlay, roster: dict[str, Hero], sheets: Party) -> dict[str, Hero]:
    """Return the party that the sheets give.

    Only a newcomer's money and items go into the common stock: the others' went in long ago.
    """
    known = {fold(name): hero for name, hero in roster.items()}
    party = {}
    for sheet in clone(sheets).heroes:
        if old := known.get(fold(sheet.id)):
            party[old.id] = updated_from_sheet(play, old, sheet)
        else:
            party[sheet.id] = sheet
            play.state.gold += sheets.brought[sheet.id].gold
            play.state.items += sheets.brought[sheet.id].items
    return party


def _shares_the_books(tower: Tower) -> bool:
    return bool(tower.guild) and tower.in_town and not tower.detached


def catch_up(play: TowerPlay, only_looking: bool = False) -> None:
    """Take up what the guild's other tables have done since this one was last played."""
    tower = play.state
    if not tower.guild or not _shares_the_books(tower):
        return
    if (other := out_elsewhere(play)) and not only_looking:
        raise Refusal("temple.out_elsewhere", guild=tower.guild, table=other.name)
    if holdings := of_guild(play, tower.guild):
        tower.gold, tower.items, tower.annals = holdings.gold, holdings.items, holdings.annals
        tower.party = {name: holdings.roster.get(name, hero) for name, hero in tower.party.items()}


def write_back(play: TowerPlay, claim: TableRef | None = None, *, always: bool = False) -> None:
    tower = play.state
    if not tower.guild or not _shares_the_books(tower) or out_elsewhere(play):
        return
    old = of_guild(play, tower.guild)
    roster = (old.roster if old else {}) | tower.party
    new = Holdings(
        roster=roster, last_party=list(tower.party), gold=tower.gold, items=tower.items, annals=tower.annals
    )
    if always or new != old:  # the two go together, so that undo sees any other table's use of either
        play.record(tower.guild, KEY, new)
        play.record(tower.guild, CLAIM, claim)


def take_out(play: TowerPlay) -> None:
    write_back(play, play.table, always=True)


def bring_home(play: TowerPlay) -> None:
    write_back(play, always=True)
