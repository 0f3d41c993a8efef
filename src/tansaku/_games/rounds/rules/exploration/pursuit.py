"""Flight and pursuit (R16, R17)."""

from tansaku._engine.events import Mark
from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat import holds
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import movement, paths, placing, space
from tansaku._games.rounds.rules.exploration.discovery import discover, lose_the_covered
from tansaku._games.rounds.rules.happenings import Happening
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget
from tansaku._wording import Refusal


def chasing_skill(pursuer: Creature) -> str:
    """Return the skill to chase with if none is named. R17: any skill will do."""
    return max(("survival", "athletics", "perception"), key=pursuer.modifier)


def eluding_skill(fugitive: Creature) -> str:
    """Return the fugitive's best skill for eluding, which it uses unless the GM names another (R17)."""
    return max(("athletics", "stealth", "deception"), key=fugitive.modifier)


def way_out(scene: Scene, runner: Creature) -> tuple[int, list[Square]] | None:
    """Return the feet to leave the map, and on a grid the path to its edge."""
    if not (terrain := scene.map):
        return runner.to_edge, []
    miss, path = paths.best_way(scene, runner, lambda body: not grid.on_edge(terrain, body))
    return None if miss else (sum(paths.step_costs(scene, runner, path)) + FEET_A_SQUARE, path)


def flee(play: RoundsPlay, turn: Turn, runner: Creature) -> bool:
    """Leave by the move, dashing if need be (R16). One who cannot reach the edge gets as far as it can."""
    scene = play.state
    movement.require_mobile(runner)
    if not (way := way_out(scene, runner)):
        raise Refusal("flight.no_way_out")
    needed, path = way
    tell_of(play, "flight.declared", runner)
    holds.let_go(play, runner)
    while movement.how_far(scene, runner, turn.feet) < needed and budget.can_manoeuvre(turn, runner, "dash"):
        budget.spend_manoeuvre(turn, runner, "dash")
        movement.dash(play, turn, runner)
    feet = min(movement.how_far(scene, runner, turn.feet), needed)
    if not feet and needed:
        raise Refusal("flight.no_movement")
    allowance = movement.allowance_of(turn, runner)
    turn.feet = movement.set_out(play, runner, feet, allowance)  # as shown while a blow at it is asked about
    runner.stealth = None
    ran = _run(play, turn, runner, feet, path, allowance, leaving=feet == needed)
    turn.feet = allowance.left
    if not ran or not runner.able:
        return False
    if feet < needed:
        left = path[path.index(runner.at) + 1 :] if runner.at in path else path
        short = sum(paths.step_costs(scene, runner, left)) + FEET_A_SQUARE if scene.map else needed - feet
        tell_of(play, "flight.short", runner, feet=short)
        return False
    tell_of(play, "flight.away", runner)
    play.notify(Happening.ACTOR_FLED)
    runner.presence, runner.fled_in = "fled", scene.round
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
    path = path if leaving else paths.cut_short(scene, runner, path, feet)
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
        tell_of(play, "pursuit.caught", pursuer, fugitive, feet=space.distance(play.state, pursuer, fugitive))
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
    space.look_around(scene, creature)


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

    R17: characters who got away rejoin when no enemy is on the scene, or when all have got away.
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
    if not scene.threats:
        for hero in away:
            come_back(scene, hero)
        play.tell("pursuit.rejoined", names=[hero.id for hero in away])
