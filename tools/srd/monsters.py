"""The monsters' figures, by the reader of a GM's own lists. `content/srd/monsters.py` says what is added."""

from pathlib import Path

from tansaku._engine.codec import plain
from tansaku._games.rounds.content.listed_powers import slug
from tansaku._games.rounds.formats.monsters.actions import Gathering
from tansaku._games.rounds.formats.monsters.lists import read_block, read_record
from tools.srd import Entry, source


def figures(folder: Path) -> dict[str, Entry]:
    return {monster["index"]: _figures_of(monster) for monster in source(folder, "Monsters")}


def _figures_of(monster: Entry) -> Entry:
    """Return a stat block, and as `unread` the ids of its parts that the reader could not take in full."""
    gathering = Gathering(skeletons=True)
    entry: Entry = plain(read_block(read_record(monster, "", 1), gathering, []))
    unread = list(dict.fromkeys(slug(remainder.name) for remainder in gathering.remainders))
    return entry | ({"unread": unread} if unread else {})
