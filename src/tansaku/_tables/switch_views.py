"""A table's switches as a reader is shown them: names, a sentence each, and the present values."""

from msgspec import Struct

from tansaku._engine.seats import Seat
from tansaku._engine.switches import Switches, shown_to, values_of
from tansaku._wording import Voice


class SwitchChoice(Struct):
    value: str
    name: str


class SwitchView(Struct):
    """Holds one switch. One that takes a number has no `choices`, and may have a `unit`."""

    key: str
    name: str
    help: str
    value: str
    choices: list[SwitchChoice]
    unit: str = ""


def switch_views(switches: Switches, voice: Voice, seat: Seat) -> list[SwitchView]:
    """List the switches that a seat may know. A key or a value that has no wording stands for itself."""
    values = values_of(type(switches))
    return [
        SwitchView(
            key=key,
            name=voice.term("switch_name", key),
            help=voice.term("switch", key, otherwise=""),
            value=str(value),
            choices=[SwitchChoice(one, voice.term(f"switch_value.{key}", one)) for one in values[key]],
            unit=voice.term("switch_unit", key, otherwise=""),
        )
        for key, value in shown_to(switches, seat).items()
    ]
