"""Losing and regaining HP, MP and Fate, and statuses (T19)."""

from typing import Literal

from tansaku._engine.events import Mark
from tansaku._games.tower.abilities.skills import Status
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase

Pool = Literal["hp", "mp", "fate"]


def regain(
    play: TowerPlay, fighter: Fighter, pool: Pool, amount: int | None, mark: Mark | None = None
) -> None:
    """Restore HP, MP or Fate. T24: nothing goes above its maximum. An amount of None is all of it."""
    before, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
    after = max(before, most if amount is None else min(before + amount, most))
    if after > before:
        setattr(fighter, pool, after)
        play.tell(
            "pool.regained",
            mark=mark,
            name=fighter.label,
            pool=Phrase(f"field.{pool}"),
            before=before,
            after=after,
        )


def lose(
    play: TowerPlay, fighter: Fighter, pool: Pool, amount: int, mark: Mark | None = None, *, least: int = 0
) -> None:
    before = getattr(fighter, pool)
    after = min(before, max(before - amount, least))
    setattr(fighter, pool, after)
    play.tell(
        "pool.lost", mark=mark, name=fighter.label, pool=Phrase(f"field.{pool}"), before=before, after=after
    )
    if pool == "hp":
        tell_if_fallen(play, fighter, before)


def tell_if_fallen(play: TowerPlay, fighter: Fighter, hp_before: int) -> None:
    if fighter.hp == 0 < hp_before:
        if fighter.is_player:
            play.tell("fight.hero_down", name=fighter.label)
            play.notify(Happening.HERO_FELL)
        else:
            play.tell("fight.enemy_down", name=fighter.label)


def put_status(play: TowerPlay, fighter: Fighter, status: Status, mark: Mark) -> None:
    """Put a status on a fighter. The same status does not stack: the new one replaces it."""
    fighter.statuses = [old for old in fighter.statuses if old.name != status.name] + [status]
    play.tell("status.gained", mark=mark, name=fighter.label, status=status.name, effect=status.summary)
