"""Exact chances of the d20's rolls, by trying each face against the rules' own modifiers and verdicts."""

from functools import cache

from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature, Power
from tansaku._games.rounds.rules.state import Scene

_FACES = range(1, 21)
_THROWS = len(_FACES) ** 2


@cache
def _kept(advantage: int) -> dict[int, int]:
    """Count how many of all throws of two d20s count as each face.

    With no advantage, only the first is read.
    """
    throws = [d20.kept([one, other] if advantage else [one], advantage) for one in _FACES for other in _FACES]
    return {face: throws.count(face) for face in _FACES}


@cache
def _hitting(bonus: int, armour: int, advantage: int) -> float:
    return sum(ways for face, ways in _kept(advantage).items() if attacks.hits(face, bonus, armour)) / _THROWS


def _at_least(least: int, advantage: int) -> float:
    return sum(ways for face, ways in _kept(advantage).items() if face >= least) / _THROWS


def of_hitting(scene: Scene, attacker: Creature, target: Creature, power: Power) -> float:
    advantage = d20.net_advantage(*map(bool, attacks.advantage_reasons(scene, attacker, target, power)))
    return _hitting(power.attack or 0, attacks.armour_against(scene, attacker, target), advantage)


def of_working(scene: Scene, user: Creature, target: Creature, power: Power) -> float:
    """Return the chance that a power hits, or with no attack roll, that its target fails the save."""
    if power.attack is not None:
        return of_hitting(scene, user, target, power)
    if not power.save or d20.cannot_save(target, power.save):
        return 1.0
    bonus = target.save_modifier(power.save) + attacks.cover_on_save(scene, user, target, power)
    return 1 - _at_least(power.dc - bonus, d20.save_advantage(target, power.save))


def of_passing(creature: Creature, skill: str, dc: int) -> float:
    return _at_least(dc - creature.modifier(skill), d20.check_advantage(creature, skill))


def of_beating(one: Creature, skill: str, other: Creature, answer: str) -> float:
    """Return the chance of winning a contest, in which a tie is no win."""
    faces = _kept(d20.check_advantage(other, answer)).items()
    bonus = other.modifier(answer)
    return sum(ways * of_passing(one, skill, face + bonus + 1) for face, ways in faces) / _THROWS
