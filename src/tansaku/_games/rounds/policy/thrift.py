"""What the built-in player may spend for a character, by its standing orders."""

from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import legal
from tansaku._games.rounds.rules import costs
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import EVERY_POWER, SLOTS
from tansaku._games.rounds.rules.state import Turn


def may_spend(me: Creature, power: Power) -> bool:
    """Return whether no order keeps it from a slot: the spell's own, or else that for slots, or for all."""
    if not (me.is_player and me.orders and costs.takes_slot(power)):
        return True
    return (
        next((me.orders[key] for key in (power.key, SLOTS, EVERY_POWER) if key in me.orders), None) != "never"
    )


def usable_powers(turn: Turn, me: Creature) -> list[Power]:
    return [power for power in legal.usable_powers(turn, me) if may_spend(me, power)]
