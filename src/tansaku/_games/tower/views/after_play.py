"""The lines of the after-play sheet that the terminal, the page and the exports share."""

from tansaku._games.tower.rules.loot import item_list
from tansaku._games.tower.rules.town.after_play import Sheet
from tansaku._wording import Phrase, phrase


def given_line(sheet: Sheet) -> Phrase | None:
    """Return how much of the experience was given out on the way, if any was."""
    if not sheet.tallied:
        return None
    if sheet.final:
        return phrase("after_play.given_in_all", given=sheet.tallied, rest=sheet.rest)
    return phrase("after_play.given_so_far", given=sheet.tallied, rest=sheet.rest)


def loot_line(sheet: Sheet) -> Phrase | None:
    """Return the loot, if any is on record. An older save kept no list, so an empty one proves nothing."""
    if not sheet.loot:
        return None
    return phrase("after_play.loot", items=item_list(sheet.loot), value=sheet.loot_value)
