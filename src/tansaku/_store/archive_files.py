"""A parcel as one file: a magic, the save format's version, and a dump as zlib-compressed MessagePack.

It holds values alone. They are loaded into a schema of our own making, at the file's version, and go
through the save file's own migrations.
"""

import sqlite3
import zlib
from contextlib import closing

import msgspec
from msgspec.msgpack import Ext

from tansaku._store import migrations
from tansaku._store.archives import Archive, Dump, archive_in
from tansaku._wording import Refusal

MAGIC = b"\x89TANSAKU\r\n\x1a\n"  # as PNG's: no text starts so, and a transfer as text breaks it
MAX_ARCHIVE_MB = 128  # as a file, and unpacked
MOST_ROWS = 2_000_000

_BODY = len(MAGIC) + 2
_LARGEST_BLOB = 32 * 2**20
_MOST_GROWTH = 200  # times the file's size, counting the compressed values inside it
_COMPRESSED = (("tables", "content"), ("lines", "position"))


def write_archive(dump: Dump) -> bytes:
    packed = msgspec.msgpack.encode(dump)
    if len(packed) > MAX_ARCHIVE_MB * 2**20 or _count_rows(dump) > MOST_ROWS:
        raise Refusal("transfer.too_large_to_write", megabytes=MAX_ARCHIVE_MB)
    return MAGIC + migrations.todays_version().to_bytes(2) + zlib.compress(packed)


def read_archive(data: bytes, file: str) -> Archive:
    if not data.startswith(MAGIC):
        raise Refusal("transfer.not_ours", file=file)
    version = int.from_bytes(data[len(MAGIC) : _BODY])
    if version > migrations.todays_version():
        raise Refusal("transfer.newer", file=file, version=version, known=migrations.todays_version())
    try:
        dump = _unpacked(data[_BODY:], file)
        with closing(sqlite3.connect(":memory:")) as sql:
            sql.execute("PRAGMA foreign_keys = ON")
            migrations.migrate(sql, version)
            _load(dump, sql)
            migrations.migrate(sql)
            return archive_in(sql, dump.guild)
    except (zlib.error, sqlite3.Error, msgspec.MsgspecError, ValueError, TypeError, OverflowError):
        raise Refusal("transfer.damaged", file=file) from None


def _unpacked(body: bytes, file: str) -> Dump:
    allowance = _LARGEST_BLOB + _MOST_GROWTH * len(body)

    def inflated(compressed: bytes, most: int) -> bytes:
        nonlocal allowance
        stream, most = zlib.decompressobj(), min(most, allowance)
        plain = stream.decompress(compressed, most + 1)
        if len(plain) > most:
            raise Refusal("transfer.unpacks_too_large", file=file)
        if not stream.eof or stream.unused_data:
            raise ValueError("cut short, or run on")
        allowance -= len(plain)
        return plain

    dump = msgspec.msgpack.decode(inflated(body, MAX_ARCHIVE_MB * 2**20), type=Dump)
    if _count_rows(dump) > MOST_ROWS:
        raise Refusal("transfer.unpacks_too_large", file=file)
    for table, column in _COMPRESSED:
        for blob in dump.rows.get(table, {}).get(column, ()):
            inflated(bytes(blob.data) if isinstance(blob, Ext) else b"", _LARGEST_BLOB)
    return dump


def _count_rows(dump: Dump) -> int:
    return sum(max(map(len, columns.values()), default=0) for columns in dump.rows.values())


def _load(dump: Dump, sql: sqlite3.Connection) -> None:
    """Load a dump's rows. Only the schema's own names reach a query."""
    known = [name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    if not dump.rows or dump.rows.keys() - known:
        raise ValueError("not this version's tables")
    for table in filter(dump.rows.__contains__, known):
        columns = [name for (name,) in sql.execute("SELECT name FROM pragma_table_info(?)", [table])]
        if dump.rows[table].keys() != set(columns):
            raise ValueError("not this version's columns")
        rows = zip(*(dump.rows[table][column] for column in columns), strict=True)
        sql.executemany(
            f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})",
            ([value.data if isinstance(value, Ext) else value for value in row] for row in rows),
        )
