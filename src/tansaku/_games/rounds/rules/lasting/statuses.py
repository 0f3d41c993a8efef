"""Putting statuses on and ending them, and the concentration that some hang on (R26, R28)."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.srd.conditions import conditions
from tansaku._games.rounds.content.terms import CONDITIONS, FIGHT_ROUND_SECONDS
from tansaku._games.rounds.rules import d20, figures, moments
from tansaku._games.rounds.rules.combat import holds
from tansaku._games.rounds.rules.creatures import Creature, conditions_of, modifiers_of
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.exploration.discovery import light_changed, vanish
from tansaku._games.rounds.rules.facts import Facts, is_invisible
from tansaku._games.rounds.rules.lasting import bodies, ties
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.repertoire import name_of
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Phrase, phrase


def has_levels(status: Status) -> bool:
    return status.id in CONDITIONS and conditions()[status.id].fatal_at is not None


def put(play: RoundsPlay, target: Creature, status: Status, mark: Mark | None = None) -> Status:
    """Put a status on a creature, and return it as it is there.

    The same one again replaces the old, or adds a level. Another's stays if it has an end of its own.
    R26: in a turn, a length in rounds is counted in its owner's turns, so that one round holds its next.
    """
    if status.rounds and not status.until and play.state.turn:
        status = replace(status, until="target_end")
    olds = [old for old in target.statuses if old.id == status.id]
    olds = [old for old in olds if old.source == status.source or has_levels(old) or _gives_way(old, status)]
    if has_levels(status) and olds:  # the levels share one end, and it is the later
        longer = status if _gives_way(olds[0], status) else olds[0]
        status = replace(longer, stacks=status.stacks + sum(old.stacks for old in olds))
    with changing(play, target):
        target.statuses = [*(own for own in target.statuses if own not in olds), status]
        if status.id in CONDITIONS:
            tell_of(
                play, "health.afflicted", target, mark=mark, condition=title(status), lasting=lasting(status)
            )
        elif not status.quiet:
            tell_of(play, "status.began", target, mark=mark, status=title(status), lasting=lasting(status))
    if any(one.on == "seen" for one, _ in modifiers_of(status)):  # R9, even for one that had shown itself
        vanish(play, target)
    return status


def _gives_way(old: Status, new: Status) -> bool:
    """Return whether a status is replaced by the same from another source, which would not end it sooner."""
    if old.tie or new.tie or new.quiet:
        return False
    return _length(old) <= _length(new)


def _length(status: Status) -> float:
    """Return the seconds of a fight that a status lasts at most."""
    rounds = status.rounds or (1 if status.until else math.inf)
    return min(status.seconds or math.inf, rounds * FIGHT_ROUND_SECONDS)


def title(status: Status) -> Atom:
    """Return a status's name, with its level or the conditions that it brings."""
    if has_levels(status) or status.stacks > 1:
        return phrase("status.stacked", name=name_of(status), count=status.stacks)
    if status.conditions:
        brought = [Phrase(f"condition.{name}") for name in status.conditions]
        return phrase("status.bringing", name=name_of(status), conditions=brought)
    return name_of(status)


def duration(seconds: int) -> Atom:
    """Return a length of time as it is said. From two minutes up, odd seconds are left out."""
    if seconds > 120:
        seconds -= seconds % 60
    if seconds > 3_600 and seconds % 3_600:
        return phrase("lasting.hours_and_minutes", hours=seconds // 3_600, minutes=seconds % 3_600 // 60)
    for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds % size == 0 and (unit != "days" or seconds > size):
            return Phrase(f"lasting.{unit}", {unit: seconds // size})
    return phrase("lasting.seconds", seconds=seconds)


def lasting(status: Status) -> list[Atom]:
    """Return the ways in which a status ends."""
    parts: list[Atom] = [duration(status.seconds)] if status.seconds else []
    if status.rounds:
        parts.append(phrase("lasting.rounds", rounds=status.rounds))
    elif status.until:
        parts.append(Phrase(f"lasting.{status.until}"))
    if status.rest:
        parts.append(Phrase(f"lasting.{status.rest}_rest"))
    if status.tie:
        parts.append(Phrase(f"lasting.{status.tie}"))
    if status.save:
        parts.append(phrase("lasting.save", ability=d20.name_of(status.save), dc=status.dc or 10))
    return parts or [phrase("lasting.until_ended")]


def present(creature: Creature, status: Status) -> Status | None:
    """Return the creature's status as it is now, which play may have replaced with a later copy."""
    return next(
        (own for own in creature.statuses if (own.id, own.source) == (status.id, status.source)), None
    )


def update(creature: Creature, old: Status, new: Status) -> None:
    creature.statuses = [new if own is old else own for own in creature.statuses]


def end(play: RoundsPlay, target: Creature, ended: Iterable[Status], mark: Mark | None = None) -> None:
    """End some of a creature's statuses. At 0 HP it stays unconscious."""
    for status in filter(None, (present(target, one) for one in list(ended))):
        with changing(play, target):
            target.statuses = [own for own in target.statuses if own is not status]
            if status.shaping:
                bodies.go_back(target)
            if status.id not in CONDITIONS:
                if not (status.quiet or any(own.id == status.id for own in target.statuses)):
                    tell_of(play, "status.ended", target, mark=mark, status=name_of(status))
            elif status.id not in target.condition_names:
                tell_of(play, "health.cured", target, mark=mark, condition=name_of(status))
            elif not target.hp:
                tell_of(play, "health.still_unconscious", target, mark=mark)
        if status.cause and status.cause == target.temp_hp_cause and target.temp_hp:
            target.temp_hp, target.temp_hp_cause = 0, None
            tell_of(play, "health.temp_hp", target, amount=0)
        if status.powers and not target.dead:
            moments.offer(play, Occasion("ends", target, ending=status))
        if status.tie == "concentration" and (source := play.state.creatures.get(status.source or "")):
            ties.drop_if_idle(play, source)


def lighten(play: RoundsPlay, target: Creature, status: Status, mark: Mark | None = None) -> None:
    """Take one level off a status, which ends with its last."""
    if status.stacks <= 1:
        end(play, target, [status], mark)
        return
    with changing(play, target):
        update(target, status, replace(status, stacks=status.stacks - 1))
        tell_of(play, "status.lightened", target, mark=mark, status=name_of(status), count=status.stacks - 1)


@contextmanager
def changing(play: RoundsPlay, creature: Creature) -> Iterator[None]:
    """Bring the rest of the state in line, after a creature's statuses have been changed."""
    scene = play.state
    pace, was_invisible = figures.pace(creature), is_invisible(creature)
    had = {name for status in creature.statuses for name in conditions_of(status)}
    quick = figures.quick_actions(creature)
    yield
    fit_figures(scene, creature, pace)
    if scene.turn and scene.actor is creature:
        scene.turn.quick_actions = max(scene.turn.quick_actions + figures.quick_actions(creature) - quick, 0)
        scene.turn.action &= figures.can(creature, "action")
        scene.turn.bonus &= figures.can(creature, "bonus")
    gained = {name for status in creature.statuses for name in conditions_of(status)} - had
    bring_along(creature, gained)
    if is_invisible(creature) and not was_invisible:
        vanish(play, creature)
    light_changed(play)
    if not creature.able:
        holds.let_go(play, creature)
    is_alert = creature.conscious and figures.can(creature, "act")  # one who has fled keeps its spell up
    if creature.concentration and not (is_alert and figures.can(creature, "concentrate")):
        stop_concentrating(play, creature)


def fit_figures(scene: Scene, creature: Creature, former_pace: int) -> None:
    """Work out the maximum HP and the size again, and what is left of the turn's movement."""
    own = creature.max_hp - creature.max_hp_shift
    creature.max_hp = max(figures.modified(Facts(creature), "max_hp", own), 1)
    creature.max_hp_shift, before = creature.max_hp - own, own + creature.max_hp_shift
    if creature.max_hp < before:
        creature.hp = min(creature.hp, creature.max_hp)
    _fit_size(scene, creature)
    if scene.turn and scene.actor is creature:
        gain = (figures.pace(creature) - former_pace) * (1 + scene.turn.dashes)
        scene.turn.feet = max(scene.turn.feet + gain, 0)


def _fit_size(scene: Scene, creature: Creature) -> None:
    """Give it the size that its statuses make. It grows only where the map has room."""
    former, own = creature.size, creature.size - creature.size_shift
    creature.size = max(figures.modified(Facts(creature), "size", own), 1)
    if creature.size != former and scene.map and (at := creature.at):
        space.fit_in(scene, creature)
        if creature.size > max(former, own) and not grid.fits(
            scene.map, grid.Body(creature.at, creature.size)
        ):
            creature.size, creature.at = former, at
            space.fit_in(scene, creature)
    creature.size_shift = creature.size - own


def bring_along(creature: Creature, gained: Iterable[str]) -> None:
    """Give it the conditions that come with others and outlast them, as the unconscious lie prone."""
    for name in (brought for one in sorted(gained) for brought in conditions()[one].brings):
        if name not in creature.condition_names and name not in creature.condition_immunities:
            creature.statuses = [*creature.statuses, Status(id=name)]


def end_ongoing(play: RoundsPlay, user: Creature, ongoing: Ongoing, mark: Mark | None = None) -> None:
    """End a power that lasts, and all that hangs on it."""
    if not any(one is ongoing for one in user.ongoing):
        return
    tied = ties.tied_to(play.state, user, ongoing)
    user.ongoing = [one for one in user.ongoing if one is not ongoing]
    tell_of(play, "cast.over", user, mark=mark, power=ongoing.power.name)
    for owner, status in tied:
        end(play, owner, [status], mark)
    if zone := ongoing.power.zone:
        light_changed(play, surely=zone.dark)


def stop_concentrating(play: RoundsPlay, creature: Creature) -> None:
    """End its concentration. R28: being incapacitated does, and so does casting another such spell."""
    if ongoing := creature.concentration:
        end_ongoing(play, creature, ongoing)


def keep_concentrating(play: RoundsPlay, creature: Creature, damage: int) -> None:
    """Roll to keep concentration. R28: a Constitution save against 10, or half the damage if that is more."""
    dc = max(10, damage // 2)
    if creature.concentration and d20.save(
        play, creature, "con", dc, tags=["concentration"], roll_id="concentration"
    ):
        stop_concentrating(play, creature)
