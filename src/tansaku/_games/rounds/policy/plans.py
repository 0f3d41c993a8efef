"""The best use that the built-in player can find for each power: its targets, or where to lay its area."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from tansaku._games.rounds.abilities.powers import Apply, Power
from tansaku._games.rounds.commands import aiming, legal
from tansaku._games.rounds.commands.using import Use
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.policy.worth import Appraisal
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.secrets import knows
from tansaku._games.rounds.rules.using import areas
from tansaku._wording import Refusal

_MOST_AIMED_AT = 6  # of the nearest foes
# With no map, the feet of an area's size that it takes to catch one more of a scattered group.
_FEET_A_TARGET = {"sphere": 5, "cylinder": 5, "cube": 5, "cone": 10, "line": 30, "wall": 20}


class Plan(NamedTuple):
    worth: float  # less its cost
    power: Power
    move: Use


def plan_for(weigh: Appraisal, power: Power) -> Plan | None:
    """Return the best use of a power that is not a plain blow, if it has any."""
    me = weigh.me
    if (
        aiming.teleport_of(power)
        or power.narrated
        or (power.concentration and me.concentration and not power.repeat)
    ):
        return None
    if not power.repeat and power.again and any(one.power.key == power.key for one in me.ongoing):
        return None
    found = (
        max(_areas(weigh, power), key=lambda pair: pair[0], default=None)
        if power.area
        else _targets(weigh, power)
    )
    if not found:
        return None
    worth, move = found
    worth += weigh.on(power, me, power.own) if power.own and power.attack is None else 0
    if power.again and not power.repeat:  # later uses cost no slot, but some take the action
        worth *= 1 + max(weigh.rounds_left - 1, 0) * (0.8 if power.again == "bonus" else 0.3)
    return Plan(worth - weigh.cost(power), power, move)


def _targets(weigh: Appraisal, power: Power) -> tuple[float, Use] | None:
    scene, me = weigh.scene, weigh.me
    open_to = [scene.creatures[who] for use in legal.uses_of(scene, me, power) for who in use.targets]
    fought = [one for one in open_to if one in weigh.foes or (one.is_player == me.is_player and one.able)]
    scored = sorted(((_urged(weigh, power, one), one) for one in fought), key=lambda pair: -pair[0])
    if not (scored := [(worth, one) for worth, one in scored if worth > 0]):
        return None
    chosen = _share_out(scored, power.targets) if power.darts else scored[: power.targets]
    return sum(worth for worth, _ in chosen), legal.move_for(power)(power.key, [one.id for _, one in chosen])


def _urged(weigh: Appraisal, power: Power, target: Creature) -> float:
    """Return a power's worth on a target, with a little more for one that is nearly finished."""
    return weigh.on(power, target) * (1 + 3 / target.hp if target in weigh.foes else 1)


def _share_out(scored: list[tuple[float, Creature]], darts: int) -> list[tuple[float, Creature]]:
    """Give each foe in turn the darts that should fell it. Any that are left over are worth nothing."""
    given = [pair for pair in scored for _ in range(max(round(pair[1].hp / pair[0] + 0.5), 1))][:darts]
    return given + [(0, scored[0][1])] * (darts - len(given))


def _areas(weigh: Appraisal, power: Power) -> Iterator[tuple[float, Use]]:
    scene, me, move = weigh.scene, weigh.me, legal.move_for(power)
    if not any(legal.uses_of(scene, me, power)):
        return
    if areas.surrounds_user(power):
        yield worth_with(weigh, power, areas.caught(scene, me, power, None)), move(power.key, [])
    elif scene.map:
        worths: dict[tuple[str, ...], float] = {}
        for square in _squares(weigh, power):
            with suppress(Refusal):
                aiming.checked_aim(scene, me, power, square, [])
                caught = areas.caught(scene, me, power, square)
                ids = tuple(one.id for one in caught)
                worths[ids] = worths[ids] if ids in worths else worth_with(weigh, power, caught)
                yield worths[ids], move(power.key, [], at=square)
    else:
        yield from _groups(weigh, power)


def worth_with(weigh: Appraisal, power: Power, caught: list[Creature]) -> float:
    """Return what an area is worth, by those in it whom its user knows of."""
    me = weigh.me
    safe = areas.spared(weigh.scene, me, power, caught, "none") if power.hostile else []
    counted = [one for one in caught if knows(me, one) and not any(one is other for other in safe)]
    # Neither the helpless nor a captive is worth a spell, and a friend who is down must not be struck.
    harmed = sum(20 for one in counted if power.hostile and one.is_player == me.is_player and not one.hp)
    return (
        weigh.of_area(power, [one for one in counted if one in weigh.foes or one.is_player == me.is_player])
        - harmed
    )


def _squares(weigh: Appraisal, power: Power) -> list[Square]:
    """Return the squares worth trying: each foe's, those between two, and those behind one."""
    me = weigh.me
    assert power.area and me.at
    aimed_at = weigh.foes if power.hostile or power.zone else [me, *weigh.scene.allies(me)]
    near = sorted(aimed_at, key=lambda one: space.distance(weigh.scene, me, one))[:_MOST_AIMED_AT]
    squares = [areas.aim_at([one], me) for one in near]
    back = power.area.size // FEET_A_SQUARE // (2 if power.area.shape == "cube" else 1)
    behind = [
        (x + across * step, y + down * step)
        for x, y in (squares if power.range else ())
        for across in (-1, 0, 1)
        for down in (-1, 0, 1)
        for step in [back * 2 // 3 if across and down else back]
    ]
    between = [areas.aim_at(pair, me) for pair in combinations(near, 2)]
    return list(dict.fromkeys([*squares, *between, *behind]))


def _groups(weigh: Appraisal, power: Power) -> Iterator[tuple[float, Use]]:
    """Yield those to name with no map. A friend in melee with one of them is caught too."""
    scene, me = weigh.scene, weigh.me
    assert power.area
    catchable = areas.catchable(scene, me, power)
    open_to = [scene.creatures[who] for use in legal.uses_of(scene, me, power) for who in use.targets]
    wanted = [one for one in open_to if one in weigh.foes or one.is_player == me.is_player]
    most = max(power.area.size // _FEET_A_TARGET[power.area.shape], 1) + (power.area.shape == "line")

    def beside(foe: Creature) -> list[Creature]:
        if not power.range or power.area is None or power.area.size <= FEET_A_SQUARE:
            return []  # it can be angled past them
        friends = (one for one in catchable if one.is_player == me.is_player != foe.is_player)
        return [one for one in friends if space.distance(scene, one, foe) <= FEET_A_SQUARE]

    for group in (wanted[:most], [one for one in wanted if not beside(one)][:most]):
        caught = list({one.id: one for aimed in group for one in (aimed, *beside(aimed))}.values())
        with suppress(Refusal):
            aiming.checked_aim(scene, me, power, None, caught)
            if caught:
                yield (
                    worth_with(weigh, power, caught),
                    legal.move_for(power)(power.key, [one.id for one in caught]),
                )


def prepares(power: Power) -> bool:
    """Return whether a power is best used before the turn's attacks, since it adds to them."""
    statuses = [effect.status for effect in (*power.own, *power.all_effects) if isinstance(effect, Apply)]
    adds = any(one.powers or any(m.on in ("attack", "damage") for m in one.modifiers) for one in statuses)
    return power.action in ("bonus", "free") and power.attack is None and adds
