"""Reads an entry that a game lets packs write in another form, or from a short description."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

from msgspec import ValidationError, inspect

from tansaku._engine.codec import convert, plain
from tansaku._engine.packs import Keys, OtherForm
from tansaku._formats.packs.locations import LocatedTable
from tansaku._formats.packs.values import members_of
from tansaku._wording import fold

T = TypeVar("T")


@cache
def struct_type(kind: type) -> inspect.StructType:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return described


def read_as(data: Any, kind: type[T]) -> T | None:
    """Return plain data as its struct, or None while it is unfinished or has a mistake in it."""
    with suppress(ValidationError):
        return convert(data, kind)
    return None


def only_in(given: dict[str, Any], kind: type, other: type) -> list[str]:
    """List the keys that only one of two forms takes, or whose word only that one does."""
    ours, theirs = _words_by_key(kind), _words_by_key(other)
    return [
        key
        for key, value in given.items()
        if key in ours
        and (key not in theirs or (isinstance(value, str) and fold(value) in ours[key] - theirs[key]))
    ]


def as_written(given: dict[str, Any], keys: list[str], other: type) -> list[str]:
    """Name some keys for a message, with its word where the other form has the key too."""
    return [f'{key} = "{fold(given[key])}"' if key in _words_by_key(other) else key for key in keys]


def leans_to(given: dict[str, Any], kind: type, other: type) -> bool:
    """Return whether the keys and words that neither form takes are better reported by the first."""
    ours, theirs = _words_by_key(kind), _words_by_key(other)
    for key, value in given.items():
        if key not in ours | theirs:
            near = get_close_matches(key[:60], ours | theirs, 1)
            return not near or near[0] in ours
        if ours.get(key) and fold(str(value) if isinstance(value, str) else "") not in ours[key]:
            near = (
                get_close_matches(str(value)[:60], ours[key] | theirs[key], 1)
                if isinstance(value, str)
                else []
            )
            return not near or near[0] in ours[key]
    return False


@cache
def _words_by_key(kind: type) -> dict[str, frozenset[str]]:
    """Return each key of a struct, with the words that it takes if it takes only some."""
    return {
        field.encode_name: frozenset(map(str, getattr(members_of(field.type)[0], "values", ())))
        for field in struct_type(kind).fields
    }


def in_other_form(under: Any, kind: type, form: OtherForm) -> dict[str, Any] | None:
    """Return what an entry is laid over, in the other form, or None if that form cannot express it."""
    if isinstance(under, LocatedTable) and under.written:
        return under.written[1]
    if not isinstance(under, dict):
        return {}
    value = read_as(under, kind)
    other = None if value is None else form.from_usual(value)
    return None if other is None else dict(plain(other))


def in_usual_form(table: LocatedTable, form: OtherForm) -> LocatedTable:
    """Return an entry as the content holds it. It keeps what was written, for a later pack to change."""
    value = read_as(table, form.kind)
    usual = LocatedTable(
        {} if value is None else plain(form.to_usual(table.location.keys, value)), table.location
    )
    usual.locations, usual.written = dict(table.locations), (form, table)
    return usual


def written_forms(table: LocatedTable, keys: Keys = ()) -> Iterator[tuple[Keys, OtherForm, LocatedTable]]:
    """Yield each entry in a document that stands in another form, with the way to it."""
    if table.written:
        yield keys, *table.written
    for key, inner in table.items():
        if isinstance(inner, LocatedTable):
            yield from written_forms(inner, (*keys, key))
