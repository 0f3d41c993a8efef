"""Which description an area gets (T43)."""

from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Name


def _rooms(tower: Tower, content: Content) -> tuple[Name, ...]:
    number = content.written_as(tower.stratum)
    return content.strata[number].areas + content.rooms.get(number, ())


def draw_room(play: TowerPlay) -> None:
    """Draw the area's description (T43).

    It is one that the party has never had, or else the one longest ago, and never one of this expedition's.
    """
    tower, number = play.state, play.content.written_as(play.state.stratum)
    tower.room = None
    if tower.rules.story == "off" or tower.on_boss_floor or tower.area in tower.visited:
        return
    count = len(_rooms(tower, play.content))
    seen, recent = tower.annals.campaign.rooms.setdefault(number, []), tower.expedition.rooms
    if fresh := [room for room in range(count) if room not in seen]:
        tower.room = fresh[play.lot("room", len(fresh))]
    elif recent.get(number, 0) < len(seen):
        tower.room = seen.pop(0)
    else:
        return
    seen.append(tower.room)
    recent[number] = recent.get(number, 0) + 1


def description(tower: Tower, content: Content) -> Name:
    """Return the present area's description, which may be empty."""
    if tower.rules.story == "off":
        areas = content.stratum(tower.stratum).areas
        return areas[(tower.scenery + tower.area) % len(areas)]
    rooms = _rooms(tower, content)
    return "" if tower.room is None else rooms[tower.room % len(rooms)]
