"""A turn's one action, one move and bonus action (R6)."""

from tansaku._games.rounds.rules.creatures import Creature, Manoeuvre, Power
from tansaku._games.rounds.rules.state import Turn
from tansaku._wording import Refusal


def spend_action(turn: Turn) -> None:
    """Spend the turn's one action (R6)."""
    if not turn.action:
        raise Refusal("budget.no_action")
    turn.action = False


def spend_bonus(turn: Turn) -> None:
    """Spend the turn's one bonus action (R6)."""
    if not turn.bonus:
        raise Refusal("budget.no_bonus")
    turn.bonus = False


def can_manoeuvre(turn: Turn, creature: Creature, manoeuvre: Manoeuvre) -> bool:
    return turn.action or (turn.bonus and manoeuvre in creature.quick)


def spend_manoeuvre(turn: Turn, creature: Creature, manoeuvre: Manoeuvre) -> None:
    """Spend the bonus action, where an ability grants that; else the action."""
    if turn.bonus and manoeuvre in creature.quick:
        spend_bonus(turn)
    else:
        spend_action(turn)


def can_use(turn: Turn, power: Power) -> bool:
    return turn.bonus if power.action == "bonus" else turn.action or _goes_on(turn, power)


def _goes_on(turn: Turn, power: Power) -> bool:
    """Return whether it can be one more attack of the action already taken."""
    if turn.routines:
        return any(power.key in routine for routine in turn.routines)
    return power.weapon and turn.attacks > 0


def left_after(routines: list[list[str]], power: Power) -> list[list[str]]:
    """Return what each multiattack that holds this attack has besides."""
    places = [(routine, routine.index(power.key)) for routine in routines if power.key in routine]
    return [routine[:place] + routine[place + 1 :] for routine, place in places if len(routine) > 1]


def spend_on(turn: Turn, creature: Creature, power: Power) -> None:
    """Spend what a power takes of the turn.

    One Attack action gives as many weapon attacks as the creature has, or one of its multiattacks.
    """
    if power.action == "bonus":
        spend_bonus(turn)
        return
    if _goes_on(turn, power):
        turn.attacks, turn.routines = turn.attacks - 1, left_after(turn.routines, power)
    elif turn.routines:
        raise Refusal("bestiary.not_in_routine", left=sorted(set().union(*turn.routines)))
    else:
        spend_action(turn)
        turn.attacks = creature.attacks - 1 if power.weapon else 0
        turn.routines = left_after(creature.multiattack, power)
    if creature.multiattack:
        turn.attacks = max(map(len, turn.routines), default=0)
