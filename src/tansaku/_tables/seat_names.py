"""Finding the seat that a user names: a character's, the GM's or the leader's."""

from tansaku._engine.seats import GM, LEADER, ONLOOKER, Seat
from tansaku._engine.words import Candidate, Words, character_choices
from tansaku._tables.table import Table
from tansaku._wording import Atom, phrase


def seat_choices(table: Table) -> list[Candidate[Seat]]:
    players = character_choices(table.characters)
    return [
        *((Seat("player", name), names) for name, names in players),
        (GM, ["gm"]),
        (LEADER, [phrase("seat_name.leader")]),
    ]


def seat_name(seat: Seat) -> Atom:
    return seat.character or ("GM" if seat.is_gm else phrase("seat_name.leader"))


def shared_seat(table: Table) -> Seat:
    """Return the seat that knows only what every player does."""
    return Seat("party", shared_by=tuple(table.characters))


def find_seat(table: Table, name: str, *others: Candidate[Seat]) -> Seat:
    words = Words(name, GM, table.game.catalogue)
    seat = words.pick(phrase("what.seat"), [*seat_choices(table), *others])
    words.finish()
    return seat


SPECTATOR: Candidate[Seat] = (ONLOOKER, ["party", phrase("export_seat.party")])
