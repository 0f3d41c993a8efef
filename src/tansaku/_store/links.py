"""The unguessable links by which a browser or a bot takes a seat. Whoever has the link has the seat."""

import secrets

from tansaku._engine.codec import decode, encode
from tansaku._engine.seats import GM, Seat
from tansaku._store.database import Database

_TOKEN_BYTES = 18


class Links:
    """Makes, finds and revokes links. A table's id of None is the host's link to the lobby."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def token(self, table_id: int | None, seat: Seat = GM) -> str:
        """Return the seat's link, made when it is first asked for."""
        query = "SELECT token FROM links WHERE table_id IS ? AND seat = ?"
        with self.database.transaction():
            if made := self.database.value(query, [table_id, encode(seat)]):
                return str(made)
            token = secrets.token_urlsafe(_TOKEN_BYTES)
            self.database.sql.execute("INSERT INTO links VALUES (?, ?, ?)", [token, table_id, encode(seat)])
            return token

    def revoke(self, table_id: int | None, seat: Seat = GM) -> None:
        with self.database.transaction():
            self.database.sql.execute(
                "DELETE FROM links WHERE table_id IS ? AND seat = ?", [table_id, encode(seat)]
            )

    def of_table(self, table_id: int) -> set[str]:
        return {
            token for (token,) in self.database.rows("SELECT token FROM links WHERE table_id = ?", [table_id])
        }

    def find(self, token: str) -> tuple[int | None, Seat] | None:
        query = "SELECT table_id, seat FROM links WHERE token = ?"
        rows = self.database.rows(query, [token]) if token.isascii() else []
        return next(((table_id, decode(seat, Seat)) for table_id, seat in rows), None)
