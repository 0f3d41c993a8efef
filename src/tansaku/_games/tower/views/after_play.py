"""The lines of the after-play sheet that the terminal, the page and the exports share."""

from collections.abc import Collection

from tansaku._engine.display import Toned
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.loot import item_list
from tansaku._games.tower.rules.town import merits
from tansaku._games.tower.rules.town.after_play import Sheet
from tansaku._games.tower.rules.town.records import Award
from tansaku._wording import Phrase, phrase


def given_line(sheet: Sheet) -> Phrase | None:
    """Return how much of the experience was given out on the way, if any was."""
    if not sheet.tallied:
        return None
    if sheet.final:
        return phrase("after_play.given_in_all", given=sheet.tallied, rest=sheet.rest)
    return phrase("after_play.given_so_far", given=sheet.tallied, rest=sheet.rest)


def own_lines(sheet: Sheet, names: Collection[str]) -> list[Phrase]:
    """Return each character's total and own lines, unless nobody has any."""

    def line(name: str) -> Phrase:
        awards, total = merits.award_list(sheet.own(name)), sheet.total_for(name)
        return phrase(
            "merit.tallied" if awards else "merit.plain_total", name=name, awards=awards, total=total
        )

    return list(map(line, names)) if any(map(sheet.own, names)) else []


def ticking_line(content: Content) -> Toned | None:
    """Return the lines that the GM can tick, if the content has any."""
    offered = [Award(merit.name, merit.points) for merit in merits.on_offer(content).values()]
    return Toned(phrase("merit.how", awards=merits.award_list(offered)), "quiet") if offered else None


def loot_line(sheet: Sheet) -> Phrase | None:
    """Return the loot, if any is on record. An older save kept no list, so an empty one proves nothing."""
    if not sheet.loot:
        return None
    return phrase("after_play.loot", items=item_list(sheet.loot), value=sheet.loot_value)
