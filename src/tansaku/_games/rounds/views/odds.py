"""The chances of a turn's choices, worked out on the scene as the seat knows it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tansaku._engine.moves import Move
from tansaku._engine.prompts import Prompt
from tansaku._engine.rule_set import Odds
from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import legal
from tansaku._games.rounds.commands.fighting import Attack, Capture, Escape, Stabilise
from tansaku._games.rounds.commands.moving import Pursue
from tansaku._games.rounds.commands.requirements import is_run_by
from tansaku._games.rounds.commands.using import Use
from tansaku._games.rounds.rules import chances
from tansaku._games.rounds.rules.caching import cached_by_value
from tansaku._games.rounds.rules.combat import attacks, capture, health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import pursuit, space
from tansaku._games.rounds.rules.secrets import as_known_to
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Phrase, phrase

_MOST_LISTED = 5


class Gamble(NamedTuple):
    move: Move
    odds: Odds
    other: str
    power: Power | None = None


def _chooser(scene: Scene, seat: Seat) -> Creature | None:
    actor = scene.actor
    shown = scene.rules.odds == "on" and actor and actor.able and is_run_by(actor, seat)
    return actor if shown else None


def gambles(scene: Scene, seat: Seat) -> tuple[Gamble, ...]:
    """Return each action open to the seat that a d20 decides."""
    return _gambles(scene, seat) if _chooser(scene, seat) else ()


@cached_by_value(16)  # a seat's board and its odds each ask
def _gambles(scene: Scene, seat: Seat) -> tuple[Gamble, ...]:
    actor = scene.actor
    assert actor
    known = as_known_to(scene, seat)
    weighed = (_weigh(known, seat, actor, move) for move in legal.fighting(scene, seat))
    return tuple(filter(None, weighed))


def listed(play: RoundsPlay, seat: Seat, prompt: Prompt | None) -> list[Odds]:
    """Return the few chances that matter most. A prompt's stand on its options."""
    if prompt or not (actor := _chooser(play.state, seat)):
        return []
    scene, found = as_known_to(play.state, seat), gambles(play.state, seat)
    blows = [gamble for gamble in found if gamble.power]
    named = scene.creatures
    blows.sort(
        key=lambda blow: (_is_subdued(named[blow.other]), space.distance(scene, actor, named[blow.other]))
    )
    nearest = [blow for blow in blows if blow.other == blows[0].other]
    odds = [gamble.odds for gamble in found if not gamble.power]
    odds += _holding(scene, seat, actor)
    odds += [blow.odds for blow in nearest if blow.odds.id != "capture"][: _MOST_LISTED - len(odds) - 1]
    odds += [blow.odds for blow in nearest if blow.odds.id == "capture"]
    odds += _unnoticed(scene, actor, nearest) if not seat.is_gm else ()
    for other in list(dict.fromkeys(blow.other for blow in blows))[1:]:
        odds.append(next(blow.odds for blow in blows if blow.other == other))
    return odds[:_MOST_LISTED]


def _is_subdued(creature: Creature) -> bool:
    return bool(creature.held_by) or not creature.conscious


def _weigh(scene: Scene, seat: Seat, actor: Creature, move: Move) -> Gamble | None:
    named = scene.creatures.get

    def gamble(kind: str, other: Creature, chance: float, power: Power | None = None) -> Gamble:
        said = "outroll" if kind == "pursue" and scene.rules.chase == "party" else kind  # others roll too
        label = Phrase(f"chance_of.{said}", {"target": other.label, "power": power.name if power else ""})
        if kind in ("save", "escape", "pursue"):
            label = _assuming(label, seat)
        return Gamble(move, Odds(kind, label, chance), other.id, power)

    match move:
        case Use() if move.targets and (target := named(move.targets[0])):
            power = move.power(actor)
            if chances.is_chancy(actor, target, power):
                kind = "save" if power.attack is None else "hit"
                return gamble(kind, target, chances.of_working(scene, actor, target, power), power)
        case Attack() if target := named(move.target):
            fists = attacks.unarmed(actor)
            power = attacks.weapon_against(scene, actor, target) or fists
            return gamble("hit", target, chances.of_hitting(scene, actor, target, power), power)
        case Capture() if target := named(move.target):
            if weapon := capture.weapon_to_seize(scene, actor, target):
                return gamble("capture", target, chances.of_hitting(scene, actor, target, weapon), weapon)
        case Stabilise() if patient := named(move.target):
            return gamble("stabilise", patient, chances.of_passing(actor, "medicine", health.STABILISING_DC))
        case Escape() if captor := scene.creatures.get(actor.held_by or ""):
            return gamble("escape", captor, _of_escaping(actor, captor))
        case Pursue() if fugitive := named(move.target):
            chase, answer = move.skill, pursuit.eluding_skill(fugitive)
            return gamble("pursue", fugitive, chances.of_beating(actor, chase, fugitive, answer))
    return None


def _of_escaping(captive: Creature, captor: Creature) -> float:
    if captive.escape_dc:
        return chances.of_passing(captive, capture.escaping_skill(captive), captive.escape_dc)
    return chances.of_beating(captive, capture.escaping_skill(captive), captor, capture.HOLDING_SKILL)


def _assuming(label: Phrase, seat: Seat) -> Phrase:
    return label if seat.is_gm else phrase("chance_of.assuming", label=label)


def _holding(scene: Scene, seat: Seat, actor: Creature) -> Iterator[Odds]:
    if (captive := scene.captive_of(actor)) and captive.able:
        label = _assuming(phrase("chance_of.breaking_free", target=captive.label), seat)
        yield Odds("breaking_free", label, _of_escaping(captive, actor))


def _unnoticed(scene: Scene, actor: Creature, blows: list[Gamble]) -> Iterator[Odds]:
    """Yield the chance to hit a foe who has not noticed the actor.

    A player cannot tell whether a foe has noticed them, so until it is hurt they are given both cases.
    """
    blow = next((blow for blow in blows if blow.odds.id == "hit"), None)
    if blow and blow.power and (foe := scene.creatures[blow.other]).hp == foe.max_hp:
        unaware = replace(foe, discovered=[])
        scene = replace(scene, creatures=scene.creatures | {unaware.id: unaware})
        chance = chances.of_hitting(scene, actor, unaware, blow.power)
        if chance != blow.odds.chance:
            yield Odds("hit_unnoticed", phrase("chance_of.unnoticed", power=blow.power.name), chance)
