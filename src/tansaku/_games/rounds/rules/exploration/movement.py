"""Moving, quietly or by stealth (R11), and the opportunity attacks that it allows (R20)."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tansaku._engine.prompts import Prompt, options
from tansaku._engine.seats import GM, GM_ONLY, Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power, Status
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.rules import chances, figures
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.exploration.discovery import followers, lose_the_covered, search_unasked
from tansaku._games.rounds.rules.exploration.paths import written
from tansaku._games.rounds.rules.facts import Facts, sees
from tansaku._games.rounds.rules.lasting import statuses, zones
from tansaku._games.rounds.rules.possessions import OPPORTUNITY
from tansaku._games.rounds.rules.secrets import as_known_to, tell_of, witnesses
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
    return [one.status for one in Facts(mover).active("stand", "never") if one.status]


def cost_of(scene: Scene, mover: Creature, feet: int) -> int:
    """Return the movement that a distance costs.

    R20: dragging a captive doubles it, and standing up first takes half one's speed.
    """
    return feet * (2 if scene.captive_of(mover) else 1) + (
        figures.pace(mover) // 2 if lying_down(mover) else 0
    )


def how_far(scene: Scene, mover: Creature, budget: int) -> int:
    """Return the feet that a budget of movement covers, in whole squares."""
    feet = (budget - cost_of(scene, mover, 0)) // (2 if scene.captive_of(mover) else 1)
    return max(feet - feet % FEET_A_SQUARE, 0) if figures.can(mover, "move") else 0


def pay_for(play: RoundsPlay, mover: Creature, feet: int, budget: int) -> int:
    """Stand up if need be, and give what is left of the budget."""
    require_mobile(mover)
    cost = cost_of(play.state, mover, feet)
    if cost > budget:
        raise Refusal("move.too_far", cost=cost, left=budget)
    statuses.end(play, mover, lying_down(mover))
    return budget - cost


def dash(play: RoundsPlay, turn: Turn, mover: Creature) -> None:
    """Dash. R11: a dash, like a quiet move, leaves the stealth value at passive Stealth."""
    turn.feet, turn.dashes = turn.feet + figures.pace(mover), turn.dashes + 1
    mover.stealth = None
    tell_of(play, "move.dashed", mover, left=turn.feet)


def walk(
    play: RoundsPlay, turn: Turn, mover: Creature, path: Sequence[Square], *, off_the_map: bool = False
) -> bool:
    """Follow a path square by square, opening doors and dragging any captive. False if it was cut short."""
    scene, walked, doors = play.state, 0, False
    for square in path:
        there = space.body(mover, square)
        if (
            not _provoke(play, turn, mover, partial(_feet_from, there))
            or not scene.map
            or not grid.fits(scene.map, there)
        ):
            break
        captive = scene.captive_of(mover)
        if captive and grid.fits(scene.map, space.body(captive, mover.at)):
            captive.at = mover.at
        came_from, mover.at, walked = mover.at, square, walked + 1
        doors |= space.open_doors_under(scene, mover, came_from)
        turn.moved += FEET_A_SQUARE
        zones.settle(play, [mover.id, *([captive.id] if captive else [])])
    if walked and mover.at and mover.conscious:
        to, feet = followers(scene, mover), walked * FEET_A_SQUARE
        play.tell("move.to", to=to, name=mover.label, square=written(mover.at), feet=feet)
    whole = walked == len(path)
    if whole and off_the_map and _provoke(play, turn, mover, lambda _: space.TO_THE_EDGE):
        return True  # R9 is not applied: those who saw it run know that it has fled, and can give chase
    arrived(play, mover, everyone=doors)
    return whole and not off_the_map


def shift(play: RoundsPlay, turn: Turn, mover: Creature, changes: Sequence[tuple[Creature, int]]) -> bool:
    """Change the distances that a move names, with no map. Return False if it was cut short."""
    scene = play.state
    after = {other.id: space.distance(scene, mover, other) + by for other, by in changes}
    if not _provoke(play, turn, mover, lambda other: after.get(other.id, 0)):
        return False
    for other, _ in changes:
        space.set_distance(scene, mover, other, after[other.id])
    turn.moved += max((abs(by) for _, by in changes), default=0)
    zones.walk_out(play, mover)
    return True


def close_or_open(play: RoundsPlay, turn: Turn, mover: Creature, other: Creature, by: int) -> None:
    """Move toward one creature or away from it, with no map (R21)."""
    if shift(play, turn, mover, [(other, by)]):
        feet = space.distance(play.state, mover, other)
        if by < 0:
            tell_of(play, "move.toward", mover, other, by=-by, feet=feet)
        else:
            tell_of(play, "move.away", mover, other, by=by, feet=feet)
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
        space.look_around(scene, viewer)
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
        return sees(scene, other, mover) and not attacks.hindrance(scene, other, weapon_of(other), mover)

    def weapon_of(other: Creature) -> Power:
        weapon = attacks.weapon_for(other, space.distance(scene, mover, other), melee=True, weapons_only=True)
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
        else:
            strikes = play.choose(partial(make_prompt, other)) == OPPORTUNITY
        if strikes:
            other.reacted = True
            casting.use_power(Use(play, other, weapon_of(other), intent="opportunity"), [mover])
    return mover.able and figures.can(mover, "move") and mover.at == start
