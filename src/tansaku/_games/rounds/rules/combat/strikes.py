"""Carrying out an attack, a spell or a feature: its rolls, and what they do (R18, R20)."""

from collections.abc import Sequence
from typing import Literal

from tansaku._dice import Dice
from tansaku._engine.events import Mark, Roll
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.combat.attacks import (
    MELEE,
    advantage_reasons,
    armour_against,
    cover_on_save,
    hits,
    is_beside,
)
from tansaku._games.rounds.rules.creatures import Condition, Creature, Power
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.exploration.discovery import give_away
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Phrase, phrase

Intent = Literal["attack", "opportunity", "capture"]


def roll_attack(
    play: RoundsPlay, attacker: Creature, target: Creature, power: Power, advantage: int, intent: Intent
) -> tuple[Roll, int]:
    """Roll an attack, and return it with its net advantage. R20: a natural 20 is a critical hit."""
    scene = play.state
    advantages, disadvantages = advantage_reasons(scene, attacker, target, power)
    advantage = d20.net_advantage(bool(advantages) or advantage > 0, bool(disadvantages) or advantage < 0)
    notes: list[Atom] = [phrase("attack.advantage", why=Phrase(f"leaning.{key}")) for key in advantages]
    notes += [phrase("attack.disadvantage", why=Phrase(f"leaning.{key}")) for key in disadvantages]
    if "helped" in advantages:
        attacker.helped_by = None
    give_away(play, attacker)
    if (cover := space.cover(scene, attacker, target)) != "none":
        notes.append(phrase("attack.cover", cover=Phrase(f"cover.{cover}"), bonus=space.COVER_BONUS[cover]))
    tell_of(play, f"intent.{intent}", attacker, target, weapon=power.name)
    if notes:
        tell_of(play, "attack.notes", attacker, target, notes=notes)
    to = witnesses(scene, attacker, target)
    roll = d20.throw(play, "attack", attacker, power.attack or 0, advantage, to)
    roll.target, roll.fumble = armour_against(scene, attacker, target), roll.kept == 1
    roll.success = hits(roll.kept or 0, power.attack or 0, roll.target)
    helpless = "helpless" in advantages and space.distance(scene, attacker, target) <= MELEE
    roll.critical = roll.success and (roll.kept == 20 or helpless)
    play.show(roll, to=to)
    return roll, advantage


def strike(
    play: RoundsPlay,
    attacker: Creature,
    target: Creature,
    power: Power,
    advantage: int = 0,
    intent: Intent = "attack",
) -> None:
    """Make one attack and deal its damage.

    R20: a critical hit doubles the damage dice. R18: a hit forces the save, and poison is not doubled.
    """
    roll, advantage = roll_attack(play, attacker, target, power, advantage, intent)
    if not roll.success:
        return
    to, times = witnesses(play.state, attacker, target), 2 if roll.critical else 1
    amount = play.roll("damage", _times(power.damage, times), attacker, to=to) if power.damage else 0
    if power.weapon and _sneak_attack_applies(play.state, attacker, target, advantage):
        amount += play.roll("sneak_attack", _times(attacker.sneak_attack or Dice(), times), attacker, to=to)
    parts: list[health.Damage] = [(amount, power.damage_type)] if power.damage else []
    parts += [
        (play.roll("damage", _times(dice, times), attacker, to=to), kind)
        for kind, dice in power.extra.items()
    ]
    failed = power.save is None or not d20.save(play, target, power.save, power.dc, mark=_save_mark(power))
    if power.poison and (failed or power.half_on_save):
        parts.append((play.roll("poison", power.poison, attacker, to=to) // (1 if failed else 2), "poison"))
    if parts:
        health.hurt(play, target, parts, critical=roll.critical, weapon_of=attacker if power.weapon else None)
    if failed and power.condition and not target.dead:
        _lay_on(play, target, power.condition, _save_mark(power))


def use_power(
    play: RoundsPlay, user: Creature, power: Power, targets: Sequence[Creature], advantage: int = 0
) -> None:
    """Use a power on its targets.

    R20: spells and class features are attacks, saves, healing or conditions, given as data.
    """
    if power.resource:
        user.resources[power.resource].left -= 1
    if power.attack is not None:
        for target in targets:
            strike(play, user, target, power, advantage)
    else:
        _affect(play, user, power, targets)
    if power.resource:
        tell_of(
            play, "attack.uses_left", user, resource=power.resource, left=user.resources[power.resource].left
        )


def _affect(play: RoundsPlay, user: Creature, power: Power, targets: Sequence[Creature]) -> None:
    scene = play.state
    if power.hostile:
        give_away(play, user)
    to = witnesses(scene, user, *targets)
    play.tell(
        "attack.used", to=to, name=user.label, power=power.name, targets=[target.label for target in targets]
    )
    damage = [(play.roll("damage", dice, user, to=to), kind) for dice, kind in power.damages]
    healing = play.roll("heal", power.heal, user, to=to) if power.heal else None
    for target in targets:
        cover = cover_on_save(scene, user, target, power)
        saved = power.save is not None and d20.save(play, target, power.save, power.dc, bonus=cover)
        parts: list[health.Damage] = []
        if power.half_on_save or not saved:
            parts += [(amount // 2 if saved else amount, kind) for amount, kind in damage]
        if power.poison and not saved:
            parts.append((play.roll("poison", power.poison, user, to=to), "poison"))
        if parts:
            health.hurt(play, target, parts)
        if healing is not None and not target.dead:
            health.heal(play, target, max(healing, 0))
        if power.temp_hp:
            health.give_temp_hp(play, target, play.roll("heal", power.temp_hp, user, to=to))
        if power.condition and not saved and not target.dead:
            _lay_on(play, target, power.condition)


def _lay_on(play: RoundsPlay, target: Creature, condition: Condition, mark: Mark | None = None) -> None:
    if condition.name in target.condition_immunities:
        tell_of(play, "bestiary.immune", target, condition=Phrase(f"condition.{condition.name}"))
    else:
        health.afflict(play, target, condition, mark)


def _times(dice: Dice, times: int) -> Dice:
    return dice.plus(dice.count * (times - 1))


def _save_mark(power: Power) -> Mark | None:
    return Mark("R18", "sheet") if power.weapon and power.save == "con" else None


def _sneak_attack_applies(scene: Scene, attacker: Creature, target: Creature, advantage: int) -> bool:
    """Return whether Sneak Attack applies: once a turn, with advantage, or with an ally beside the target and
    no disadvantage.
    """
    if not attacker.sneak_attack or not scene.turn or scene.turn.sneak_attacked or advantage < 0:
        return False
    flanked = any(ally.able and is_beside(scene, ally, target) for ally in scene.allies(attacker))
    scene.turn.sneak_attacked = advantage > 0 or flanked
    return scene.turn.sneak_attacked
