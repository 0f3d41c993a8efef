"""The portraits of a table's characters, for any game. Every seat sees them."""

from base64 import b64encode

from tansaku._engine.seats import Seat
from tansaku._store.portraits import Portraits
from tansaku._tables.table import Table
from tansaku._wording import Refusal, fold, printable

LARGEST_MB = 20


def data_urls(table: Table) -> dict[str, str]:
    """Return the portraits by character. An image's own address could not carry a link's header."""
    with table.journal.database.snapshot():
        pictures, characters = _stored(table).pictures(), table.characters
    return {
        name: f"data:image/webp;base64,{b64encode(pictures[name]).decode()}"
        for name in characters
        if name in pictures
    }


def own_character(table: Table, seat: Seat, typed: str) -> str:
    """Return the character of that name, or refuse unless the seat plays it."""
    characters = table.characters
    name = next((name for name in characters if fold(name) == fold(typed)), None)
    if name is None:
        raise Refusal("portrait.no_character", name=printable(typed), known=characters)
    seat.require_playing(name)
    return name


def change(table: Table, seat: Seat, typed: str, picture: bytes | None) -> None:
    """Give a character a picture that `make_portrait` has made, or with None take its portrait away."""
    with table.journal.database.transaction():
        name = own_character(table, seat, typed)
        if picture is None:
            _stored(table).remove(name)
        else:
            _stored(table).keep(name, picture)


def _stored(table: Table) -> Portraits:
    return Portraits(table.journal.database, table.id, table.guild)
