"""What happens by itself as a creature's turn begins and ends."""

from tansaku._dice import Dice
from tansaku._games.rounds.rules import costs, moments
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.discovery import search_unasked
from tansaku._games.rounds.rules.lasting import durations, statuses, zones
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import witnesses
from tansaku._games.rounds.rules.state import RoundsPlay


def begin(play: RoundsPlay, creature: Creature) -> None:
    """Begin a turn. R4: a dying character's death save is made as its turn opens."""
    scene = play.state
    creature.dodging, creature.readied = False, None
    for other in list(scene.creatures.values()):
        if other.helped_by == creature.id:
            other.helped_by = None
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


def finish(play: RoundsPlay, creature: Creature) -> None:
    """End a turn. R32: legendary actions answer the end of another's, unless that would betray it (R23)."""
    turn = play.state.turn
    zones.linger(play, creature, "turn_end")
    moments.offer(play, Occasion("turn_end", creature), to_others=not (turn and turn.aside))
    durations.turn_closes(play, creature)
