"""Moving, quietly or by stealth (R11), and the opportunity attacks that it allows (R20)."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tansaku._engine.prompts import Prompt, options
from tansaku._engine.seats import GM, GM_ONLY, Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power, Status
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid.maps import CLOSED_DOOR
from tansaku._games.rounds.rules import chances, figures
from tansaku._games.rounds.rules.combat import attacks, holds
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import ground, memory, paths, space
from tansaku._games.rounds.rules.exploration.discovery import (
    followers,
    lose_the_covered,
    search_unasked,
    slip_away,
)
from tansaku._games.rounds.rules.facts import Facts, sees
from tansaku._games.rounds.rules.lasting import statuses, zones
from tansaku._games.rounds.rules.light import sources
from tansaku._games.rounds.rules.possessions import OPPORTUNITY
from tansaku._games.rounds.rules.secrets import (
    as_known_to,
    is_played_between,
    is_secret,
    knows,
    tell_of,
    witnesses,
)
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.using import casting
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Refusal, phrase


def require_mobile(mover: Creature) -> None:
    if mover.held_by:
        raise Refusal("move.held")
    if stuck := Facts(mover).active("move", "never"):
        raise Refusal("move.stuck", name=mover.label, why=stuck[0].name)


def lying_down(mover: Creature) -> list[Status]:
    """Return the statuses that it ends by standing up."""
    return Facts(mover).causes("stand", "never")


class Allowance:
    """Holds the movement that a move can spend. It follows the mover's speed, which an area may change.

    `strides` is how many times that speed went into it.
    """

    def __init__(self, mover: Creature, feet: int, strides: int = 1) -> None:
        self._mover, self._strides = mover, strides
        self._spent = figures.pace(mover) * strides - feet

    @property
    def left(self) -> int:
        return max(figures.pace(self._mover) * self._strides - self._spent, 0)

    def spend(self, feet: int) -> None:
        self._spent += feet


def allowance_of(turn: Turn, mover: Creature) -> Allowance:
    return Allowance(mover, turn.feet, 1 + turn.dashes)


def _rate(scene: Scene, mover: Creature) -> int:
    """Return the movement that each foot takes, beyond what a map's squares cost.

    R20: dragging a captive doubles it. R33: so does difficult terrain.
    """
    return (2 if scene.captive_of(mover) else 1) * (1 if scene.map else ground.toll(scene, mover))


def to_stand(mover: Creature) -> int:
    """Return what it must spend before it moves. R20: standing up takes half one's speed."""
    return figures.pace(mover) // 2 if lying_down(mover) else 0


def how_far(scene: Scene, mover: Creature, budget: int) -> int:
    """Return the feet that a budget of movement covers, in whole squares, as a route counts them."""
    feet = (budget - to_stand(mover)) // _rate(scene, mover)
    return max(feet - feet % FEET_A_SQUARE, 0) if figures.can(mover, "move") else 0


def set_out(play: RoundsPlay, mover: Creature, feet: int, allowance: Allowance) -> int:
    """Stand up if need be, and return what a move of those feet would leave. Refuse one that is too far."""
    require_mobile(mover)
    cost = feet * _rate(play.state, mover) + to_stand(mover)
    if (left := allowance.left - cost) < 0:
        raise Refusal("move.too_far", cost=cost, left=allowance.left)
    allowance.spend(to_stand(mover))
    statuses.end(play, mover, lying_down(mover))
    return left


def dash(play: RoundsPlay, turn: Turn, mover: Creature) -> None:
    """Dash. R11: a dash, like a quiet move, leaves the stealth value at passive Stealth."""
    turn.feet, turn.dashes = turn.feet + figures.pace(mover), turn.dashes + 1
    mover.stealth = None
    tell_of(play, "move.dashed", mover, left=turn.feet)


def walk(
    play: RoundsPlay,
    turn: Turn,
    mover: Creature,
    path: Sequence[Square],
    allowance: Allowance,
    *,
    off_the_map: bool = False,
) -> bool:
    """Follow a path square by square, opening doors and dragging captives. Return False if it was cut short.

    Each step is paid for as it is taken, so one who is stopped keeps the rest of its movement.
    """
    scene, feet, doors, whole = play.state, 0, False, True
    for square, cost in zip(path, paths.Ways(scene, mover).step_costs(path), strict=True):
        price = cost * _rate(scene, mover)
        if price > allowance.left or not _may_step(play, turn, mover, square):
            whole = False
            break
        allowance.spend(price)
        feet += cost
        doors |= _step(play, turn, mover, square)
        if mover.at != square or not mover.able or not figures.can(mover, "move"):
            whole = False
            break
    if feet and mover.at and mover.conscious:
        play.tell(
            "move.to", to=followers(scene, mover), name=mover.label, square=paths.written(mover.at), feet=feet
        )
    leaves = whole and off_the_map and allowance.left >= FEET_A_SQUARE
    if leaves and _provoke(play, turn, mover, lambda _: space.TO_THE_EDGE):
        allowance.spend(FEET_A_SQUARE)
        return True  # R9 is not applied: those who saw it run know that it has fled, and can give chase
    arrived(play, mover, everyone=doors)
    return whole and not off_the_map


def _may_step(play: RoundsPlay, turn: Turn, mover: Creature, square: Square) -> bool:
    """Return whether it gets past any opportunity attack, during which the GM may have changed the map."""
    scene, there = play.state, grid.Body(square, mover.size)
    if scene.map and grid.is_tight(scene.map, there):
        there = grid.Body(square, mover.size - 1)
    goes_on = _provoke(play, turn, mover, partial(_feet_from, there))
    return goes_on and scene.map is not None and grid.fits(scene.map, there)


def _step(play: RoundsPlay, turn: Turn, mover: Creature, square: Square) -> bool:
    """Take one step, set off the areas that it leads into, and return whether it opened a door."""
    scene, came_from, captives = play.state, space.body(mover).at, play.state.captives_of(mover)
    mover.at = square
    space.fit_in(scene, mover)
    slip_away(scene, mover)
    if mover.flame:
        mover.flame.heading = square[0] - came_from[0], square[1] - came_from[1]
    opened = space.open_doors_under(scene, mover, came_from)
    if mover.is_player and not (play.seat.is_gm and sources.ambient_at(scene, mover) == "bright"):
        # One who is finding the way remembers what was seen along it.
        memory.look_around(scene, mover)
    dragged = [one.id for one in captives if _drag(scene, one, mover, came_from, alone=len(captives) == 1)]
    turn.moved += FEET_A_SQUARE
    holds.end_the_parted(play, mover)
    zones.settle(play, [mover.id, *dragged])
    return opened


def _drag(scene: Scene, captive: Creature, captor: Creature, came_from: Square, *, alone: bool) -> bool:
    """Move a captive after its captor, and return whether there was room.

    It takes the square that the captor has left. One of several, or one in a monster's own grip, keeps its
    place beside the captor where it can.
    """
    assert scene.map and captor.at
    here = space.body(captive)
    abreast = (here.at[0] + captor.at[0] - came_from[0], here.at[1] + captor.at[1] - came_from[1])
    keeps_place = (captive.escape_dc or not alone) and abreast in grid.Routes(
        grid.Map(scene.map.rows, scene.map.barriers), here, limit=2 * FEET_A_SQUARE
    ).reached
    for square in (abreast, came_from) if keeps_place else (came_from,):
        there = grid.Body(square, captive.size)
        is_shut = any(scene.map.terrain(one) == CLOSED_DOOR for one in there.squares)
        if not is_shut and (grid.fits(scene.map, there) or grid.is_tight(scene.map, there)):
            captive.at = square
            space.fit_in(scene, captive)
            return True
    return False


def shift(
    play: RoundsPlay,
    turn: Turn,
    mover: Creature,
    changes: Sequence[tuple[Creature, int]],
    feet: int,
    allowance: Allowance,
) -> bool:
    """Move some feet with no map, changing the distances that are named. Return False if it was cut short."""
    scene = play.state
    allowance.spend(feet * _rate(scene, mover))
    after = {other.id: space.distance(scene, mover, other) + by for other, by in changes}
    if not _provoke(play, turn, mover, lambda other: after.get(other.id, 0)):
        return False
    for other, _ in changes:
        space.set_distance(scene, mover, other, after[other.id])
    turn.moved += feet
    slip_away(scene, mover)
    holds.end_the_parted(play, mover)
    for one in (mover, *scene.captives_of(mover)):
        zones.walk_out(play, one)
    return True


def close_or_open(
    play: RoundsPlay, turn: Turn, mover: Creature, other: Creature, by: int, allowance: Allowance
) -> None:
    """Move toward one creature or away from it, with no map (R21)."""
    if shift(play, turn, mover, [(other, by)], abs(by), allowance):
        feet, to = space.distance(play.state, mover, other), followers(play.state, mover, other)
        kind = "move.toward" if by < 0 else "move.away"
        play.tell(kind, to=to, name=mover.label, target=other.label, by=abs(by), feet=feet)
        arrived(play, mover)


def arrived(play: RoundsPlay, mover: Creature, *, everyone: bool = False) -> None:
    """Update sight where a move has ended.

    R9 applies where a move ends. After a door has opened or closed, it applies to `everyone`.
    """
    scene = play.state
    if mover.last_seen and _feet_from(grid.Body(mover.last_seen), mover) <= attacks.MELEE:
        mover.last_seen = None
    lose_the_covered(play, None if everyone or scene.captive_of(mover) else mover)
    for viewer in scene.party if everyone else [mover]:
        memory.look_around(scene, viewer)
    search_unasked(play, mover)


def _feet_from(there: grid.Body, other: Creature) -> int:
    return grid.distance(there, space.body(other))


def _provoke(play: RoundsPlay, turn: Turn, mover: Creature, feet_after: Callable[[Creature], int]) -> bool:
    """Offer opportunity attacks, and return whether the move goes on.

    R20: leaving the reach of an enemy that has discovered you allows an attack, unless you disengage.
    """
    scene, start = play.state, mover.at

    def threatens(other: Creature) -> bool:
        if turn.disengaged or mover.id not in other.discovered or other.held_by == mover.id:
            return False
        leaves = space.distance(scene, mover, other) <= attacks.reach_of(other) < feet_after(other)
        if not (leaves and figures.can_react(other) and mover.able and figures.can(mover, "provoke")):
            return False
        weapon = attacks.weapon_against(scene, other, mover, melee=True, weapons_only=True)
        return bool(
            weapon and sees(scene, other, mover) and not attacks.hindrance(scene, other, weapon, mover)
        )

    def weapon_of(other: Creature) -> Power:
        weapon = attacks.weapon_against(scene, other, mover, melee=True, weapons_only=True)
        assert weapon
        return weapon

    def make_prompt(other: Creature) -> Prompt | None:
        if not threatens(other):
            return None
        known = as_known_to(scene, Seat("player", other.id) if other.is_player else GM)
        chance = chances.of_hitting(known, other, known.creatures[mover.id], weapon_of(other))
        attack, skip = options("reaction", "attack", "skip")
        return Prompt(
            id="reaction",
            text=phrase("move.ask_reaction", name=other.label, target=mover.label),
            who=[other.id],
            titles={other.id: other.label},
            options=[replace(attack, chance=chance), skip],
            default="attack",
            facts={"trusted": int(other.orders.get(OPPORTUNITY) == "auto")},
            audience=witnesses(scene, mover) if other.is_player else GM_ONLY,
        )

    for other in scene.opponents(mover):
        if (order := other.orders.get(OPPORTUNITY)) in ("always", "never"):
            strikes = order == "always" and threatens(other)
        elif is_played_between(scene) and mover.is_player and not knows(mover, other):
            # R23: asking the GM would freeze the move. With no order, one that is hidden stays so.
            strikes = (order == "auto" or not is_secret(scene, other)) and threatens(other)
        else:
            strikes = play.choose(partial(make_prompt, other)) == OPPORTUNITY
        if strikes:
            other.reacted = True
            casting.use_power(Use(play, other, weapon_of(other), intent="opportunity"), [mover])
    return mover.able and figures.can(mover, "move") and mover.at == start
