"""A turn's one action, one move and bonus action (R6), and the spells that it allows (R27)."""

from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import Manoeuvre
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.state import SpellKind, Turn
from tansaku._wording import Refusal


def new_turn(creature: Creature) -> Turn:
    facts = Facts(creature)
    return Turn(
        who=creature.id,
        action=not facts.forbid("action"),
        feet=figures.pace(creature),
        bonus=not facts.forbid("bonus"),
        quick_actions=figures.quick_actions(creature),
        one_or_other=bool(facts.active("bonus", "instead")),
    )


def spend_action(turn: Turn) -> None:
    """Spend the turn's one action (R6)."""
    if not turn.action:
        raise Refusal("aside.no_action" if turn.aside else "budget.no_action")
    turn.action, turn.spare_actions = turn.spare_actions > 0, max(turn.spare_actions - 1, 0)
    turn.bonus &= not turn.one_or_other


def spend_bonus(turn: Turn) -> None:
    """Spend the turn's one bonus action (R6)."""
    if not turn.bonus:
        raise Refusal("budget.no_bonus")
    turn.bonus = False
    turn.action &= not turn.one_or_other


def grant_action(turn: Turn) -> None:
    turn.action, turn.spare_actions = True, turn.spare_actions + turn.action


def can_manoeuvre(turn: Turn, creature: Creature, manoeuvre: Manoeuvre) -> bool:
    return turn.action or turn.quick_actions > 0 or (turn.bonus and figures.is_quick_at(creature, manoeuvre))


def spend_manoeuvre(turn: Turn, creature: Creature, manoeuvre: Manoeuvre) -> None:
    """Spend the bonus action, where an ability grants that; else a quick action, or the action."""
    if turn.bonus and figures.is_quick_at(creature, manoeuvre):
        spend_bonus(turn)
    elif turn.quick_actions:
        turn.quick_actions -= 1
    else:
        spend_action(turn)


def _kind(spell: Power) -> SpellKind:
    if spell.action == "bonus":
        return "bonus"
    return "cantrip" if spell.level == 0 and spell.action == "action" else "other"


def allows_spell(turn: Turn, spell: Power) -> bool:
    """Return whether the turn allows a spell. R27: beside a bonus-action spell, only a cantrip."""
    kinds = [*turn.spells, _kind(spell)]
    return not ("bonus" in kinds and "other" in kinds)


def can_use(turn: Turn, power: Power) -> bool:
    if power.is_spell and not allows_spell(turn, power):
        return False
    if power.action == "action":
        return turn.action or _goes_on(turn, power) or (power.weapon and turn.quick_actions > 0)
    return turn.bonus if power.action == "bonus" else power.action == "free"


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
    if power.action == "action":
        _spend_action_on(turn, creature, power)
        turn.took_attack |= power.weapon
    elif power.action == "bonus":
        spend_bonus(turn)
    if power.is_spell:
        if not allows_spell(turn, power):
            raise Refusal("cast.only_a_cantrip")
        turn.spells.append(_kind(power))


def _makes_several(creature: Creature) -> bool:
    """Return whether its action makes more attacks than a quick one would, and so should go first."""
    return figures.attacks(creature) > 1 or bool(creature.multiattack)


def _spend_action_on(turn: Turn, creature: Creature, power: Power) -> None:
    if _goes_on(turn, power):
        turn.attacks, turn.routines = turn.attacks - 1, left_after(turn.routines, power)
    elif turn.routines:
        left = sorted({key for routine in turn.routines for key in routine})
        names = {own.key: own.name for own in creature.powers}
        raise Refusal("bestiary.not_in_routine", left=[names.get(key, key) for key in left])
    elif power.weapon and turn.quick_actions and not (turn.action and _makes_several(creature)):
        turn.quick_actions -= 1
    else:
        spend_action(turn)
        turn.attacks = figures.attacks(creature) - 1 if power.weapon else 0
        limited = Facts(creature).active("attacks", "at_most")
        turn.routines = [] if limited else left_after(creature.multiattack, power)
    if creature.multiattack:
        turn.attacks = max(map(len, turn.routines), default=0)
