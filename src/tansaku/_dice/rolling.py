"""Rolling a typed line."""

from collections.abc import Sequence
from random import Random, SystemRandom

from tansaku._dice.errors import DiceError, LineError
from tansaku._dice.line import RollLine, parse_line
from tansaku._dice.result import RollResult
from tansaku._dice.sources import GivenFaces, RandomFaces, Source
from tansaku._dice.systems import find_system
from tansaku._dice.variables import Lookup, fill_variables

# It has no state to seed, share between threads or copy into a forked process.
_OPERATING_SYSTEM = SystemRandom()


def roll(text: str, system: str = "DiceBot", faces: Sequence[int] | None = None) -> RollResult:
    """Roll a line in BCDice's notation, such as `2D6+3>=10`.

    `system` is DiceBot, Arianrhod or DungeonsAndDragons5. `faces` gives every die in the order
    rolled, in place of random ones. Raises DiceError if the text, system or faces will not do.
    """
    if faces is None:
        return _roll(text, system, RandomFaces(_OPERATING_SYSTEM))
    given = GivenFaces(faces)
    result = _roll(text, system, given)
    given.refuse_leftovers()
    return result


def roll_with(text: str, system: str, rng: Random, lookup: Lookup | None = None) -> RollResult:
    """Roll on `rng`, with each `{name}` in the formula standing for `lookup(name)`."""
    if lookup is None:
        return _roll(text, system, RandomFaces(rng))
    try:
        filled = fill_variables(text, lookup)
    except LineError as fault:
        raise fault.within(text) from None
    try:
        return _result(parse_line(filled.text, find_system(system)), RandomFaces(rng))
    except LineError as fault:
        raise LineError(filled.origin(fault.index), fault.why).within(text) from None


def _roll(text: str, system: str, source: Source) -> RollResult:
    if not isinstance(text, str):
        raise DiceError("dice.not_text")
    try:
        return _result(parse_line(text, find_system(system)), source)
    except LineError as fault:
        raise fault.within(text) from None


def _result(line: RollLine, source: Source) -> RollResult:
    outcome = line.command.roll(source)
    _, success, failure, critical, fumble = outcome.verdict
    faces = tuple(source.drawn)
    return RollResult(
        outcome.text, outcome.total, faces, line.comment, line.secret, success, failure, critical, fumble
    )
