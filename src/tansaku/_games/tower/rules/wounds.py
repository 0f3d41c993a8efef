"""Losing and regaining HP, MP and Fate, and statuses (T19)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.rules.happenings import Happening
from tansaku._wording import Atom, Phrase, phrase

if TYPE_CHECKING:  # effects use these rules, and fighters hold effects
    from collections.abc import Sequence

    from tansaku._engine.events import Mark
    from tansaku._games.tower.abilities.statuses import Status
    from tansaku._games.tower.abilities.terms import BadStatus, Pool
    from tansaku._games.tower.content.schema import Content
    from tansaku._games.tower.rules.fighters import Fighter
    from tansaku._games.tower.rules.state import Tower, TowerPlay


class _Change(NamedTuple):
    fighter: Fighter
    pool: Pool
    before: int


def regain(
    play: TowerPlay, fighter: Fighter, pool: Pool, amount: int | None, mark: Mark | None = None
) -> None:
    """Restore HP, MP or Fate. T24: nothing goes above its maximum. An amount of None is all of it."""
    regain_together(play, [fighter], [pool], amount, mark)


def regain_together(
    play: TowerPlay, fighters: Sequence[Fighter], pools: Sequence[Pool], amount: int | None, mark: Mark | None
) -> None:
    """Restore the same amount to several fighters, in one line of the log."""
    changes = []
    for fighter in fighters:
        for pool in pools:
            before, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
            after = most if amount is None else min(before + amount, most)
            if after > before:
                setattr(fighter, pool, after)
                changes.append(_Change(fighter, pool, before))
    _tell_of_pools(play, "regained", changes, mark)


def lose(
    play: TowerPlay, fighter: Fighter, pool: Pool, amount: int, mark: Mark | None = None, *, least: int = 0
) -> None:
    lose_together(play, [fighter], pool, amount, mark, least=least)


def lose_together(
    play: TowerPlay, fighters: Sequence[Fighter], pool: Pool, amount: int, mark: Mark | None, *, least: int
) -> None:
    """Take the same amount from several fighters, in one line of the log."""
    changes = [_Change(fighter, pool, getattr(fighter, pool)) for fighter in fighters]
    for fighter, _, before in changes:
        setattr(fighter, pool, min(before, max(before - amount, least)))
    _tell_of_pools(play, "lost", changes, mark)
    if pool == "hp":
        for fighter, _, before in changes:
            tell_if_fallen(play, fighter, before)


def _tell_of_pools(play: TowerPlay, change: str, changes: Sequence[_Change], mark: Mark | None) -> None:
    """Log changes of pools. The party's share a line, and an enemy's, which may be secret, has its own."""
    if not play.is_watched:
        return
    if len(changes) < 2 or not all(one.fighter.is_player for one in changes):
        for fighter, pool, before in changes:
            _tell_of_pool(play, change, fighter, pool, before, mark)
        return
    parts = [
        phrase(
            "pool.another" if place and changes[place - 1].fighter is fighter else "pool.first",
            name=fighter.label,
            pool=Phrase(f"field.{pool}"),
            before=before,
            after=getattr(fighter, pool),
        )
        for place, (fighter, pool, before) in enumerate(changes)
    ]
    play.tell(f"pool.{change}_together", mark=mark, parts=parts)


def _tell_of_pool(
    play: TowerPlay, change: str, fighter: Fighter, pool: Pool, before: int, mark: Mark | None
) -> None:
    """Log that a pool is `lost` or `regained`. T37: of an unidentified enemy, players learn no more."""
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


def put_status(play: TowerPlay, fighters: Sequence[Fighter], status: Status, mark: Mark) -> None:
    """Give fighters a status. The party shares a line of the log, and an enemy has its own (T37)."""
    for fighter in fighters:
        fighter.statuses = with_status(fighter, status)
    if not play.is_watched:
        return
    if len(fighters) > 1 and all(one.is_player for one in fighters):
        names, effect = [one.label for one in fighters], effect_of(play.state, fighters[0], status)
        play.tell("status.gained_together", mark=mark, names=names, status=status.name, effect=effect)
        return
    for fighter in fighters:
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
        put_status(play, [fighter], status, mark)
