"""Losing and regaining HP, MP and Fate, and statuses (T19)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.rules.happenings import Happening
from tansaku._wording import Phrase, phrase

if TYPE_CHECKING:  # effects use these rules, and fighters hold effects
    from tansaku._engine.events import Mark
    from tansaku._games.tower.abilities.statuses import Status
    from tansaku._games.tower.abilities.terms import BadStatus, Pool
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import TowerPlay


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


def hurt(
    play: TowerPlay, target: Fighter, amount: int, damage_type: str, defence: int, lessened: int = 0
) -> int:
    """Deal damage less a defence and less what guards took off, and return what is left of it (T19)."""
    dealt, before = max(amount - defence - lessened, 0), target.hp
    target.hp = max(before - dealt, 0)
    working = "−".join(str(part) for part in (amount, defence, lessened) if part).replace("−-", "+")
    how = phrase("attack.working", type=Phrase(f"damage_type.{damage_type}"), sum=working or "0")
    if dealt:
        kind = "attack.hero_hurt" if target.is_player else "attack.enemy_hurt"
        play.tell(kind, name=target.label, damage=dealt, how=how, before=before, after=target.hp)
    else:
        play.tell("attack.no_damage", name=target.label, how=how)
    tell_if_fallen(play, target, before)
    return dealt


def tell_if_fallen(play: TowerPlay, fighter: Fighter, hp_before: int) -> None:
    if fighter.hp == 0 < hp_before:
        if fight := play.state.fight:
            fight.fallen.append(fighter.id)
        if fighter.is_player:
            play.tell("fight.hero_down", name=fighter.label)
            play.notify(Happening.HERO_FELL)
        else:
            play.tell("fight.enemy_down", name=fighter.label)


def put_status(play: TowerPlay, fighter: Fighter, status: Status, mark: Mark) -> None:
    """Put a status on a fighter. T31: two of one name do not add up, so the new one replaces the old."""

    def is_replaced(old: Status) -> bool:
        return old.bad == status.bad if status.bad else (old.name, old.until) == (status.name, status.until)

    fighter.statuses = [old for old in fighter.statuses if not is_replaced(old)] + [status]
    play.tell("status.gained", mark=mark, name=fighter.label, status=status.name, effect=status.summary)


def end_status(play: TowerPlay, fighter: Fighter, status: Status) -> None:
    fighter.statuses.remove(status)
    play.tell("status.ended", name=fighter.label, status=status.name)


def inflict(
    play: TowerPlay, fighter: Fighter, bad: BadStatus, strength: int, source: Fighter | None, mark: Mark
) -> None:
    """Give a fighter a bad status (T36). Of two poisons, the stronger stays."""
    usual = play.state.bad_statuses.get(bad) or play.content.bad_statuses[bad]
    status = replace(usual.at_strength(strength), bad=bad, source=source.id if source else None)
    if any(bad in held.immune for held in figures.in_effect(play.content, fighter)):
        play.tell("status.warded", name=fighter.label, status=status.name)
    elif any(old.bad == bad and old.strength > strength for old in fighter.statuses):
        play.tell("status.already", name=fighter.label, status=status.name)
    else:
        put_status(play, fighter, status, mark)
