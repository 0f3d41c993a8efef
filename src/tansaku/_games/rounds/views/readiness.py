"""Whether a creature could use a power now, and on whom, by the checks of `use`, `cast` and `react`."""

from contextlib import suppress
from typing import Literal

from tansaku._engine.codec import clone
from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import aiming, legal, using
from tansaku._games.rounds.rules import figures, repertoire
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.secrets import known_to
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.rules.time import budget, clock
from tansaku._games.rounds.rules.using import areas
from tansaku._wording import Phrase, Refusal

# In its user's own turn, with `react`, or between rounds.
Occasion = Literal["turn", "react", "between"]
# On a square of the map, on those who are named as being in an area, toward someone, or on its targets.
Aim = Literal["square", "area", "teleport", "targets"]


def distinct_powers(user: Creature) -> list[Power]:
    """Return the powers that a line could name, each at the lowest level that can be paid for."""
    moves = {(legal.move_for(power), power.key): None for power in repertoire.powers(user)}
    return [move(key, []).power(user) for move, key in moves]


def occasion_of(scene: Scene, user: Creature, power: Power) -> Occasion:
    if not scene.turn:
        return "between"
    return "turn" if scene.actor is user and not is_held(user, power) else "react"


def is_held(user: Creature, power: Power) -> bool:
    """Return whether it is the spell that its caster has readied."""
    return any(one.readied and one.power.key == power.key for one in user.ongoing) and not power.repeat


def waits_for_trigger(power: Power) -> bool:
    return bool(power.triggers) and power.action != "legendary"


def obstacle(scene: Scene, seat: Seat, user: Creature, power: Power) -> Phrase | None:
    """Return why a prepared power cannot be used now, whatever it is aimed at."""
    try:
        if not user.able:
            raise Refusal("cast.unable", name=user.label)
        if waits_for_trigger(power):
            raise Refusal("kit.runs_unasked" if power.automatic else "kit.offered_in_time")
        using.require_usable(scene, user, power)
        _require_time(scene, seat, user, power)
    except Refusal as refusal:
        return refusal.reason
    return None


def _require_time(scene: Scene, seat: Seat, user: Creature, power: Power) -> None:
    occasion, fighting = occasion_of(scene, user, power), using.is_in_a_fight(scene, seat)
    held = user.concentration
    if occasion == "react" and held and held.readied and not is_held(user, power):
        raise Refusal("ready.holding", name=user.label, power=held.power.name)
    if power.action == "legendary":
        if occasion != "react":
            raise Refusal("cast.legendary_out_of_turn", power=power.name)
        return
    if occasion == "between":
        try:
            using.require_fit_between_rounds(scene, seat, power)
        except Refusal:
            raise Refusal("kit.in_a_round") from None  # its own message names a command to type
    if occasion == "react" and power.action != "reaction":
        if user.readied is None or power.action == "bonus" or power.minutes:
            raise Refusal("kit.in_own_turn")
        if power.is_spell:
            raise Refusal("kit.not_held")
    if (occasion == "react" or power.action == "reaction") and not figures.can_react(user):
        raise Refusal("budget.no_reaction", name=user.label)
    if power.action == "reaction":
        return
    if not power.minutes:
        budget.spend_on(_spare_turn(scene, user, occasion), user, power)
    elif occasion != "between":
        if fighting or power.minutes > clock.ROUND_MINUTES or occasion == "react":
            raise Refusal("cast.takes_long", power=power.name, minutes=power.minutes)
        budget.spend_action(_spare_turn(scene, user, occasion))


def _spare_turn(scene: Scene, user: Creature, occasion: Occasion) -> Turn:
    """Return a copy of what the user has to spend."""
    if scene.turn and occasion == "turn":
        return clone(scene.turn)
    return budget.new_turn(user) if occasion == "between" else Turn(who=user.id, feet=0, bonus=False)


def aim_of(scene: Scene, power: Power) -> Aim:
    teleports = aiming.teleport_of(power) is not None
    if scene.map and (teleports or power.area):
        return "square"
    return "teleport" if teleports else "area" if power.area else "targets"


def candidates(scene: Scene, seat: Seat, user: Creature, power: Power) -> list[Creature]:
    """Return those whom a power could be aimed at by name, among the creatures that the seat knows of."""
    known = {one.id for one in known_to(scene, seat)}
    match aim_of(scene, power):
        case "square":
            found = []
        case "teleport":
            found = [*scene.known_opponents(user), *scene.allies(user)]
        case "area":
            found = [one for one in areas.catchable(scene, user, power) if _is_near(scene, user, power, one)]
            found.sort(key=lambda one: (one.is_player == user.is_player) == power.hostile)
        case "targets":
            found = attacks.targets_for(scene, user, power)
    return [one for one in found if one.id in known]


def _is_near(scene: Scene, user: Creature, power: Power, other: Creature) -> bool:
    with suppress(Refusal):
        aiming.checked_aim(scene, user, power, None, [other])
        return True
    return False
