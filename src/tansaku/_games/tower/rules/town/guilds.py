"""What the temple keeps for a guild (T27)."""

from datetime import date, timedelta
from typing import Literal

from tansaku._engine.words import LONGEST_NAME
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Refusal, printable

Master = Literal["boss", "foe"]


def guild_name(typed: str) -> str:
    name = printable(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("temple.bad_name", most=LONGEST_NAME)
    return name


def returns_on(play: TowerPlay, master: Master, stratum: int) -> date | None:
    """Return the day on which a beaten boss comes back for this guild, while that is still ahead (T27)."""
    guild = play.state.guild
    beaten = play.recall(guild, f"{master}:{stratum}", date) if guild else None
    day = beaten + timedelta(play.state.rules.boss_days) if beaten else None
    return day if day and day > play.today else None


def boss_is_away(play: TowerPlay) -> bool:
    """Return whether the stratum's boss is away. T27: without a guild, it stays away for the expedition."""
    tower = play.state
    return (
        tower.stratum in tower.expedition.bosses_beaten or returns_on(play, "boss", tower.stratum) is not None
    )


def foe_is_beaten(play: TowerPlay) -> bool:
    """Return whether the stratum's F.O.E. counts as beaten.

    T13: until the party returns to town, or with `foe_defeat=guild` as long as a boss.
    """
    tower = play.state
    return tower.stratum in tower.expedition.foes_beaten or _is_foe_recorded(play)


def _is_foe_recorded(play: TowerPlay) -> bool:
    tower = play.state
    return tower.rules.foe_defeat == "guild" and returns_on(play, "foe", tower.stratum) is not None


def note_foe(play: TowerPlay) -> None:
    """Copy what the ledger says of the stratum's F.O.E. into the state, for `Tower.foe_is_away`."""
    play.state.foe_away_in = play.state.stratum if _is_foe_recorded(play) else 0


def strata_recorded(play: TowerPlay) -> int:
    """Return the highest stratum in which the guild has beaten a boss or an F.O.E."""
    return (play.recall(play.state.guild, "strata", int) or 0) if play.state.guild else 0


def record_victory(play: TowerPlay, master: Master) -> None:
    tower = play.state
    (tower.expedition.bosses_beaten if master == "boss" else tower.expedition.foes_beaten).append(
        tower.stratum
    )
    if not tower.guild:
        return
    play.record(tower.guild, f"{master}:{tower.stratum}", play.today)
    play.record(tower.guild, "strata", max(strata_recorded(play), tower.stratum))
    if master == "boss" and (day := returns_on(play, "boss", tower.stratum)):
        play.tell("boss.recorded", guild=tower.guild, day=day.isoformat())


def clear_victories(play: TowerPlay, stratum: int) -> None:
    """Bring a stratum's boss and F.O.E. back, as the GM may (T27)."""
    tower, expedition = play.state, play.state.expedition
    expedition.bosses_beaten = [beaten for beaten in expedition.bosses_beaten if beaten != stratum]
    expedition.foes_beaten = [beaten for beaten in expedition.foes_beaten if beaten != stratum]
    tower.annals.campaign.hunted = [beaten for beaten in tower.annals.campaign.hunted if beaten != stratum]
    if stratum == tower.stratum:
        tower.stairs_open = False
    if tower.guild:
        play.record(tower.guild, f"boss:{stratum}", None)
        play.record(tower.guild, f"foe:{stratum}", None)
    play.tell("boss.cleared", stratum=stratum)
