"""What a seat may do now: the one list behind buttons, help, completion and the built-in player's blows."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tansaku._engine.common_moves import Auto
from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import aiming
from tansaku._games.rounds.commands.fighting import (
    Assist,
    Attack,
    Capture,
    Dodge,
    Escape,
    Release,
    Stabilise,
)
from tansaku._games.rounds.commands.lighting import Douse, Torch
from tansaku._games.rounds.commands.moving import (
    Dash,
    Disengage,
    Flee,
    Heading,
    Pursue,
    Search,
    Sneak,
    Stand,
    Tell,
    Walk,
    WorkDoor,
)
from tansaku._games.rounds.commands.pacing import EndTurn, Rest, SpendHitDice, Stance, StartRound
from tansaku._games.rounds.commands.requirements import is_run_by
from tansaku._games.rounds.commands.staging import Wander
from tansaku._games.rounds.commands.using import Cast, Use, only_heals
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.grid import Map
from tansaku._games.rounds.rules import costs, describing, figures, repertoire
from tansaku._games.rounds.rules.caching import cached_by_value
from tansaku._games.rounds.rules.combat import attacks, capture
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, movement, party_chase, paths, pursuit, space
from tansaku._games.rounds.rules.facts import Facts, is_beside, tags_of
from tansaku._games.rounds.rules.light import flames, sources
from tansaku._games.rounds.rules.offers import once_key
from tansaku._games.rounds.rules.secrets import fighting_known_to
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.rules.time import budget, clock
from tansaku._games.rounds.rules.using import areas
from tansaku._wording import Refusal

_CROWDED = 6  # threats, beside which another wanderer is not suggested


def legal_moves(scene: Scene, _content: Content, seat: Seat) -> list[Move]:
    """List a seat's moves, the obvious one first."""
    turn, actor = scene.turn, scene.actor
    if not turn or not actor:
        return list(_between_rounds(scene, seat))
    if not is_run_by(actor, seat):
        return [Auto()] if seat.leads else []
    own: list[Move] = [EndTurn()]
    if actor.able:
        own += [
            *_looking(scene, turn, actor),
            *fighting(scene, seat),
            *_moving(scene, turn, actor, seat),
        ]
        own += _flames(scene, actor, can_kindle=turn.action)
    if not actor.is_player:
        return [Auto(), *own]
    obvious = next((move for move in _aggressive(scene, turn, actor) if move in own), own[0])
    opening = [Stance(actor.id)] if turn.undeclared else []
    return [*opening, obvious, *(move for move in own if move != obvious), Auto()]


def _aggressive(scene: Scene, turn: Turn, actor: Creature) -> Iterator[Move]:
    """Yield what to put first, if it is legal: an attack that uses nothing up, closing in for one, or a
    chase.
    """
    if not (turn.action or turn.attacks):
        return
    foes = [foe for foe in scene.known_opponents(actor) if foe.conscious and not foe.held_by]
    foes.sort(key=lambda foe: space.distance(scene, actor, foe))
    main, stride = attacks.plain_attacks(actor)[0], movement.how_far(scene, actor, turn.feet)
    yield from _cantrips(scene, actor, main, foes) if turn.action and actor.spells else ()
    walks_in = not (main.range or attacks.strikes_from_hiding(actor))
    if foes and walks_in and main.reach < space.distance(scene, actor, foes[0]) <= main.reach + stride:
        yield Walk(Heading(True, foes[0].id))  # a swordsman walks in rather than throw something
    for foe in foes:
        weapon = attacks.weapon_against(scene, actor, foe, weapons_only=not turn.action)
        if weapon:
            yield move_for(weapon)(weapon.key, [foe.id])
            yield Attack(foe.id)
    yield from (Walk(Heading(True, foe.id)) for foe in foes)
    if not foes:
        yield from chases(scene, actor)


def _cantrips(scene: Scene, caster: Creature, weapon: Power, foes: list[Creature]) -> Iterator[Move]:
    """Yield the cantrips that hit as hard as its weapon, the hardest first. No shot is made beside a foe."""

    def mean(power: Power) -> float:
        return describing.mean_damage(power, caster) * (power.targets if power.darts else 1)

    crowded = bool(foes) and space.distance(scene, caster, foes[0]) <= attacks.MELEE
    known = [costs.prepared(caster, power) for power in repertoire.listed(caster) if power.level == 0]
    for cantrip in sorted(known, key=mean, reverse=True):
        is_shot = cantrip.attack is not None and not cantrip.reach
        if mean(cantrip) >= max(mean(weapon) * figures.attacks(caster), 1) and not (crowded and is_shot):
            yield from (Cast(cantrip.key, [foe.id]) for foe in foes)


def _between_rounds(scene: Scene, seat: Seat) -> Iterator[Move]:
    if seat.leads:
        yield StartRound()
        if not fighting_known_to(scene, seat):
            yield from (Rest(long=False), Rest(long=True))
    for hero in scene.party:
        if scene.resting and seat.plays(hero.id) and clock.can_spend_hit_die(hero):
            yield SpendHitDice(hero.id)
        if seat.plays(hero.id) and hero.able:
            yield from _flames(scene, hero, can_kindle=True)
    if seat.is_gm and len(scene.threats) < _CROWDED:
        yield Wander()


def _flames(scene: Scene, bearer: Creature, *, can_kindle: bool) -> Iterator[Move]:
    """Yield lighting a flame where a character is short of light, and putting out one that is alight."""
    minutes = flames.minutes_left(bearer)
    wants_one = bearer.is_player and (minutes or 0) <= flames.LOW_MINUTES
    if can_kindle and wants_one and sources.ambient_at(scene, bearer) != "bright":
        lighting = Torch.for_bearer(bearer)
        yield from [lighting] if flames.can_kindle(bearer, lighting.kind) else []
    if minutes:
        yield Douse(bearer.id)


def _looking(scene: Scene, turn: Turn, actor: Creature) -> Iterator[Move]:
    yield Search()
    if turn.action:
        yield Search(active=True)
    if scene.known_opponents(actor):
        yield Tell()


@cached_by_value(64)
def usable_powers(turn: Turn, actor: Creature) -> tuple[Power, ...]:
    """List the powers that the turn and their costs allow now, each at its lowest level."""
    usable: dict[tuple[str, bool], Power] = {}
    for listed in repertoire.listed(actor):
        if costs.can_pay(actor, listed) and not listed.minutes:
            power = costs.prepared(actor, listed)
            spent = power.once_a_turn and once_key(actor, power) in turn.used
            if (
                budget.can_use(turn, power)
                and not spent
                and (not power.is_spell or attacks.can_cast(actor, power))
            ):
                usable.setdefault((power.key, power.is_spell), power)
    return tuple(usable.values())


def move_for(power: Power) -> type[Use]:
    return Cast if power.is_spell else Use


def uses_of(scene: Scene, actor: Creature, power: Power) -> Iterator[Use]:
    """Yield a power's use on each creature in reach to whom it would matter. An area is aimed at each foe."""
    move = move_for(power)
    if aiming.teleport_of(power):
        yield from () if scene.map else [move(power.key, [])]
    elif power.area:
        facts = Facts(actor, actor, tags_of(actor, power), scene)
        if facts.meet(power.when, power.values, repertoire.status_giving(actor, power)):
            yield from (move(power.key, named) for named in _aims(scene, actor, power))
    else:
        for target in attacks.targets_for(scene, actor, power):
            if target.hp < target.max_hp or not only_heals(power):
                yield move(power.key, [target.id])


def _aims(scene: Scene, actor: Creature, power: Power) -> Iterator[list[str]]:
    if areas.surrounds_user(power):
        yield []
        return
    for target in (
        scene.known_opponents(actor) if power.hostile or power.zone else [actor, *scene.allies(actor)]
    ):
        with suppress(Refusal):
            aiming.checked_aim(scene, actor, power, None, [target])
            yield [target.id]


def captures(scene: Scene, actor: Creature) -> Iterator[Capture]:
    return (
        Capture(foe.id) for foe in scene.known_opponents(actor) if capture.weapon_to_seize(scene, actor, foe)
    )


def chases(scene: Scene, actor: Creature) -> Iterator[Pursue]:
    for who in actor.discovered:
        fugitive = scene.creatures[who]
        if pursuit.can_be_pursued(scene, fugitive) and actor.id not in fugitive.chasers:
            yield Pursue(who, party_chase.usual_skill(scene, actor, fugitive))


def fighting(scene: Scene, seat: Seat) -> tuple[Move, ...]:
    """Return the turn's attacks, powers and other actions of the base game."""
    assert scene.turn and scene.actor
    has_an_area = any(power.area for power in usable_powers(scene.turn, scene.actor))
    return _fighting_on(scene, (memory.as_expected(scene, seat) if has_an_area else scene).map)


@cached_by_value(16)  # the GM and the turn's player each ask, for their moves and for their odds
def _fighting_on(scene: Scene, known_map: Map | None) -> tuple[Move, ...]:
    assert scene.turn and scene.actor
    return tuple(_fighting(scene, scene.turn, scene.actor, replace(scene, map=known_map)))


def _fighting(scene: Scene, turn: Turn, actor: Creature, known: Scene) -> Iterator[Move]:
    for power in usable_powers(turn, actor):
        yield from uses_of(known if power.area else scene, actor, power)
    fists = attacks.unarmed(actor)
    if not any(power.weapon for power in actor.powers) and budget.can_use(turn, fists):
        yield from (Attack(target.id) for target in attacks.targets_for(scene, actor, fists))
    if scene.captive_of(actor):
        yield Release()
    if not turn.action:
        return
    yield from captures(scene, actor)
    allies = scene.allies(actor)
    yield from (Stabilise(ally.id) for ally in allies if ally.dying and is_beside(scene, actor, ally))
    if actor.is_player:
        yield from (Assist(ally.id) for ally in allies)
    yield Dodge()
    if actor.held_by:
        yield Escape()
    else:
        yield from chases(scene, actor)


def _moving(scene: Scene, turn: Turn, actor: Creature, seat: Seat) -> Iterator[Move]:
    if budget.can_manoeuvre(turn, actor, "sneak"):
        yield Sneak()
    if not figures.can(actor, "move"):
        return
    if feet := movement.how_far(scene, actor, turn.feet):
        foes = scene.known_opponents(actor)
        ways = paths.Ways(memory.as_expected(scene, seat), actor)
        for other in foes:
            if ways.can_near(other, feet):
                yield Walk(Heading(True, other.id))
            if not scene.map or ways.away_from(space.body(other), feet):
                yield Walk(Heading(False, other.id))
        if ways.can_leave() and not pursuit.is_cornered(scene, actor):
            yield Flee()
    if budget.can_manoeuvre(turn, actor, "dash"):
        yield Dash()
    if budget.can_manoeuvre(turn, actor, "disengage"):
        yield Disengage()
    if movement.lying_down(actor) and turn.feet >= movement.to_stand(actor):
        yield Stand()
    yield from (WorkDoor(door) for door in paths.doors_beside(scene, actor))
