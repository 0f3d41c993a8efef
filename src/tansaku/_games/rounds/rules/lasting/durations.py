"""Running statuses and lasting spells down, by turns, rounds, the clock and rests (R3, R26)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature, conditions_of
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene

_BY_TIME = Mark("R3", "ruling")
_BY_TURNS = Mark("R26", "ruling")


def takes_turns(creature: Creature) -> bool:
    """Return whether a creature takes turns.

    R4: not the dead, the knocked out or those off the scene. A dying player character does.
    """
    return creature.here and not creature.dead and (creature.hp > 0 or creature.dying)


def _each(scene: Scene) -> Iterator[tuple[Creature, Status]]:
    """Yield every status that is still there by the time that its place comes."""
    for owner in list(scene.creatures.values()):
        for status in list(owner.statuses):
            if still := statuses.present(owner, status):
                yield owner, still


def _counted_by(scene: Scene, owner: Creature, status: Status) -> Creature:
    """Return the creature whose turns a status goes by."""
    source = scene.creatures.get(status.source or "")
    return source if source and status.until in ("source_start", "source_end") else owner


def _count_down(play: RoundsPlay, owner: Creature, status: Status, rounds: int, mark: Mark) -> None:
    if (left := (status.rounds or 1) - rounds) > 0:
        statuses.update(owner, status, replace(status, rounds=left, begun=False))
    else:
        statuses.end(play, owner, [status], mark)


def turn_opens(play: RoundsPlay, creature: Creature) -> None:
    """End what lasts until this turn starts. R26: "until the start of your next turn" means just that."""
    for owner, status in _each(play.state):
        if status.until and _counted_by(play.state, owner, status) is creature:
            if status.until.endswith("start"):
                _count_down(play, owner, status, 1, _BY_TURNS)
            else:
                statuses.update(owner, status, replace(status, begun=True))


def turn_closes(play: RoundsPlay, creature: Creature) -> None:
    """Roll its repeated saves, and end what lasts through this turn.

    R19: paralysis allows a new save at the end of each of the victim's turns.
    """
    scene = play.state
    for owner, status in _each(scene):
        if owner is creature and status.save and not owner.dead:
            mark = Mark("R26", "base") if status.cause else Mark("R19", "supplement")
            tags, source = (*conditions_of(status), *status.tags), scene.creatures.get(status.source or "")
            margin = d20.save(play, owner, status.save, status.dc or 10, tags=tags, source=source, mark=mark)
            _tally(play, owner, status, mark, failed=margin > 0)
    for owner, status in _each(scene):
        if status.until == "turn_end" or (status.begun and _counted_by(scene, owner, status) is creature):
            _count_down(play, owner, status, 1, _BY_TURNS)


def _tally(play: RoundsPlay, owner: Creature, status: Status, mark: Mark, *, failed: bool) -> None:
    made, missed = status.tally[0] + (not failed), status.tally[1] + failed
    if made == status.saves:
        statuses.end(play, owner, [status], mark)
    elif missed == status.saves > 1:
        worse = [name for name in status.worsens if name not in owner.condition_immunities]
        statuses.put(play, owner, replace(status, save=None, conditions=(*status.conditions, *worse)), mark)
    elif status.saves > 1:
        statuses.update(owner, status, replace(status, tally=(made, missed)))


def time_passes(play: RoundsPlay, seconds: int, rounds: int, *, with_turns: bool) -> None:
    """Run the clock. R3: a status ends when its time or its rounds have run out.

    `with_turns`, one that goes by turns has been counted already, unless nobody is there to take them.
    """
    scene = play.state
    for user in list(scene.creatures.values()):
        for ongoing in list(user.ongoing):
            ongoing.seconds = ongoing.seconds and max(ongoing.seconds - seconds, 0)
            if ongoing.seconds == 0 or (ongoing.readied and not with_turns):
                statuses.end_ongoing(play, user, ongoing, _BY_TIME)
    for owner, status in _each(scene):
        if status.seconds and status.seconds <= seconds:
            statuses.end(play, owner, [status], _BY_TIME)
        elif status.seconds:
            statuses.update(owner, status, replace(status, seconds=status.seconds - seconds))
    for owner, status in _each(scene):
        counted = with_turns and status.until and takes_turns(_counted_by(scene, owner, status))
        if (status.rounds or status.until) and not counted:
            _count_down(play, owner, status, rounds, _BY_TIME)


def rest_ends(play: RoundsPlay, creature: Creature, *, long: bool) -> None:
    """End what a rest ends. R2: an hour is time enough to make any repeated save."""
    over = [one for one in creature.statuses if one.save or one.rest == "short" or (long and one.rest)]
    for status in over:
        if status.wanes:
            statuses.lighten(play, creature, status)
        else:
            statuses.end(play, creature, [status], Mark("R2", "supplement"))
    for status in [one for one in creature.statuses if long and statuses.has_levels(one)]:
        statuses.lighten(play, creature, status, Mark("R26", "base"))
