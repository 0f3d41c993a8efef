"""Switches: the rulings that a table may change, as fields of a struct."""

from typing import Annotated, ClassVar, Literal, TypeVar, get_args, get_origin

import msgspec

from tansaku._engine.seats import Seat
from tansaku._wording import Refusal, fold, printable


class Switches(msgspec.Struct, frozen=True, kw_only=True):
    """Holds the switches that every game has. A game adds its own."""

    SECRET: ClassVar[tuple[str, ...]] = ()  # those whose change would tell the players something

    enemy_turns: Literal["gm", "auto"] = "gm"
    dice: Literal["rolled", "typed", "players"] = "rolled"
    odds: Literal["on", "off"] = "on"


Days = Annotated[int, msgspec.Meta(ge=0, le=36_500)]

R = TypeVar("R", bound=Switches)


def values_of(switches: type[Switches]) -> dict[str, tuple[str, ...]]:
    """Return each switch's values, the default first. One that takes a number has none."""
    return {
        field.name: get_args(field.type) if get_origin(field.type) is Literal else ()
        for field in msgspec.structs.fields(switches)
    }


def shown_to(switches: Switches, seat: Seat) -> dict[str, object]:
    values = msgspec.structs.asdict(switches)
    return {key: value for key, value in values.items() if seat.is_gm or key not in switches.SECRET}


def switched(switches: R, setting: str) -> R:
    """Return the switches with one `KEY=VALUE` applied."""
    key, _, value = fold(printable(setting)).partition("=")
    known = values_of(type(switches))
    if key not in known:
        raise Refusal("switches.unknown", key=key, known=list(known))
    try:
        return msgspec.convert({**msgspec.structs.asdict(switches), key: value}, type(switches), strict=False)
    except msgspec.ValidationError:
        if known[key]:
            raise Refusal("switches.bad_value", key=key, value=value, known=known[key]) from None
        raise Refusal("switches.bad_days", key=key, value=value) from None
