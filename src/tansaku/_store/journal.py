"""One table's lines, events and ledger rows. Whoever changes them holds a transaction."""

import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import MsgspecError, Raw

from tansaku._engine.codec import decode, encode
from tansaku._engine.events import Event
from tansaku._engine.play import CLAIM, TableRef
from tansaku._engine.position import NO_CONTENT, ContentRef, Position
from tansaku._engine.progress import counted, paced
from tansaku._store.database import Database
from tansaku._store.failures import DamagedRows
from tansaku._store.ledger import mark_shared_change
from tansaku._store.packing import Bases, Packed, pack_event, unpack_event
from tansaku._store.portraits import follow_registration
from tansaku._wording import Refusal, fold

T = TypeVar("T")

_STANDING = "table_id = ?1 AND (line IS NULL OR line <= (SELECT head FROM tables WHERE id = ?1))"
_LAST_RECORD = """SELECT {} FROM ledger LEFT JOIN tables ON tables.id = table_id
                  WHERE guild = ? AND key = ? AND (table_id IS NULL OR line <= head)
                  ORDER BY ledger.id DESC LIMIT 1"""
_BATCH = 40  # events
_LARGEST_KEPT = 1_000  # bytes of a stored event


class Version(NamedTuple):
    """Holds all that changes when anything at a table or in its guild does. No seat may be given it."""

    name: str
    head: int
    position: bytes  # as it is stored, with a checksum of what it unpacks to
    base: int | None
    last_event_id: int
    shared: int  # see `mark_shared_change`
    orders: bytes | None
    due: int | None
    rollbacks: int

    @property
    def place(self) -> object:
        """Return what stays the same for as long as the table's position and name do."""
        return self.name, self.position, self.base


def read_event(stored: bytes) -> Event:
    return decode(unpack_event(stored), Event)


_kept_event = lru_cache(maxsize=4_096)(read_event)  # every stamp reads the end of its table's log


class Journal:
    """Reads and writes one table's history.

    Line 0 is the table's opening. Undo and redo move the head; a new line drops all above it.
    """

    def __init__(self, database: Database, table_id: int) -> None:
        self.database, self.table_id = database, table_id
        self._rows, self._value = database.rows, database.value
        self._bases = Bases(database.rows, lambda: database.rollbacks)

    def field(self, column: str) -> Any:
        value = self._value(f"SELECT {column} FROM tables WHERE id = ?", [self.table_id])
        if value is None:
            raise Refusal("store.deleted")
        return value

    def content(self, ref: ContentRef | None = None) -> bytes:
        """Return the content that the table began with, or that a line gave it."""
        if not ref:
            try:
                return zlib.decompress(self.field("content"))
            except (zlib.error, TypeError) as error:
                raise self._damage() from error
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
        self.database.sql.execute("INSERT INTO pictures VALUES (?, ?)", [self.table_id, picture])

    def position(self) -> Position:
        return self.position_in(self.version())

    def position_in(self, version: Version) -> Position:
        return self.read(self._unpacked(version.position, version.base), Position)

    def require_whole(self) -> None:
        """Refuse unless all that it has saved still reads, undone lines too."""
        self.content()
        self.position()
        mine = [self.table_id]
        values = self._rows("SELECT position, base FROM lines WHERE table_id = ? ORDER BY number", mine)
        values += self._rows("SELECT CAST(value AS BLOB), base FROM ledger WHERE table_id = ?", mine)
        for stored, base in paced(values):
            self._unpacked(stored, base)  # it has a checksum
        events = self._rows("SELECT event FROM events WHERE table_id = ?", mine)
        for (stored,) in counted(events, len(events)):
            self._event(stored)

    def version(self) -> Version:
        query = """SELECT name, head, position, base,
                          (SELECT coalesce(max(id), 0) FROM events WHERE table_id = :id),
                          (SELECT version FROM shared),
                          (SELECT orders FROM orders WHERE table_id = :id),
                          (SELECT due FROM clocks WHERE table_id = :id),
                          :rollbacks
                   FROM tables LEFT JOIN lines ON table_id = id AND number = head WHERE id = :id"""
        for row in self._rows(query, {"id": self.table_id, "rollbacks": self.database.rollbacks}):
            return Version(*row)
        raise Refusal("store.deleted")

    def append(
        self, text: str, position: Position, events: Sequence[Event], records: Mapping[tuple[str, str], str]
    ) -> None:
        before = self.version()
        number = before.head + 1
        if position.content_ref and position.content_ref.line != number:
            position.content = NO_CONTENT
        for table, column in (("lines", "number"), ("events", "line"), ("ledger", "line")):
            self._rows(f"DELETE FROM {table} WHERE table_id = ? AND {column} >= ?", [self.table_id, number])
        self._rows(
            "INSERT INTO lines VALUES (?, ?, ?, ?, ?)",
            [self.table_id, number, text, *self._bases.pack(encode(position), before.base)],
        )
        for (guild, key), value in records.items():
            self._record(guild, key, value, number)
        self.note(events, number)
        self._move_head(number, crossed=number)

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

    def repacked(self, number: int, position: Position) -> bytes:
        """Return a line's changed position as `rewrite` takes it."""
        return self._bases.repack(encode(position), self._packed_at(number).base)

    def rewrite(self, positions: Mapping[int, bytes]) -> None:
        self.database.sql.executemany(
            "UPDATE lines SET position = ? WHERE table_id = ? AND number = ?",
            [(position, self.table_id, number) for number, position in positions.items()],
        )

    def note(self, events: Sequence[Event], line: int | None = None) -> None:
        """Add events to the log. With no line, as for chat, undo leaves them alone."""
        self.database.sql.executemany(
            "INSERT INTO events (table_id, line, event, is_chat) VALUES (?, ?, ?, ?)",
            [
                (self.table_id, line, pack_event(encode(event)), line is None and event.kind == "chat")
                for event in events
            ],
        )

    def undo(self) -> str | None:
        """Take back the last line, and give its text."""
        head = self.field("head")
        if head:
            self._require_last_word(head)
            self._move_head(head - 1, crossed=head)
            self.position()  # never onto a damaged line, from which no command could lead back
        return self._text_of(head) if head else None

    def redo(self) -> str | None:
        number = self.field("head") + 1
        if (text := self._text_of(number)) is not None:
            self._require_last_word(number)
            self._move_head(number, crossed=number)
            self.position()
        return text

    def events(self, after: int = 0) -> list[tuple[int, Event]]:
        """Return the log less what is undone, oldest first, with each event's id."""
        return [(event_id, self._event(stored)) for event_id, _, stored in paced(self._log_after(after))]

    def steps(self, after: int) -> list[list[Event]]:
        """Return the log after an event, a line's events together. Each that has no line stands alone."""
        steps = groupby(self._log_after(after), itemgetter(1))
        return [[self._event(stored) for _, _, stored in step] for _, step in steps]

    def events_backwards(
        self, *, chat: bool = True, before: int = sys.maxsize
    ) -> Iterator[tuple[int, Event]]:
        """Yield the log, newest first, reading only as far as it is wanted.

        Notes of undo and redo are not chat.
        """
        query = f"""SELECT id, event FROM events INDEXED BY events_by_table
                    WHERE {_STANDING} AND id < ? AND (? OR NOT is_chat) ORDER BY id DESC LIMIT {_BATCH}"""
        while rows := self._rows(query, [self.table_id, before, chat]):
            yield from ((event_id, self._event(stored)) for event_id, stored in rows)
            before = rows[-1][0]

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
            yield [self._event(stored) for (stored,) in rows]

    def ledger(self, guild: str, key: str) -> str | None:
        """Return what any table last recorded for a guild under this key, and has not undone."""
        rows = self._rows(
            _LAST_RECORD.format("CAST(value AS BLOB), base, table_id, name"), [fold(guild), key]
        )
        for stored, base, table_id, name in rows:
            value = bytes(self.read(self._unpacked(stored, base), Raw)).decode(errors="replace")
            if key == CLAIM and value != "null":  # its table may have been renamed since
                return encode(TableRef(table_id, name)).decode()
            return value
        return None

    def record_id(self, guild: str, key: str) -> int | None:
        """Return a number that tells the record that `ledger` gives from every other."""
        record_id: int | None = self._value(_LAST_RECORD.format("ledger.id"), [fold(guild), key])
        return record_id

    def _record(self, guild: str, key: str, value: str, line: int) -> None:
        query = "SELECT base FROM ledger WHERE guild = ? AND key = ? ORDER BY id DESC LIMIT 1"
        packed = self._bases.pack(value.encode(), self._value(query, [fold(guild), key]))
        self._rows(
            """INSERT INTO ledger (guild, key, value, base, table_id, line, written_name)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            [fold(guild), key, *packed, self.table_id, line, guild],
        )

    def _log_after(self, after: int) -> list[tuple[int, int, bytes]]:
        query = f"SELECT id, coalesce(line, -id), event FROM events WHERE {_STANDING} AND id > ? ORDER BY id"
        return self._rows(query, [self.table_id, after])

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
        return self.read(self._unpacked(*self._packed_at(number)), Position)

    def _packed_at(self, number: int) -> Packed:
        query = "SELECT position, base FROM lines WHERE table_id = ? AND number = ?"
        for row in self._rows(query, [self.table_id, number]):
            return Packed(*row)
        raise self._damage()

    def _text_of(self, number: int) -> str | None:
        query = "SELECT text FROM lines WHERE table_id = ? AND number = ?"
        text: str | None = self._value(query, [self.table_id, number])
        return text

    def _unpacked(self, stored: bytes, base: int | None) -> bytes:
        try:
            return self._bases.unpack(Packed(stored, base))
        except ValueError as error:
            raise self._damage() from error

    def _event(self, stored: bytes) -> Event:
        try:
            return _kept_event(stored) if len(stored) < _LARGEST_KEPT else read_event(stored)
        except (MsgspecError, ValueError, TypeError) as error:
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

    def _move_head(self, number: int, crossed: int) -> None:
        """Move the head across one line, whose ledger rows thereby come or go."""
        self._rows(
            "UPDATE tables SET head = ?, played_at = ? WHERE id = ?",
            [number, datetime.now().isoformat(), self.table_id],
        )
        if guild := self._value(
            "SELECT guild FROM ledger WHERE table_id = ? AND line = ?", [self.table_id, crossed]
        ):
            follow_registration(self.database, self.table_id, guild)
            mark_shared_change(self.database)
