"""The built-in player's turn, for either side. It goes only by what the creature has discovered."""

from collections.abc import Callable
from random import Random

from tansaku._engine.moves import Move
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.commands import legal
from tansaku._games.rounds.commands.fighting import Attack, Escape, Stabilise
from tansaku._games.rounds.commands.moving import Dash, Flee, Heading, Search, Sneak, Tell, Walk
from tansaku._games.rounds.commands.pacing import EndTurn
from tansaku._games.rounds.commands.using import Use
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules import chances
from tansaku._games.rounds.rules.combat import attacks, defences
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery, movement, paths, pursuit, space
from tansaku._games.rounds.rules.facts import is_beside
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.rules.time import budget

_BEATEN = 0.25  # of its HP
_MOST_MOVES = 12  # in one turn, whatever goes wrong
_FORMATION = 15  # how far, in feet, an exploring character lets the leader get ahead
_ROUNDS_A_WAYPOINT = 4


def take_turn(scene: Scene, turn: Turn, me: Creature, *, to_capture: bool = False) -> Move:
    """Return the creature's next move. One who means `to_capture` deals no damage."""
    steps: tuple[Callable[[Scene, Turn, Creature], Move | None], ...]
    steps = (_look, _struggle, _tend, _run, _seize if to_capture else _fight, _give_chase, _close_in, _seek)
    if not me.able or len(turn.done) >= _MOST_MOVES:
        return EndTurn()
    return next((move for step in steps if (move := step(scene, turn, me))), EndTurn())


def _foes(scene: Scene, me: Creature) -> list[Creature]:
    """Return the enemies that it would fight. The party's captives were taken alive on purpose."""
    return [
        other
        for other in scene.known_opponents(me)
        if other.conscious and not (me.is_player and other.held_by)
    ]


def _look(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Make the free search, as the turn opens and after moving; then pass on what it found."""
    last = turn.done[-1] if turn.done else None
    if (
        scene.rules.auto_search == "off"
        and last in (None, "move", "sneak")
        and (last is None or not _foes(scene, me))
    ):
        return Search()
    news = any(discovery.could_be_told(scene, me, foe) for foe in _foes(scene, me))
    return Tell() if news and last != "tell" else None


def _struggle(_scene: Scene, turn: Turn, me: Creature) -> Move | None:
    return Escape() if me.held_by and turn.action else None


def _tend(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Heal the fallen and the badly hurt, by the bonus action if it can; else give first aid."""
    patients = [
        one
        for one in (me, *scene.allies(me))
        if one.hp * 5 < one.max_hp * 2 and (one.hp == 0 or _foes(scene, me))
    ]
    cures = [power for power in legal.usable_powers(scene, turn, me) if written_of(power).heal]
    for patient in sorted(patients, key=lambda one: one.hp):
        for cure in sorted(cures, key=lambda power: power.action != "bonus"):
            if attacks.can_reach(scene, me, cure, patient):
                return Use(cure.key, [patient.id])
        can_help = (
            any(not cure.self_only for cure in cures) or not _foes(scene, me) or patient.death_failures == 2
        )
        if patient.dying and turn.action and can_help:
            if is_beside(scene, me, patient):
                return Stabilise(patient.id)
            if step := _approach(scene, turn, me, patient):
                return step
    return None


def _run(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Flee if it is time to.

    A monster runs when beaten, or leaves when its prey lie still. A character runs only when alone.
    """
    foes = _foes(scene, me)
    beaten = me.hp <= me.max_hp * _BEATEN and bool(foes)
    if me.is_player:
        beaten = (
            beaten
            and not any(ally.conscious for ally in scene.allies(me))
            and sum(foe.hp for foe in foes) > 2 * me.hp
        )
    elif not foes:
        beaten = bool(scene.known_opponents(me)) and "search" in turn.done and not turn.action
    can_run = not me.held_by and "flee" not in turn.done and movement.how_far(scene, me, turn.feet)
    return Flee() if beaten and can_run and pursuit.way_out(scene, me) else None


def worth(scene: Scene, me: Creature, power: Power, target: Creature) -> float:
    """Return the damage to expect, with a disabling condition counted as a round of a foe's blows."""
    chance = chances.of_working(scene, me, target, power)
    power = written_of(power)
    if power.attack is None:
        chance += (1 - chance) / 2 * power.half_on_save
    damage = sum(defences.after_resistance(target, round(dice.mean), kind) for dice, kind in power.damages)
    disabling = (
        10 if power.condition and power.condition.name not in target.condition_names and target.hp > 10 else 0
    )
    return chance * (min(damage, target.hp) + disabling)


def _fight(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    foes = _foes(scene, me)
    best = 0.0
    blow: Move | None = None
    for power in legal.usable_powers(scene, turn, me) if me.powers else [attacks.unarmed(me)]:
        if not (foes and power.hostile and budget.can_use(turn, power)):
            continue
        in_reach = {who for use in legal.uses_of(scene, me, power) for who in use.targets}
        reachable = [foe for foe in foes if foe.id in in_reach]
        if power.weapon and power.reach and power.range and power is me.powers[0]:  # no throw, if it can stab
            reachable = [
                foe for foe in reachable if space.distance(scene, me, foe) <= power.reach
            ] or reachable
        scored = sorted(
            ((worth(scene, me, power, foe) * (1 + 3 / foe.hp), foe.id) for foe in reachable), reverse=True
        )[: power.targets]
        total = sum(score for score, _ in scored) - 3 * bool(power.resource)
        if scored and me.multiattack and turn.action:
            total += _follow_up(scene, me, power, scene.creatures[scored[0][1]])
        if (
            scored
            and total > best
            and not _better_closer(scene, turn, me, power, scene.creatures[scored[0][1]])
        ):
            targets = [who for _, who in scored]
            best, blow = total, Use(power.key, targets) if me.powers else Attack(targets[0])
    return blow


def _follow_up(scene: Scene, me: Creature, first: Power, foe: Creature) -> float:
    """Return the worth of the rest of the best multiattack that can begin so."""
    worths = {p.key: worth(scene, me, p, foe) for p in me.powers if attacks.can_reach(scene, me, p, foe)}
    routines = budget.left_after(me.multiattack, first)
    return max((sum(worths.get(key, 0) for key in routine) for routine in routines), default=0)


def _seize(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    foes = [foe.id for foe in _foes(scene, me)] if turn.action else []
    return next((move for move in legal.captures(scene, me) if move.target in foes), None)


def _better_closer(scene: Scene, turn: Turn, me: Creature, power: Power, foe: Creature) -> bool:
    """Return whether to walk in before attacking.

    One whose first weapon is for melee walks in, if it can get there, rather than throw something.
    """
    first, feet = attacks.plain_attacks(me)[0], space.distance(scene, me, foe)
    if (
        not (power.weapon and first.reach and feet > first.reach)
        or "move" in turn.done
        or attacks.strikes_from_hiding(me)
    ):
        return False
    return feet - first.reach <= movement.how_far(scene, me, turn.feet) and bool(
        _approach(scene, turn, me, foe)
    )


def _give_chase(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    chase = next(legal.chases(scene, me), None)
    return chase if chase and turn.action and not _foes(scene, me) and me.hp * 2 > me.max_hp else None


def _close_in(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Walk up to the nearest foe. If that is too far to strike this turn, stalk it unseen, or else dash."""
    foes = _foes(scene, me)
    if not foes or me.held_by or not turn.action or "flee" in turn.done:
        return None
    foe = min(foes, key=lambda one: (space.distance(scene, me, one), one.hp))
    if space.distance(scene, me, foe) <= attacks.reach_of(me):
        return None
    if step := _approach(scene, turn, me, foe):
        return step
    if (
        "sneak" in turn.done
        or "dash" in turn.done
        or not legal.can_near(scene, me, foe, movement.how_far(scene, me, me.speed))
    ):
        return None
    if not {"attack", "use"} & {*turn.done} and not me.is_player and me.hp == me.max_hp:
        return Sneak(Heading(True, foe.id))
    return Dash()


def _approach(scene: Scene, turn: Turn, me: Creature, other: Creature) -> Move | None:
    return (
        Walk(Heading(True, other.id))
        if legal.can_near(scene, me, other, movement.how_far(scene, me, turn.feet))
        else None
    )


def _seek(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Seek a foe when none is in view: go where one was last seen, or roam, and search.

    Monsters also creep.
    """
    if _foes(scene, me) or not turn.action or {"attack", "use", "flee"} & {*turn.done}:
        return None
    creeping = not me.is_player and scene.round % 2 == 0 and not scene.known_opponents(me)
    if scene.map and not {"move", "sneak"} & {*turn.done}:
        feet = movement.how_far(scene, me, me.speed if creeping else turn.feet)
        goal = _waypoint(scene, me) if feet else None
        if goal and (path := paths.toward(scene, me, grid.Body(goal), feet)):
            return Sneak(path[-1]) if creeping else Walk(path[-1])
    return Sneak() if creeping and me.stealth is None and not scene.map else Search(active=True)


def _waypoint(scene: Scene, me: Creature) -> Square | None:
    assert scene.map
    if me.last_seen and grid.distance(space.body(me), grid.Body(me.last_seen)) > attacks.MELEE:
        return me.last_seen
    if me.is_player:
        if embattled := next((ally for ally in scene.allies(me) if _foes(scene, ally)), None):
            return embattled.at
        leader = next(hero for hero in scene.party if hero.able)
        if leader is not me:
            return leader.at if space.distance(scene, me, leader) > _FORMATION else None
        if any(ally.able and space.distance(scene, me, ally) > 3 * _FORMATION for ally in scene.allies(me)):
            return None
        seen = space.explored(scene.map, scene.party)
        if unseen := next((square for square in paths.routes_of(scene, me).feet if square not in seen), None):
            return unseen
    # Not the game's dice: only a way to keep one heading for a few rounds.
    whim = Random(f"{me.id}/{scene.round // _ROUNDS_A_WAYPOINT}")
    return whim.randrange(scene.map.width), whim.randrange(scene.map.height)
