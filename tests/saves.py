"""A save file from outside: what it holds, spoiling it, and a terminal that is fed a line at a time."""

import json
import sqlite3
import subprocess
import zlib
from contextlib import closing, contextmanager, suppress
from functools import partial

import pytest
from programs import PROGRAM

from tansaku._store.packing import Bases, Packed, unpack_event
from tansaku._wording import Catalogue, Refusal, Voice, phrase

FILE = "tansaku.sqlite3"


def execute(path, query, values=()):
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        return sql.execute(query, values).fetchall()


def history(home):
    """Every line, event (less its time) and record, byte for byte, in a file that SQLite finds sound."""
    assert execute(home / FILE, "PRAGMA integrity_check") == [("ok",)]
    queries = (
        "SELECT name, head FROM tables",
        "SELECT * FROM lines",
        "SELECT guild, key, value, base, table_id, line FROM ledger ORDER BY id",
    )
    events = execute(home / FILE, "SELECT table_id, line, event FROM events ORDER BY id")
    log = [(*row, json.loads(unpack_event(event)) | {"at": 0}) for *row, event in events]
    tables, lines, records = (execute(home / FILE, query) for query in queries)
    return [tables, lines, log, records]


def unpacked(path, query):
    """The values that a query for a packed column and its base gives."""
    bases = Bases(partial(execute, path))
    return [bases.unpack(Packed(*row)) for row in execute(path, query)]


def to_format_6(home):
    """Leave the rows as the release of that format would have written them."""
    with closing(sqlite3.connect(home / FILE)) as sql, sql:
        bases = Bases(lambda query, values: sql.execute(query, values).fetchall())
        for table, column, stored in (
            ("lines", "position", zlib.compress),
            ("ledger", "value", bytes.decode),
        ):
            for row, *packed in sql.execute(f"SELECT rowid, {column}, base FROM {table}").fetchall():
                with suppress(ValueError):
                    value = stored(bases.unpack(Packed(*packed)))
                    sql.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [value, row])
        sql.create_function("unpack_event", 1, unpack_event)
        sql.executescript(
            """UPDATE events SET event = unpack_event(event); ALTER TABLE events DROP is_chat;
               DROP TRIGGER lines_free_bases; DROP TRIGGER ledger_free_bases; DROP TABLE bases;
               DROP TABLE loose;
               DROP INDEX lines_by_base; ALTER TABLE lines DROP base;
               DROP INDEX ledger_by_base; ALTER TABLE ledger DROP base; PRAGMA user_version = 6"""
        )


def head(home):
    return execute(home / FILE, "SELECT head FROM tables")[0][0]


def _wipe_a_page(path):
    [[page]] = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'ledger_by_line'")
    [[size]] = execute(path, "PRAGMA page_size")
    data = path.read_bytes()
    path.write_bytes(data[: (page - 1) * size] + b"\xff" * size + data[page * size :])


DAMAGE = {
    "header": lambda path: path.write_bytes(b"\0" * 16 + path.read_bytes()[16:]),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "emptied": lambda path: path.write_bytes(b""),
    "schema": lambda path: path.write_bytes(path.read_bytes().replace(b"indexlinks_", b"index\xffinks_")),
    "page": _wipe_a_page,
}


def said(key, **values):
    return Voice(Catalogue(), "ja")(phrase(key, **values))


def refused(action, *arguments, **options):
    """The refusal's key, or its cause's if it has one."""
    with pytest.raises(Refusal) as raised:
        action(*arguments, **options)
    return raised.value.reason.args.get("cause", raised.value.reason).key


@contextmanager
def piped(*arguments):
    """`tansaku play`, which is killed afterwards."""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [*PROGRAM, "play", *map(str, arguments)]
    with subprocess.Popen(command, **pipes, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def type_in(process, *lines):
    process.stdin.write("".join(f"{line}\n" for line in lines))
    process.stdin.flush()


def read_until(process, text):
    printed = ""
    while text not in printed:
        line = process.stdout.readline()
        assert line, printed
        printed += line
    return printed
