"""A guild as the lobby lists it, and what it would lose with one of its tables."""

from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town.after_play import after_play_sheet
from tansaku._games.tower.rules.town.holdings import Holdings
from tansaku._wording import Phrase, Voice, phrase


def summary(held: Holdings, voice: Voice) -> dict[str, object]:
    members = [
        {
            "name": name,
            "level": hero.level,
            "in_last_party": name in held.last_party,
            "classes": list(map(voice, hero.classes)),
            "figures": {"HP": hero.max_hp, "MP": hero.max_mp},
        }
        for name, hero in held.roster.items()
    ]
    return {
        "members": members,
        "gold": held.gold,
        "highest_floor": held.annals.highest_floor,
        "trips": len(held.annals.history),
    }


def unrecorded(tower: Tower) -> Phrase | None:
    """Say what a table has that its guild has not recorded."""
    assert tower.guild
    if tower.detached:
        return phrase("guild_loss.band", guild=tower.guild)
    if tower.in_town:
        return None
    sheet = after_play_sheet(tower)
    gold, items, xp = max(sheet.gold, 0), len(sheet.loot), sheet.xp.total
    return phrase("guild_loss.finds", guild=tower.guild, floor=tower.floor, gold=gold, items=items, xp=xp)
