"""Flight and pursuit (R16, R17)."""

from functools import partial

from tansaku._engine.events import Mark
from tansaku._engine.seats import GM, Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat import holds
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import groping, memory, movement, paths, placing, space
from tansaku._games.rounds.rules.exploration.discovery import discover, light_changed, lose_the_covered
from tansaku._games.rounds.rules.happenings import Happening
from tansaku._games.rounds.rules.secrets import is_secret, tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget
from tansaku._wording import Refusal


def chasing_skill(pursuer: Creature) -> str:
    """Return the skill to chase with if none is named. R17: any skill will do."""
    return max(("survival", "athletics", "perception"), key=pursuer.modifier)


def eluding_skill(fugitive: Creature) -> str:
    """Return the fugitive's best skill for eluding, which it uses unless the GM names another (R17)."""
    return max(("athletics", "stealth", "deception"), key=fugitive.modifier)


def way_out(scene: Scene, runner: Creature, seat: Seat = GM) -> tuple[int, list[Square]] | None:
    """Return the feet to leave the map, and on a grid the path to its edge.

    A player goes by a way that they have seen if there is one, and else tries the unknown.
    """
    if not scene.map:
        return runner.to_edge, []
    for wary in (False,) if seat.is_gm else (True, False):
        ways = paths.Ways(memory.as_expected(scene, seat, wary=wary), runner)
        if (path := ways.to_the_edge()) is not None:
            return sum(ways.step_costs(path)) + FEET_A_SQUARE, path
    return None


def _path_out(seat: Seat, scene: Scene, runner: Creature, _feet: int) -> list[Square]:
    return way[1] if (way := way_out(scene, runner, seat)) else []


def is_cornered(scene: Scene, runner: Creature) -> bool:
    """Return whether the party has just run it down, so that it must stand for a round (R25)."""
    return runner.cornered_in is not None and scene.round <= runner.cornered_in + 1


def flee(play: RoundsPlay, turn: Turn, runner: Creature) -> bool:
    """Leave by the move, dashing if need be (R16). One who cannot reach the edge gets as far as it can."""
    scene, seat = play.state, play.seat
    movement.require_mobile(runner)
    if is_cornered(scene, runner):
        raise Refusal("flight.cornered", name=runner.label)
    if not (way := way_out(scene, runner, seat)):
        raise Refusal("flight.no_way_out")
    needed, path = way
    tell_of(play, "flight.declared", runner)
    holds.let_go(play, runner)
    while movement.how_far(scene, runner, turn.feet) < needed and budget.can_manoeuvre(turn, runner, "dash"):
        budget.spend_manoeuvre(turn, runner, "dash")
        movement.dash(play, turn, runner)
    most = movement.how_far(scene, runner, turn.feet)
    if scene.map and not seat.is_gm:
        path = groping.feel_way(scene, runner, path, most, partial(_path_out, seat))
        is_short = not grid.on_edge(scene.map, space.body(runner, path[-1] if path else None))
        needed = (most if is_short else sum(paths.Ways(scene, runner).step_costs(path))) + FEET_A_SQUARE
    if not (feet := min(most, needed)) and needed:
        raise Refusal("flight.no_movement")
    allowance = movement.allowance_of(turn, runner)
    turn.feet = movement.set_out(play, runner, feet, allowance)  # as shown while a blow at it is asked about
    runner.stealth = None
    ran = _run(play, turn, runner, feet, path, allowance, leaving=feet == needed)
    turn.feet = allowance.left
    if not ran or not runner.able:
        return False
    if feet < needed:
        if way := way_out(scene, runner, seat):
            tell_of(play, "flight.short", runner, feet=way[0])
        else:
            tell_of(play, "move.blocked", runner)
        return False
    tell_of(play, "flight.away", runner)
    play.notify(Happening.ACTOR_FLED)
    runner.presence, runner.fled_in = "fled", scene.round
    light_changed(play)
    return True


def _run(
    play: RoundsPlay,
    turn: Turn,
    runner: Creature,
    feet: int,
    path: list[Square],
    allowance: movement.Allowance,
    *,
    leaving: bool,
) -> bool:
    scene = play.state
    if not scene.map:
        changes = [(other, feet) for other in scene.opponents(runner)]
        ran = movement.shift(play, turn, runner, changes, feet, allowance)
        runner.to_edge = max(runner.to_edge - feet * ran, 0)
        if ran and not leaving:
            movement.arrived(play, runner)
        return ran
    path = path if leaving else paths.Ways(scene, runner).cut_short(path, feet)
    return movement.walk(play, turn, runner, path, allowance, off_the_map=leaving)


def can_be_pursued(scene: Scene, fugitive: Creature) -> bool:
    """Return whether a fugitive can be pursued now.

    R17: in the next round, not the same one, and in one contest a round.
    """
    return fugitive.presence == "fled" and not fugitive.dead and scene.round > fugitive.fled_in


def pursue(play: RoundsPlay, pursuer: Creature, fugitive: Creature, skill: str, answer: str | None) -> None:
    """Roll a pursuit.

    R17: a win brings the fugitive back, a loss lets it go at once, and a tie runs another round.
    """
    tell_of(play, "pursuit.declared", pursuer, fugitive)
    chase = d20.check(play, "pursue", pursuer, skill, against=fugitive)
    dodge = d20.check(play, "elude", fugitive, answer or eluding_skill(fugitive), against=pursuer)
    if chase.total > dodge.total:
        come_back(play.state, fugitive)
        discover(play, [pursuer], fugitive, Mark("R17", "ruling"))
        discover(play, [fugitive], pursuer, Mark("R17", "ruling"))
        feet = space.distance(play.state, pursuer, fugitive)
        tell_of(play, "pursuit.caught", pursuer, fugitive, feet=feet)
        lose_the_covered(play, fugitive, but=pursuer)
    elif chase.total == dodge.total:
        fugitive.fled_in = play.state.round
        tell_of(play, "pursuit.tied", pursuer, fugitive)
    else:
        get_clear(play, fugitive)


def come_back(scene: Scene, creature: Creature) -> None:
    """Put a creature back on the scene, 30 ft away, or at the edge where it left (R17)."""
    space.forget_pairs(scene, creature)
    if scene.map:
        creature.at = placing.beside(scene, creature, creature.at or scene.party[0].at or (0, 0))
        space.fit_in(scene, creature)
    creature.presence = "here"
    memory.look_around(scene, creature)


def get_clear(play: RoundsPlay, fugitive: Creature) -> None:
    fugitive.presence = "gone"
    tell_of(play, "pursuit.gone", fugitive)
    part_ways(play.state, fugitive)


def part_ways(scene: Scene, creature: Creature) -> None:
    """Cut the ties of one who is gone.

    One who is gone holds nobody. Monsters lose track of it, and a monster loses track of all.
    """
    creature.come_free()
    for other in scene.creatures.values():
        if other.held_by == creature.id:
            other.come_free()
        if creature.is_player and creature.id in other.discovered:
            other.discovered.remove(creature.id)
    if not creature.is_player:
        creature.discovered = []


def regroup(play: RoundsPlay) -> None:
    """Bring the party back together.

    R17: characters who got away rejoin when no known enemy is on the scene, or when all have got away.
    """
    scene = play.state
    away = [hero for hero in scene.party if hero.presence == "gone" and not hero.dead]
    if not away:
        return
    if all(hero.presence == "gone" or hero.dead for hero in scene.party):
        play.tell("pursuit.party_clear")
        play.notify(Happening.PARTY_GOT_CLEAR)
        for monster in scene.monsters:
            monster.presence = "gone"
            part_ways(scene, monster)
    if all(is_secret(scene, threat) for threat in scene.threats):  # staying away would betray those
        unknown = {monster.id for monster in scene.threats}
        for hero in away:
            hero.discovered = [who for who in hero.discovered if who not in unknown]
            come_back(scene, hero)
        play.tell("pursuit.rejoined", names=[hero.id for hero in away])
