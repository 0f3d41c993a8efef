"""Rounds and turns (R4 to R6)."""

from tansaku._engine.seats import GM_ONLY
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import party_chase, pursuit
from tansaku._games.rounds.rules.exploration.wandering import maybe_wander
from tansaku._games.rounds.rules.lasting.durations import takes_turns
from tansaku._games.rounds.rules.secrets import is_played_between, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import asides, budget, clock, turn_effects
from tansaku._games.rounds.rules.time.turn_lines import declare, write_closing, write_opening


def start_round(play: RoundsPlay) -> None:
    """Start a round.

    R4: initiative is rolled anew, highest first; on ties player characters go first, in party order.
    """
    scene = play.state
    scene.round += 1
    scene.resting, scene.opened = False, []
    play.tell("turn.round", round=scene.round, day=scene.day, time=clock.elapsed(scene.minutes))
    maybe_wander(play)
    totals = {}
    for creature in list(scene.creatures.values()):
        creature.reacted = False  # R6: the one reaction returns at the round's start
        if takes_turns(creature):
            totals[creature.id] = d20.initiative(play, creature)
    scene.initiative = dict(sorted(totals.items(), key=lambda entry: -entry[1]))
    if hidden := [one for one in still_to_come(scene) if asides.is_left_out(scene, one)]:
        play.tell("aside.left_out", to=GM_ONLY, names=[one.label for one in hidden])
    _go_on(play)


def still_to_come(scene: Scene) -> list[Creature]:
    order = list(scene.initiative)
    if scene.turn and scene.turn.who not in order:  # it came in mid-round, and is played outside the order
        return []
    later = order[order.index(scene.turn.who) + 1 :] if scene.turn else order
    return [scene.creatures[who] for who in later if takes_turns(scene.creatures[who])]


def opening_turn(scene: Scene, creature: Creature) -> Turn:
    turn = budget.new_turn(creature)
    turn.undeclared = scene.rules.opening == "declared" and creature.is_player and creature.able
    return turn


def open_turn(play: RoundsPlay, creature: Creature) -> None:
    """Open a creature's turn. One that was discovered in this round has what it has not spent (R23)."""
    scene = play.state
    scene.turn = turn = scene.asides.pop(creature.id, None) or opening_turn(scene, creature)
    if is_played_between(scene) and not creature.is_player:
        turn.watched_by = witnesses(scene, creature).characters or ()
    was_begun, turn.aside = turn.aside, False
    if not turn.undeclared:
        write_opening(play, creature)
    if not was_begun:
        turn_effects.begin(play, creature)
    if not creature.able:
        declare(play)


def end_turn(play: RoundsPlay, creature: Creature) -> None:
    """End a creature's turn. What hidden monsters have been waiting to do comes before the next (R23)."""
    declare(play)
    turn_effects.finish(play, creature)
    asides.carry_out_held(play)  # first, since the closing line must name one that has shown itself
    write_closing(play, creature, still_to_come(play.state))
    _go_on(play)


def keep_moving(play: RoundsPlay) -> None:
    """Go on with the order if a monster is lost in its own turn. The GM keeps the rest of it (R23)."""
    scene = play.state
    if scene.turn and scene.actor and asides.is_left_out(scene, scene.actor):
        scene.turn.aside, scene.asides[scene.turn.who] = True, scene.turn
        play.tell("aside.left_out", to=GM_ONLY, names=[scene.actor.label])
        end_turn(play, scene.actor)


def swap(play: RoundsPlay, one: Creature, other: Creature) -> None:
    """Swap the places of two tied player characters (R4)."""
    scene = play.state
    exchanged = {one.id: other.id, other.id: one.id}
    scene.initiative = {exchanged.get(who, who): total for who, total in scene.initiative.items()}
    play.tell("turn.swapped", name=one.id, other=other.id)
    if scene.turn and scene.turn.who in exchanged:
        open_turn(play, scene.creatures[exchanged[scene.turn.who]])


def _go_on(play: RoundsPlay) -> None:
    for creature in filter(takes_turns, still_to_come(play.state)):
        if not asides.is_left_out(play.state, creature):
            open_turn(play, creature)
            return
        with asides.playing(play, creature):
            turn_effects.finish(play, creature)
    _end_round(play)


def _end_round(play: RoundsPlay) -> None:
    """End the round. R1: the clock moves. R17: a fugitive that nobody has pursued in this round is gone."""
    scene = play.state
    scene.turn, scene.initiative, scene.asides, scene.held = None, {}, {}, []
    for creature in list(scene.creatures.values()):
        party_chase.settle(play, creature)
        if pursuit.can_be_pursued(scene, creature):
            pursuit.get_clear(play, creature)
    pursuit.regroup(play)
    clock.pass_a_round(play)
    play.tell("turn.round_over", round=scene.round, time=clock.elapsed(scene.minutes))
