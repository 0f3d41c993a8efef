"""Exact chances of the d20's rolls, by trying each face against the rules' own modifiers and verdicts."""

from collections import Counter
from functools import cache

from tansaku._games.rounds.abilities.powers import Power, Save
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.space import COVER_BONUS
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.figures import Reckoning
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas

_FACES = range(1, 21)

_Added = tuple[tuple[int, int, int, int], ...]  # the count, sides, bonus and sign of each handful


@cache
def _kept(advantage: int, reroll: int) -> dict[int, float]:
    """Return the chance of each face that may count. A die of `reroll` or less is rolled again."""
    ways: Counter[int] = Counter()
    for one in _FACES:
        for other in _FACES if advantage else [one]:
            low, high = sorted((one, other))
            if low > reroll:
                ways[d20.kept([low, high], advantage)] += len(_FACES)
            else:
                ways.update(d20.kept([again, high] if advantage else [again], advantage) for again in _FACES)
    return {face: count / ways.total() for face, count in ways.items()}


@cache
def _sums(added: _Added) -> dict[int, float]:
    """Return the chance of each total of the dice that are added to a roll."""
    totals = {0: 1.0}
    for count, sides, bonus, sign in added:
        for _ in range(count):
            following: dict[int, float] = {}
            for total, chance in totals.items():
                for face in range(1, sides + 1):
                    following[total + sign * face] = following.get(total + sign * face, 0) + chance / sides
            totals = following
        totals = {total + sign * bonus: chance for total, chance in totals.items()}
    return totals


@cache
def _reaching(least: int, advantage: int, reroll: int, added: _Added, critical_from: int | None) -> float:
    """Return the chance that the dice come to `least`, or with `critical_from` that they hit."""
    chance = sum(
        of_face * of_sum
        for face, of_face in _kept(advantage, reroll).items()
        for more, of_sum in _sums(added).items()
        if (attacks.hits(face, face + more, least, critical_from) if critical_from else face + more >= least)
    )
    return round(chance, 12)


def _added(reckoning: Reckoning) -> _Added:
    return tuple((dice.count, dice.sides, dice.bonus, sign) for dice, sign, _ in reckoning.dice)


def _of_reaching(reckoning: Reckoning, bonus: int, target: int, *, attack: bool = False) -> float:
    least, critical_from = target - bonus - reckoning.bonus, reckoning.critical_from if attack else None
    return _reaching(least, reckoning.advantage, reckoning.reroll, _added(reckoning), critical_from)


def of_hitting(scene: Scene, attacker: Creature, target: Creature, power: Power) -> float:
    reckoning, armour = (
        attacks.reckon(scene, attacker, target, power),
        attacks.armour_against(scene, attacker, target),
    )
    return _of_reaching(reckoning, power.attack or 0, armour, attack=True)


def save_of(power: Power) -> Save | None:
    """Return the first save that a power calls for."""
    return next((effect for effect in power.all_effects if isinstance(effect, Save)), None)


def is_chancy(user: Creature, target: Creature, power: Power) -> bool:
    """Return whether a d20 decides if a power works on a target. A friend accepts what does no harm."""
    is_willing = not power.hostile and target.is_player == user.is_player
    return not is_willing and (power.attack is not None or save_of(power) is not None)


def of_failing(
    scene: Scene, user: Creature, target: Creature, power: Power, save: Save, aim: Square | None = None
) -> float:
    """Return the chance that a target fails one of a power's saves."""
    dc = save.dc.number(Facts(user, target).lookup(power.values)) if save.dc else power.dc
    if save.skills:
        return 1 - of_passing(target, max(save.skills, key=target.modifier), dc)
    reckoning = d20.reckon_save(scene, target, save.ability, tags_of(user, power) - {"attack"}, user)
    if reckoning.fails or reckoning.succeeds:
        return float(reckoning.fails)
    facts = Facts(user, target, tags_of(user, power), scene)
    for leaning, when in ((1, save.advantage), (-1, save.disadvantage)):
        reckoning.lean(leaning * (when is not None and facts.meet(when, power.values)))
    cover = COVER_BONUS[areas.cover_on_save(scene, user, power, aim, target, save.ability)]
    return round(1 - _of_reaching(reckoning, target.save_modifier(save.ability) + cover, dc), 12)


def of_working(
    scene: Scene, user: Creature, target: Creature, power: Power, aim: Square | None = None
) -> float:
    """Return the chance that a power hits, or with no attack roll, that its target fails the save."""
    if power.attack is not None:
        return of_hitting(scene, user, target, power)
    save = save_of(power)
    return of_failing(scene, user, target, power, save, aim) if save else 1.0


def of_passing(creature: Creature, skill: str, dc: int) -> float:
    return _of_reaching(d20.reckon_check(None, creature, skill), creature.modifier(skill), dc)


def of_beating(one: Creature, skill: str, other: Creature, answer: str) -> float:
    """Return the chance of winning a contest, in which a tie is no win."""
    reckoning = d20.reckon_check(None, other, answer)
    bonus = other.modifier(answer) + reckoning.bonus
    chance = sum(
        of_face * of_sum * of_passing(one, skill, face + more + bonus + 1)
        for face, of_face in _kept(reckoning.advantage, reckoning.reroll).items()
        for more, of_sum in _sums(_added(reckoning)).items()
    )
    return round(chance, 12)
