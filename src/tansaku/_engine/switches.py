"""Switches: the rulings that a table may change, as fields of a struct."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, TypeVar, get_args, get_origin

import msgspec

from tansaku._engine.candidates import NamedId
from tansaku._engine.seats import Seat
from tansaku._wording import Catalogue, Phrase, Refusal, Voice, fold, half_width, phrase, printable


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


def values_shown(key: str, values: Iterable[str]) -> list[Phrase]:
    """Return a switch's values as they are typed in each language."""
    return [phrase("switches.value", value=value, named=f"{key}.{value}") for value in values]


def setting_shown(setting: str, catalogue: Catalogue) -> NamedId:
    """Return a `KEY=VALUE` as it is typed in each language."""
    voice, (key, _, value) = Voice(catalogue, "ja"), setting.partition("=")
    return NamedId(f"{voice.term('switch_name', key)}＝{voice.term(f'switch_value.{key}', value)}", setting)


def read_switch(text: str, switches: type[Switches], catalogue: Catalogue) -> str:
    """Return a typed setting as `KEY=VALUE`. Either may be given by its name; what is unknown stays."""

    def ids(section: str, among: Iterable[str]) -> dict[str, str]:
        keys = {one: f"{section}.{one}" for one in among}
        return {
            fold(name): one
            for one, key in keys.items()
            if key in catalogue.entries
            for name in catalogue.spellings(key)
        } | {one: one for one in keys}

    known, parts = values_of(switches), re.findall(r"[^\s=:]+", half_width(text).casefold())
    keys = ids("switch_name", known)
    for length in range(len(parts), 0, -1):
        if key := keys.get("".join(parts[:length])):
            value = "".join(parts[length:]) if known[key] else " ".join(parts[length:])
            for unit in ids("switch_unit", [key]).keys() - {key}:
                value = value.removesuffix(unit).strip()
            return f"{key}={ids(f'switch_value.{key}', known[key]).get(value, value)}"
    return "=".join(parts)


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
            raise Refusal(
                "switches.bad_value", key=key, value=value, known=values_shown(key, known[key])
            ) from None
        raise Refusal("switches.bad_days", key=key, value=value) from None
