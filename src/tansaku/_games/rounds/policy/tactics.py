"""The built-in player's turn, for either side. It goes only by what the creature has discovered."""

from collections.abc import Callable
from random import Random

from tansaku._engine.moves import Move
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Grant, Heal, Power
from tansaku._games.rounds.commands import legal
from tansaku._games.rounds.commands.fighting import Attack, Escape, Stabilise
from tansaku._games.rounds.commands.moving import Dash, Flee, Heading, Search, Sneak, Stand, Tell, Walk
from tansaku._games.rounds.commands.pacing import EndTurn
from tansaku._games.rounds.commands.using import Use
from tansaku._games.rounds.content.terms import CONDITIONS, Square
from tansaku._games.rounds.policy import lights, plans, thrift
from tansaku._games.rounds.policy.worth import Appraisal, offence, weapon_offence
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.describing import mean_damage
from tansaku._games.rounds.rules.exploration import discovery, memory, movement, paths, pursuit, space
from tansaku._games.rounds.rules.facts import Facts, is_beside
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.rules.time import budget

_BEATEN = 0.25  # of its HP
_MOST_MOVES = 16  # in one turn, whatever goes wrong
_FORMATION = 15  # how far, in feet, an exploring character lets the leader get ahead
_ROUNDS_A_WAYPOINT = 4


def take_turn(scene: Scene, turn: Turn, me: Creature, *, to_capture: bool = False) -> Move:
    """Return the creature's next move. One who means `to_capture` deals no damage."""
    steps: tuple[Callable[[Scene, Turn, Creature], Move | None], ...]
    fighting = (_seize,) if to_capture else (_fight, _surge)
    steps = (
        _look,
        _struggle,
        _rise,
        _cower,
        _come,
        _tend,
        lights.tend_light,
        _run,
        *fighting,
        _break_free,
        _give_chase,
        _close_in,
        _seek,
    )
    if not me.able or len(turn.done) >= _MOST_MOVES:
        return EndTurn()
    return next((move for step in steps if (move := step(scene, turn, me))), EndTurn())


def foes_of(scene: Scene, me: Creature) -> list[Creature]:
    """Return the enemies that it would fight. The party's captives were taken alive on purpose.

    Those whom its side has put to sleep are left until no other is awake.
    """
    free = [other for other in scene.known_opponents(me) if not (me.is_player and other.held_by)]
    return [other for other in free if other.conscious] or [one for one in free if _will_wake(one)]


def _will_wake(sleeper: Creature) -> bool:
    causes = Facts(sleeper).causes("wake", "never")
    return bool(sleeper.hp) and any(one.source and one.id not in CONDITIONS for one in causes)


def _look(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Make the free search, as the turn opens and after moving; then pass on what it found."""
    last = turn.done[-1] if turn.done else None
    if (
        scene.rules.auto_search == "off"
        and last in (None, "move", "sneak")
        and (last is None or not foes_of(scene, me))
    ):
        return Search()
    news = any(discovery.could_be_told(scene, me, foe) for foe in foes_of(scene, me))
    return Tell() if news and last != "tell" else None


def _struggle(_scene: Scene, turn: Turn, me: Creature) -> Move | None:
    return Escape() if me.held_by and turn.action else None


def _is_from_the_books(me: Creature) -> bool:
    """Return whether it has more than bare figures. Others keep to habits that let seeded runs repeat."""
    return bool(me.classes or me.spells) or any(power.id for power in me.powers)


def _rise(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    can_rise = 0 < movement.to_stand(me) <= turn.feet and figures.can(me, "move")
    return Stand() if can_rise and _is_from_the_books(me) else None


def _come(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Go up to whoever it must approach."""
    sources = [status.source for status in Facts(me).causes("approach", "always")]
    caller = next((one for one in scene.known_opponents(me) if one.id in sources), None)
    return _approach(scene, turn, me, caller) if caller else None


def _cower(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Get away from whoever it must flee, and do nothing else."""
    sources = [status.source for status in Facts(me).causes("flee")]
    if not (dreaded := next((one for one in scene.opponents(me) if one.id in sources), None)):
        return None
    feet = movement.how_far(scene, me, turn.feet)
    if feet and (not scene.map or paths.Ways(scene, me).away_from(space.body(dreaded), feet)):
        return Walk(Heading(False, dreaded.id))
    return Dash() if turn.action and not feet and figures.can(me, "move") else EndTurn()


def heals(power: Power) -> bool:
    """Return whether a power is a cure for one who is named."""
    healing = any(
        isinstance(one, Heal) and one.whom == "target" and not one.temporary for one in power.effects
    )
    return healing and not (power.hostile or power.area)


def _break_free(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Try what a status offers for ending it, if it holds the creature fast and nothing better was found."""
    holding = Facts(me).causes("move", "never")
    keys = {power.key for status in holding for power in status.powers}
    powers = (power for power in thrift.usable_powers(turn, me) if power.key in keys) if keys else ()
    return next((move for power in powers for move in legal.uses_of(scene, me, power)), None)


def _surge(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Take another action, once the first is spent, if a foe in reach would stand up to it."""
    if turn.action or turn.attacks or not me.traits:
        return None
    near = [foe for foe in foes_of(scene, me) if attacks.weapon_against(scene, me, foe)]
    if sum(foe.hp for foe in near) < 2 * offence(me):
        return None
    granting = (
        power
        for power in thrift.usable_powers(turn, me)
        if any(isinstance(effect, Grant) and effect.action for effect in (*power.own, *power.effects))
    )
    return next((move for power in granting for move in legal.uses_of(scene, me, power)), None)


def _is_used_up(me: Creature, power: Power) -> bool:
    """Return whether no rest brings a use of it back, as with a potion."""
    store = me.resources.get(power.resource or "")
    return store is not None and store.back_on == "never" and _is_from_the_books(me)


def _tend(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Heal the fallen and the badly hurt, by the bonus action if it can; else give first aid."""
    patients = [
        one
        for one in (me, *scene.allies(me))
        if one.hp * 5 < one.max_hp * 2 and (one.hp == 0 or foes_of(scene, me))
    ]
    cures = [power for power in thrift.usable_powers(turn, me) if heals(power)] if patients else []
    cures.sort(key=lambda power: (_is_used_up(me, power), power.action != "bonus"))
    for patient in sorted(patients, key=lambda one: one.hp):
        for cure in cures if figures.can(patient, "healed") else ():
            if patient.hp and patient is not me and _is_used_up(me, cure):
                continue
            if (move := legal.move_for(cure)(cure.key, [patient.id])) in legal.uses_of(scene, me, cure):
                return move
        can_help = (
            any(not cure.self_only for cure in cures) or not foes_of(scene, me) or patient.death_failures == 2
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
    foes = foes_of(scene, me)
    beaten = me.hp <= me.max_hp * _BEATEN and bool(foes)
    if me.is_player:
        beaten = (
            beaten
            and not any(ally.conscious for ally in scene.allies(me))
            and sum(foe.hp for foe in foes) > 2 * me.hp
        )
    elif not foes:
        beaten = bool(scene.known_opponents(me)) and "search" in turn.done and not turn.action
    can_run = (
        not me.held_by
        and me.cornered_in is None
        and "flee" not in turn.done
        and movement.how_far(scene, me, turn.feet)
    )
    return Flee() if beaten and can_run and pursuit.way_out(scene, me) else None


def _fight(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Use the power that is worth most, but first any that adds to the turn's attacks."""
    if not (foes := foes_of(scene, me)):
        return None
    weigh, usable = Appraisal(scene, me, foes), thrift.usable_powers(turn, me)
    # Those written out by their figures go by the plainest weighing, so that seeded runs repeat.
    blows = [power for power in usable if _is_plain(power) and power.hostile]
    if not me.powers and budget.can_use(turn, fists := attacks.unarmed(me)):
        blows.append(fists)
    best, blow = _best_blow(weigh, turn, blows)
    found = [plan for power in usable if not _is_plain(power) and (plan := plans.plan_for(weigh, power))]
    found = [plan for plan in found if plan.worth > 0 and not _waits_for_blows(plan.power, turn, bool(blow))]
    if not found:
        return blow
    is_armed = any(power.weapon and not power.when for power in me.powers)
    closes = is_armed and turn.action and not blow and _can_close(scene, turn, me, foes)
    # One blow of an Attack action is worth all of them, and so is walking in to make them.
    to_beat = weapon_offence(me) if closes else best * (figures.attacks(me) if turn.action else 1)
    worths = [(plan.worth + _rest_of_routine(weigh, turn, plan), plan) for plan in found]
    most, plan = max(worths, key=lambda pair: pair[0])
    first = plan if most > to_beat or (plan.power.action != "action" and not (blow or closes)) else None
    if turn.action and (blow or first or closes):
        spell_next = first is not None and first.power.is_spell and bool(first.power.level)
        ready = [
            plan for plan in found if plans.prepares(plan.power) and not (spell_next and plan.power.is_spell)
        ]
        first = max(ready, key=lambda plan: plan.worth, default=first)
    return first.move if first else blow


def _is_plain(power: Power) -> bool:
    return not (power.id or power.area) or power.weapon


def _waits_for_blows(power: Power, turn: Turn, can_strike: bool) -> bool:
    """Return whether a power would be wasted now: it adds to attacks, and there are none to make."""
    return plans.prepares(power) and power.action == "free" and not (can_strike and turn.action)


def _can_close(scene: Scene, turn: Turn, me: Creature, foes: list[Creature]) -> bool:
    reach = attacks.reach_of(me) + movement.how_far(scene, me, turn.feet)
    return any(space.distance(scene, me, foe) <= reach for foe in foes)


def _rest_of_routine(weigh: Appraisal, turn: Turn, plan: plans.Plan) -> float:
    return (
        _follow_up(weigh, plan.power, weigh.foes[0]) + 1
        if turn.action and _opens_routine(weigh.me, plan)
        else 0
    )


def _opens_routine(me: Creature, plan: plans.Plan) -> bool:
    return any(plan.power.key in routine for routine in me.multiattack)


def _best_blow(weigh: Appraisal, turn: Turn, powers: list[Power]) -> tuple[float, Move | None]:
    scene, me = weigh.scene, weigh.me
    best = 0.0
    blow: Move | None = None
    for power in powers:
        in_reach = {who for use in legal.uses_of(scene, me, power) for who in use.targets}
        reachable = [foe for foe in weigh.foes if foe.id in in_reach]
        if power.weapon and power.reach and power.range and power == me.powers[0]:  # no throw, if it can stab
            reachable = [
                foe for foe in reachable if space.distance(scene, me, foe) <= power.reach
            ] or reachable
        scored = sorted(
            ((weigh.on(power, foe) * (1 + 3 / foe.hp), foe.id) for foe in reachable), reverse=True
        )
        scored = scored[: power.targets]
        total = sum(score for score, _ in scored) - weigh.cost(power)
        if scored and me.multiattack and turn.action:
            total += _follow_up(weigh, power, scene.creatures[scored[0][1]])
        if (
            scored
            and total > best
            and not _better_closer(scene, turn, me, power, scene.creatures[scored[0][1]])
        ):
            targets = [who for _, who in scored]
            best, blow = total, Use(power.key, targets) if me.powers or power.id else Attack(targets[0])
    return best, blow


def _follow_up(weigh: Appraisal, first: Power, foe: Creature) -> float:
    """Return the worth of the rest of the best multiattack that can begin so."""
    scene, me = weigh.scene, weigh.me
    worths = {p.key: weigh.on(p, foe) for p in me.powers if attacks.can_reach(scene, me, p, foe)}
    routines = budget.left_after(me.multiattack, first)
    return max((sum(worths.get(key, 0) for key in routine) for routine in routines), default=0)


def _seize(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    foes = [foe.id for foe in foes_of(scene, me)] if turn.action else []
    return next((move for move in legal.captures(scene, me) if move.target in foes), None)


def _better_closer(scene: Scene, turn: Turn, me: Creature, power: Power, foe: Creature) -> bool:
    """Return whether to walk in before attacking.

    One whose first weapon is for melee walks in, if it can get there, rather than throw something.
    """
    first, feet = attacks.plain_attacks(me)[0], space.distance(scene, me, foe)
    if (
        not (power.weapon and first.reach and feet > first.reach)
        or ("move" in turn.done and not _is_from_the_books(me))
        or attacks.strikes_from_hiding(me)
    ):
        return False
    if power.id and not me.multiattack and mean_damage(power, me) >= mean_damage(first, me):
        return False  # its bow hits as hard
    return feet - first.reach <= movement.how_far(scene, me, turn.feet) and bool(
        _approach(scene, turn, me, foe)
    )


def _give_chase(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    chase = next(legal.chases(scene, me), None)
    return chase if chase and turn.action and not foes_of(scene, me) and me.hp * 2 > me.max_hp else None


def _close_in(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Walk up to the nearest foe. If that is too far to strike this turn, stalk it unseen, or else dash."""
    foes = foes_of(scene, me)
    can_strike = turn.action or (turn.attacks and _is_from_the_books(me))
    if not foes or not figures.can(me, "move") or not can_strike or "flee" in turn.done:
        return None
    foe = min(foes, key=lambda one: (space.distance(scene, me, one), one.hp))
    if space.distance(scene, me, foe) <= attacks.reach_of(me):
        return None
    if step := _approach(scene, turn, me, foe):
        return step
    if (
        not turn.action
        or "sneak" in turn.done
        or "dash" in turn.done
        or not paths.Ways(scene, me).can_near(foe, movement.how_far(scene, me, figures.pace(me)))
    ):
        return None
    if not {"attack", "use", "cast"} & {*turn.done} and not me.is_player and me.hp == me.max_hp:
        return Sneak(Heading(True, foe.id))
    return Dash()


def _approach(scene: Scene, turn: Turn, me: Creature, other: Creature) -> Move | None:
    return (
        Walk(Heading(True, other.id))
        if paths.Ways(scene, me).can_near(other, movement.how_far(scene, me, turn.feet))
        else None
    )


def _seek(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Seek a foe when none is in view: go where one was last seen, or roam, and search.

    Monsters also creep.
    """
    if foes_of(scene, me) or not turn.action or {"attack", "use", "cast", "flee"} & {*turn.done}:
        return None
    creeping = not me.is_player and scene.round % 2 == 0 and not scene.known_opponents(me)
    if scene.map and not {"move", "sneak"} & {*turn.done}:
        feet = movement.how_far(scene, me, figures.pace(me) if creeping else turn.feet)
        ways = paths.Ways(scene, me)
        goal = _waypoint(scene, me, ways) if feet else None
        if goal and (path := ways.toward(grid.Body(goal), feet)):
            return Sneak(path[-1]) if creeping else Walk(path[-1])
    return Sneak() if creeping and me.stealth is None and not scene.map else Search(active=True)


def _waypoint(scene: Scene, me: Creature, ways: paths.Ways) -> Square | None:
    assert scene.map
    if me.last_seen and grid.distance(space.body(me), grid.Body(me.last_seen)) > attacks.MELEE:
        return me.last_seen
    if me.is_player:
        if embattled := next((ally for ally in scene.allies(me) if foes_of(scene, ally)), None):
            return embattled.at
        leader = next(hero for hero in scene.party if hero.able)
        if leader is not me:
            return leader.at if space.distance(scene, me, leader) > _FORMATION else None
        if any(ally.able and space.distance(scene, me, ally) > 3 * _FORMATION for ally in scene.allies(me)):
            return None
        if unseen := ways.routes().first(grid.whole(scene.map) - memory.explored(scene, memory.PARTY)):
            return unseen
    # Not the game's dice: only a way to keep one heading for a few rounds.
    whim = Random(f"{me.id}/{scene.round // _ROUNDS_A_WAYPOINT}")
    return whim.randrange(scene.map.width), whim.randrange(scene.map.height)
