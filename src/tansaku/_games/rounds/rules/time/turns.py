"""Rounds and turns (R4 to R6)."""

from tansaku._dice import Dice
from tansaku._games.rounds.rules import costs, d20, moments
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import pursuit
from tansaku._games.rounds.rules.exploration.discovery import search_unasked
from tansaku._games.rounds.rules.exploration.wandering import maybe_wander
from tansaku._games.rounds.rules.lasting import durations, statuses, zones
from tansaku._games.rounds.rules.lasting.durations import takes_turns
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.time import budget, clock
from tansaku._games.rounds.rules.time.turn_lines import write_closing, write_opening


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
    _go_on(play)


def still_to_come(scene: Scene) -> list[Creature]:
    order = list(scene.initiative)
    later = order[order.index(scene.turn.who) + 1 :] if scene.turn else order
    return [scene.creatures[who] for who in later if takes_turns(scene.creatures[who])]


def open_turn(play: RoundsPlay, creature: Creature) -> None:
    """Open a creature's turn. R4: a dying character's death save is made as its turn opens."""
    scene = play.state
    scene.turn = budget.new_turn(creature)
    creature.dodging, creature.readied = False, None
    for other in list(scene.creatures.values()):
        if other.helped_by == creature.id:
            other.helped_by = None
    write_opening(play, creature)
    if creature.id not in scene.opened:  # a swap can open a turn twice
        scene.opened.append(creature.id)
        if creature.dying:
            health.death_save(play, creature)
        _recharge(play, creature)
        if (held := creature.concentration) and held.readied:
            statuses.end_ongoing(play, creature, held)
        durations.turn_opens(play, creature)
        moments.offer(play, Occasion("turn_start", creature))
        zones.linger(play, creature, "turn_start")
    search_unasked(play, creature)


def _recharge(play: RoundsPlay, creature: Creature) -> None:
    for name, resource in list(creature.resources.items()):
        if resource.back_on == "turn":
            resource.left = resource.most
        elif resource.recharge and resource.left < resource.most:
            to = witnesses(play.state, creature)
            if play.roll("recharge", Dice(1), creature, to=to) >= resource.recharge:
                resource.left = resource.most
                play.tell(
                    "bestiary.recharged",
                    to=to,
                    name=creature.label,
                    resource=costs.resource_name(creature, name),
                )


def end_turn(play: RoundsPlay, creature: Creature) -> None:
    """End a creature's turn. R32: legendary actions answer the end of another's."""
    zones.linger(play, creature, "turn_end")
    moments.offer(play, Occasion("turn_end", creature))
    durations.turn_closes(play, creature)
    write_closing(play, creature, still_to_come(play.state))
    _go_on(play)


def swap(play: RoundsPlay, one: Creature, other: Creature) -> None:
    """Swap the places of two tied player characters (R4)."""
    scene = play.state
    exchanged = {one.id: other.id, other.id: one.id}
    scene.initiative = {exchanged.get(who, who): total for who, total in scene.initiative.items()}
    play.tell("turn.swapped", name=one.id, other=other.id)
    if scene.turn and scene.turn.who in exchanged:
        open_turn(play, scene.creatures[exchanged[scene.turn.who]])


def _go_on(play: RoundsPlay) -> None:
    if to_come := still_to_come(play.state):
        open_turn(play, to_come[0])
    else:
        _end_round(play)


def _end_round(play: RoundsPlay) -> None:
    """End the round. R1: the clock moves. R17: a fugitive that nobody has pursued in this round is gone."""
    scene = play.state
    scene.turn, scene.initiative = None, {}
    for creature in list(scene.creatures.values()):
        if pursuit.can_be_pursued(scene, creature):
            pursuit.get_clear(play, creature)
    pursuit.regroup(play)
    clock.pass_a_round(play)
    play.tell("turn.round_over", round=scene.round, time=clock.elapsed(scene.minutes))
