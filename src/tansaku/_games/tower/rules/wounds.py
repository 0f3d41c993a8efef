"""Losing and regaining HP, MP and Fate, and statuses (T19)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.rules.happenings import Happening
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:  # effects use these rules, and fighters hold effects
    from tansaku._engine.events import Mark
    from tansaku._games.tower.abilities.statuses import Status
    from tansaku._games.tower.abilities.terms import BadStatus, Pool
    from tansaku._games.tower.content.schema import Content
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import Tower, TowerPlay


def regain(
    play: TowerPlay, fighter: Fighter, pool: Pool, amount: int | None, mark: Mark | None = None
) -> None:
    """Restore HP, MP or Fate. T24: nothing goes above its maximum. An amount of None is all of it."""
    before, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
    after = max(before, most if amount is None else min(before + amount, most))
    if after > before:
        setattr(fighter, pool, after)
        _tell_of_pool(play, "regained", fighter, pool, before, mark)


def lose(
    play: TowerPlay, fighter: Fighter, pool: Pool, amount: int, mark: Mark | None = None, *, least: int = 0
) -> None:
    before = getattr(fighter, pool)
    after = min(before, max(before - amount, least))
    setattr(fighter, pool, after)
    _tell_of_pool(play, "lost", fighter, pool, before, mark)
    if pool == "hp":
        tell_if_fallen(play, fighter, before)


def _tell_of_pool(
    play: TowerPlay, change: str, fighter: Fighter, pool: Pool, before: int, mark: Mark | None
) -> None:
    """Log that a pool is `lost` or `regained`. T37: of an unidentified enemy, players learn no more."""
    if not play.is_watched:
        return
    name, field, after = fighter.label, Phrase(f"field.{pool}"), getattr(fighter, pool)
    if play.state.hides(fighter):
        whole = phrase(f"pool.{change}", name=name, pool=field, before=before, after=after)
        vague = phrase(f"identifying.{change if after != before else 'unchanged'}", name=name, pool=field)
        play.tell("identifying.parts", mark=mark, parts=play.state.veiled(fighter, whole, vague))
    else:
        play.tell(f"pool.{change}", mark=mark, name=name, pool=field, before=before, after=after)


def hurt(
    play: TowerPlay, target: Fighter, amount: int, damage_type: str, defence: int, lessened: int = 0
) -> int:
    """Deal damage less a defence and less what guards took off, and return what is left of it (T19)."""
    dealt, before = max(amount - defence - lessened, 0), target.hp
    target.hp = max(before - dealt, 0)
    if play.is_watched:
        _tell_of_wound(play, target, before, damage_type, (amount, defence, lessened), dealt)
    tell_if_fallen(play, target, before)
    return dealt


def _tell_of_wound(
    play: TowerPlay, target: Fighter, before: int, damage_type: str, parts: tuple[int, ...], dealt: int
) -> None:
    working = "−".join(str(part) for part in parts if part).replace("−-", "+")
    type_name = Phrase(f"damage_type.{damage_type}")
    how = phrase("attack.working", type=type_name, sum=working or "0")
    if dealt and play.state.hides(target):  # what is dealt would tell its defence
        wound = phrase("identifying.wound", damage=dealt, how=how, before=before, after=target.hp)
        what = play.state.veiled(target, wound, phrase("identifying.wounded"))
        play.tell("identifying.enemy_hurt", name=target.label, what=what)
    elif dealt:
        kind = "attack.hero_hurt" if target.is_player else "attack.enemy_hurt"
        play.tell(kind, name=target.label, damage=dealt, how=how, before=before, after=target.hp)
    else:
        play.tell("attack.no_damage", name=target.label, how=play.state.veiled(target, how, type_name))


def tell_if_fallen(play: TowerPlay, fighter: Fighter, hp_before: int) -> None:
    if fighter.hp == 0 < hp_before:
        if fight := play.state.fight:
            fight.fallen.append(fighter.id)
        if fighter.is_player:
            play.tell("fight.hero_down", name=fighter.label)
            play.notify(Happening.HERO_FELL)
        else:
            play.tell("fight.enemy_down", name=fighter.label)


def with_status(fighter: Fighter, status: Status) -> list[Status]:
    """List a fighter's statuses with one more. T31: two of one name do not add up, so the older goes."""

    def is_replaced(old: Status) -> bool:
        return old.bad == status.bad if status.bad else (old.name, old.until) == (status.name, status.until)

    return [old for old in fighter.statuses if not is_replaced(old)] + [status]


def put_status(play: TowerPlay, fighter: Fighter, status: Status, mark: Mark) -> None:
    fighter.statuses = with_status(fighter, status)
    if play.is_watched:
        effect = effect_of(play.state, fighter, status)
        play.tell("status.gained", mark=mark, name=fighter.label, status=status.name, effect=effect)


def effect_of(tower: Tower, fighter: Fighter, status: Status) -> list[Atom]:
    """Return what a fighter's status does, for those who may know that (T37)."""
    if tower.hides_status(fighter, status):
        return [tower.veiled(fighter, phrase("identifying.parts", parts=status.summary))]
    return status.summary


def take_status(fighter: Fighter, status: Status) -> None:
    left = list(fighter.statuses)
    left.remove(status)
    fighter.statuses = left


def end_status(play: TowerPlay, fighter: Fighter, status: Status) -> None:
    take_status(fighter, status)
    play.tell("status.ended", name=fighter.label, status=status.name)


def bad_status(tower: Tower, content: Content, bad: BadStatus) -> Status:
    """Return a bad status as this table has it, at a strength of 1 (T36)."""
    return tower.bad_statuses.get(bad) or content.bad_statuses[bad]


def inflict(
    play: TowerPlay, fighter: Fighter, bad: BadStatus, strength: int, source: Fighter | None, mark: Mark
) -> None:
    """Give a fighter a bad status (T36). Of two poisons, the stronger stays."""
    usual = bad_status(play.state, play.content, bad)
    status = replace(usual.at_strength(strength), bad=bad, source=source.id if source else None)
    if any(bad in held.immune for held in figures.in_effect(play.content, fighter)):
        play.tell("status.warded", name=fighter.label, status=status.name)
    elif any(old.bad == bad and old.strength > strength for old in fighter.statuses):
        play.tell("status.already", name=fighter.label, status=status.name)
    else:
        put_status(play, fighter, status, mark)
