"""One table's lines, events and ledger rows. Whoever changes them holds a transaction."""

import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import MsgspecError, Raw

from tansaku._engine.codec import decode, encode
from tansaku._engine.events import Event
from tansaku._engine.play import CLAIM, TableRef
from tansaku._engine.position import NO_CONTENT, ContentRef, Position
from tansaku._store.database import Database
from tansaku._store.failures import DamagedRows
from tansaku._store.ledger import mark_shared_change
from tansaku._store.portraits import follow_registration
from tansaku._wording import Refusal, fold

T = TypeVar("T")


class Version(NamedTuple):
    name: str
    played_at: str
    head: int
    last_event_id: int
    shared: int  # see `shared_version`


class Journal:
    """Reads and writes one table's history.

    Line 0 is the table's opening. Undo and redo move the head; a new line drops all above it.
    """

    def __init__(self, database: Database, table_id: int) -> None:
        self.database, self.table_id = database, table_id
        self._sql, self._rows, self._value = database.sql, database.rows, database.value

    def field(self, column: str) -> Any:
        value = self._value(f"SELECT {column} FROM tables WHERE id = ?", [self.table_id])
        if value is None:
            raise Refusal("store.deleted")
        return value

    def reference(self) -> TableRef:
        return TableRef(self.table_id, self.field("name"))

    def content(self, ref: ContentRef | None = None) -> bytes:
        """Return the content that the table began with, or that a line gave it."""
        if not ref:
            return self._inflated(self.field("content"))
        position = self._position_at(ref.line)
        if position.content_ref != ref or position.content == NO_CONTENT:
            raise self._damage()
        return bytes(position.content)

    def put_content(self, position: Position, content: bytes) -> None:
        """Have a position, which must be the next to be appended, carry a table's whole content."""
        position.content_ref = ContentRef(self.field("head") + 1, blake2b(content, digest_size=9).hexdigest())
        position.content = Raw(content)

    def picture(self) -> bytes | None:
        picture: bytes | None = self._value(
            "SELECT picture FROM pictures WHERE table_id = ?", [self.table_id]
        )
        return picture

    def keep_picture(self, picture: bytes) -> None:
        self._sql.execute("INSERT INTO pictures VALUES (?, ?)", [self.table_id, picture])

    def position(self) -> Position:
        stored = self._value(
            "SELECT position FROM tables JOIN lines ON table_id = id AND number = head WHERE id = ?",
            [self.table_id],
        )
        return self.read(self._inflated(stored), Position)

    def is_whole(self) -> bool:
        """Return whether all that it has saved still reads, undone lines too."""
        try:
            self.content()
            self.position()
            for query, check in (
                ("SELECT position FROM lines", self._inflated),  # zlib has a checksum
                ("SELECT event FROM events", lambda stored: self.read(stored, Event)),
                ("SELECT CAST(value AS BLOB) FROM ledger", lambda stored: self.read(stored, Raw)),
            ):
                for (stored,) in self._sql.execute(f"{query} WHERE table_id = ?", [self.table_id]):
                    check(stored)
        except DamagedRows:
            return False
        return True

    def version(self) -> Version:
        """Return the table's version.

        It changes whenever anything at this table or in its guild does, hidden or not, so no seat may be
        given it.
        """
        query = """SELECT name, played_at, head,
                          (SELECT coalesce(max(id), 0) FROM events WHERE table_id = :id),
                          (SELECT version FROM shared)
                   FROM tables WHERE id = :id"""
        for row in self._rows(query, {"id": self.table_id}):
            return Version(*row)
        raise Refusal("store.deleted")

    def append(
        self, text: str, position: Position, events: Sequence[Event], records: Mapping[tuple[str, str], str]
    ) -> None:
        number = self.field("head") + 1
        if position.content_ref and position.content_ref.line != number:
            position.content = NO_CONTENT
        for table, column in (("lines", "number"), ("events", "line"), ("ledger", "line")):
            self._sql.execute(
                f"DELETE FROM {table} WHERE table_id = ? AND {column} >= ?", [self.table_id, number]
            )
        self._sql.execute(
            "INSERT INTO lines VALUES (?, ?, ?, ?)",
            [self.table_id, number, text, zlib.compress(encode(position), 1)],
        )
        for (guild, key), value in records.items():
            self._record(guild, key, value, number)
        self.note(events, number)
        self._move_head(number)

    def positions_backwards(self) -> Iterator[tuple[int, Position]]:
        """Yield each line's number and position, the last first: undone ones too, but no damaged one."""
        query = "SELECT number FROM lines WHERE table_id = ? ORDER BY number DESC"
        for (number,) in self._rows(query, [self.table_id]):
            with suppress(DamagedRows):
                yield number, self._position_at(number)

    def lines_that_recorded(self) -> list[int]:
        """Return the numbers of the lines that wrote to the ledger, undone ones too."""
        return [
            line
            for (line,) in self._rows("SELECT DISTINCT line FROM ledger WHERE table_id = ?", [self.table_id])
        ]

    def rewrite(self, number: int, position: Position) -> None:
        self._sql.execute(
            "UPDATE lines SET position = ? WHERE table_id = ? AND number = ?",
            [zlib.compress(encode(position), 1), self.table_id, number],
        )

    def note(self, events: Sequence[Event], line: int | None = None) -> None:
        """Add events to the log. With no line, as for chat, undo leaves them alone."""
        self._sql.executemany(
            "INSERT INTO events (table_id, line, event) VALUES (?, ?, ?)",
            [(self.table_id, line, encode(event)) for event in events],
        )

    def undo(self) -> str | None:
        """Take back the last line, and give its text."""
        head = self.field("head")
        if head:
            self._require_last_word(head)
            self._move_head(head - 1)
            self.position()  # never onto a damaged line, from which no command could lead back
        return self._text_of(head) if head else None

    def redo(self) -> str | None:
        number = self.field("head") + 1
        if (text := self._text_of(number)) is not None:
            self._require_last_word(number)
            self._move_head(number)
            self.position()
        return text

    def events(self, after: int = 0) -> list[tuple[int, Event]]:
        """Return the log less what is undone, oldest first, with ids to read on from."""
        rows = self._rows(
            """SELECT id, event FROM events
               WHERE table_id = ? AND id > ? AND (line IS NULL OR line <= ?) ORDER BY id""",
            [self.table_id, after, self.field("head")],
        )
        return [(event_id, self.read(stored, Event)) for event_id, stored in rows]

    def steps(self, after: int) -> list[list[Event]]:
        """Return the log after an event, a line's events together. Each that has no line stands alone."""
        rows = self._rows(
            """SELECT coalesce(line, -id), event FROM events
               WHERE table_id = ? AND id > ? AND (line IS NULL OR line <= ?) ORDER BY id""",
            [self.table_id, after, self.field("head")],
        )
        return [[self.read(stored, Event) for _, stored in step] for _, step in groupby(rows, itemgetter(0))]

    def events_backwards(self, *, chat: bool = True) -> Iterator[tuple[int, Event]]:
        """Yield the log, newest first, reading only as far as it is wanted.

        Notes of undo and redo are not chat.
        """
        before, head, batch = sys.maxsize, self.field("head"), 2
        while rows := self._rows(
            """SELECT id, event FROM events INDEXED BY events_by_table
               WHERE table_id = ? AND id < ?
                 AND (line <= ? OR (line IS NULL AND (? OR
                      json_extract(CAST(event AS TEXT), '$.kind') IS NOT 'chat')))
               ORDER BY id DESC LIMIT ?""",
            [self.table_id, before, head, chat, batch],
        ):
            yield from ((event_id, self.read(stored, Event)) for event_id, stored in rows)
            before, batch = rows[-1][0], min(batch * 4, 128)

    def last_event_id(self) -> int:
        return self._value("SELECT max(id) FROM events WHERE table_id = ?", [self.table_id]) or 0

    def count_unlined(self) -> int:
        """Return how many events belong to no line. It only grows."""
        query = "SELECT count(*) FROM events WHERE table_id = ? AND line IS NULL"
        return int(self._value(query, [self.table_id]))

    def lines_backwards(self) -> Iterator[list[Event]]:
        """Yield each line's events, the newest line first."""
        for line in range(self.field("head"), -1, -1):
            rows = self._rows(
                "SELECT event FROM events WHERE table_id = ? AND line = ? ORDER BY id", [self.table_id, line]
            )
            yield [self.read(stored, Event) for (stored,) in rows]

    def ledger(self, guild: str, key: str) -> str | None:
        """Return what any table last recorded for a guild under this key, and has not undone."""
        rows = self._rows(
            """SELECT CAST(value AS BLOB), table_id, name FROM ledger LEFT JOIN tables ON tables.id = table_id
               WHERE guild = ? AND key = ? AND (table_id IS NULL OR line <= head)
               ORDER BY ledger.id DESC LIMIT 1""",
            [fold(guild), key],
        )
        for stored, table_id, name in rows:
            value = bytes(self.read(stored, Raw)).decode(errors="replace")
            if key == CLAIM and value != "null":  # its table may have been renamed since
                return encode(TableRef(table_id, name)).decode()
            return value
        return None

    def _record(self, guild: str, key: str, value: str, line: int) -> None:
        self._sql.execute(
            "INSERT INTO ledger (guild, key, value, table_id, line, written_name) VALUES (?, ?, ?, ?, ?, ?)",
            [fold(guild), key, value, self.table_id, line, guild],
        )

    def _require_last_word(self, line: int) -> None:
        """Refuse to undo or redo a line that others depend on.

        A line's ledger rows cannot come or go once another table has built on the same records.
        """
        other = self._value(
            """SELECT coalesce(name, '-') FROM ledger AS mine
               JOIN ledger AS later
                 ON later.guild = mine.guild AND later.key = mine.key AND later.id > mine.id
               LEFT JOIN tables ON tables.id = later.table_id
               WHERE mine.table_id = ? AND mine.line = ? AND later.table_id IS NOT mine.table_id
                 AND (later.table_id IS NULL OR later.line <= head)""",
            [self.table_id, line],
        )
        if other:
            raise Refusal("store.guild_moved_on", name=other)

    def _position_at(self, number: int) -> Position:
        query = "SELECT position FROM lines WHERE table_id = ? AND number = ?"
        return self.read(self._inflated(self._value(query, [self.table_id, number])), Position)

    def _text_of(self, number: int) -> str | None:
        query = "SELECT text FROM lines WHERE table_id = ? AND number = ?"
        text: str | None = self._value(query, [self.table_id, number])
        return text

    def _inflated(self, stored: bytes) -> bytes:
        try:
            return zlib.decompress(stored)
        except (zlib.error, TypeError) as error:
            raise self._damage() from error

    def read(self, stored: bytes, kind: type[T]) -> T:
        """Decode one of the table's rows, and refuse if it is damaged."""
        try:
            return decode(stored, kind)
        except (MsgspecError, ValueError, TypeError) as error:
            raise self._damage() from error

    def _damage(self) -> DamagedRows:
        """Return the refusal for a damaged row.

        Asking for the name refuses first if the rows are missing because the table was deleted.
        """
        return DamagedRows("store.damaged_table", name=self.field("name"))

    def _move_head(self, number: int) -> None:
        """Move the head by one line, whose ledger rows thereby come or go."""
        crossed = max(number, self.field("head"))
        self._sql.execute(
            "UPDATE tables SET head = ?, played_at = ? WHERE id = ?",
            [number, datetime.now().isoformat(), self.table_id],
        )
        if guild := self._value(
            "SELECT guild FROM ledger WHERE table_id = ? AND line = ?", [self.table_id, crossed]
        ):
            follow_registration(self.database, self.table_id, guild)
            mark_shared_change(self.database)
