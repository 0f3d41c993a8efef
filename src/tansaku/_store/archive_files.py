"""A parcel as one file: a magic, the save format's version, and a dump as zlib-compressed MessagePack.

It holds values alone. They are loaded into a schema of our own making, at the file's version, and go
through the save file's own migrations.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing

import msgspec
from msgspec.msgpack import Ext

from tansaku._engine.progress import paced
from tansaku._store import files, migrations
from tansaku._store.archives import Archive, Dump, archive_in
from tansaku._store.packing import FIRST_FORMAT, unpacked_size
from tansaku._wording import Refusal

MAGIC = b"\x89TANSAKU\r\n\x1a\n"  # as PNG's: no text starts so, and a transfer as text breaks it
MAX_ARCHIVE_MB = 128  # as a file, and unpacked
MOST_ROWS = 2_000_000

_BODY = len(MAGIC) + 2
_LARGEST_VALUE = 32 * 2**20  # a position, a record or a table's content, unpacked
_ALL_VALUES = 16 * 2**30


def write_archive(dump: Dump) -> bytes:
    """Write a file that is within every limit of `read_archive`, or refuse."""
    version, packed = migrations.todays_version(), msgspec.msgpack.encode(dump)
    data = MAGIC + version.to_bytes(2) + zlib.compress(packed)
    if max(len(packed), len(data)) > MAX_ARCHIVE_MB * 2**20 or not _is_within_limits(dump, version):
        raise Refusal("transfer.too_large_to_write", megabytes=MAX_ARCHIVE_MB)
    return data


def read_archive(data: bytes, file: str) -> Archive:
    if not data.startswith(MAGIC):
        raise Refusal("transfer.not_ours", file=file)
    version = int.from_bytes(data[len(MAGIC) : _BODY])
    if version > migrations.todays_version():
        raise Refusal("transfer.newer", file=file, version=version, known=migrations.todays_version())
    try:
        dump = _unpacked(data[_BODY:], version, file)
        with closing(sqlite3.connect(":memory:")) as sql:
            files.configure(sql)
            migrations.migrate(sql, version)
            _load(dump, sql)
            migrations.migrate(sql)
            return archive_in(sql, dump.guild)
    except (zlib.error, sqlite3.Error, msgspec.MsgspecError, ValueError, TypeError, OverflowError):
        raise Refusal("transfer.damaged", file=file) from None


def _unpacked(body: bytes, version: int, file: str) -> Dump:
    packed = _inflated(body, MAX_ARCHIVE_MB * 2**20)
    if len(packed) <= MAX_ARCHIVE_MB * 2**20:
        dump = msgspec.msgpack.decode(packed, type=Dump)
        if _is_within_limits(dump, version):
            return dump
    raise Refusal("transfer.unpacks_too_large", file=file)


def _inflated(compressed: bytes, most: int) -> bytes:
    """Return what a zlib stream holds, but no more than one byte past `most`."""
    stream = zlib.decompressobj()
    plain = stream.decompress(compressed, most + 1)
    if len(plain) <= most and (not stream.eof or stream.unused_data):
        raise ValueError("cut short, or run on")
    return plain


def _is_within_limits(dump: Dump, version: int) -> bool:
    if sum(max(map(len, columns.values()), default=0) for columns in dump.rows.values()) > MOST_ROWS:
        return False
    total = 0
    for size in _value_sizes(dump, version):
        if size > _LARGEST_VALUE or (total := total + size) > _ALL_VALUES:
            return False
    return True


def _value_sizes(dump: Dump, version: int) -> Iterator[int]:
    """Yield the unpacked size of each compressed value."""

    def blobs(*columns: tuple[str, str]) -> Iterator[bytes]:
        values = (value for table, column in columns for value in dump.rows.get(table, {}).get(column, ()))
        return (bytes(value.data) if isinstance(value, Ext) else b"" for value in values)

    content, positions = ("tables", "content"), ("lines", "position")
    for blob in blobs(content, positions) if version < FIRST_FORMAT else blobs(content):
        yield len(_inflated(blob, _LARGEST_VALUE))
    if version >= FIRST_FORMAT:
        yield from map(unpacked_size, blobs(positions, ("ledger", "value"), ("bases", "data")))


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
            ([value.data if isinstance(value, Ext) else value for value in row] for row in paced(rows)),
        )
