"""A save file from outside: what it holds, spoiling it, and a terminal that is fed a line at a time."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from programs import PROGRAM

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
        "SELECT table_id, line, json_remove(CAST(event AS TEXT), '$.at') FROM events ORDER BY id",
        "SELECT guild, key, value, table_id, line FROM ledger ORDER BY id",
    )
    return [execute(home / FILE, query) for query in queries]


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
