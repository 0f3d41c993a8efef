"""A full disk, a read-only folder and a held lock: a clear message, nothing lost, and play goes on."""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from programs import PROGRAM
from saves import history, piped, read_until, refused, said, type_in
from serving import Seated
from tables import player

from tansaku._store import files

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


def unspaced(text):
    """A terminal wraps long lines."""
    return "".join(text.split())


@contextmanager
def unable_to_write(process):
    import resource

    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


def test_a_full_disk_refuses_a_line_and_takes_it_later(tower, home):
    table = tower()
    table.database.sql.execute("PRAGMA max_page_count = 1")  # no more than it has now
    before, long_line = (
        None,
        "say " + "".join(map(chr, range(0x4E00, 0x4E00 + 1900))),
    )  # which does not compress

    def fill_up():
        nonlocal before
        for _ in range(50):
            before = history(home)
            table.client().submit(long_line)

    assert refused(fill_up) == "store_cause.full"
    assert history(home) == before
    table.database.sql.execute("PRAGMA max_page_count = 100000")
    assert table.do(f"{long_line}; rig event 3; next").state["area"] == 1


@on_linux
def test_a_terminal_plays_on_once_it_can_write_again(tower, home):
    table = tower(name="卓").do("rig event 3")
    with piped("tower", "--table", "卓") as process:

        def answer_to(line):
            type_in(process, line, "status")
            return unspaced(read_until(process, "> status"))

        answer_to("set gold 7")
        before = history(home)
        with unable_to_write(process):
            assert unspaced(said("store_cause.disk")) in answer_to("next")
        assert history(home) == before
        answer_to("next")
    assert (table.state["gold"], table.state["area"]) == (7, 1)


@on_linux
def test_a_server_plays_on_once_it_can_write_again(tower, server, home):
    table = tower().do("rig event 3")
    gm, alice = Seated(server, table), Seated(server, table, player("アリス"))
    before, frame = history(home), gm.frame()
    with unable_to_write(server.process):
        to_gm, to_alice = gm.send("next"), alice.send("say やあ")
        assert gm.frame() == frame
    assert (to_gm.status_code, to_alice.status_code) == (503, 503)
    assert said("store_cause.disk") in to_gm.json()["message"]
    assert to_alice.json()["message"] == said("table.host_trouble")
    assert history(home) == before
    assert gm.send("next", frame["stamp"]).status_code == 200
    assert table.state["area"] == 1


def obeying_permissions():
    """Root ignores them, until it gives up CAP_DAC_OVERRIDE (1) with PR_CAPBSET_DROP (24)."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


@on_linux
@pytest.mark.parametrize(
    ("locked", "command"),
    [
        (".", "play tower --table 卓"),
        (files.SAVE_FILE, "play tower --table 卓"),
        (".", "serve --no-browser --port 0"),
    ],
)
def test_a_read_only_save_is_reported_and_plays_on_afterwards(tower, home, locked, command):
    def attempt(command):
        return subprocess.run(
            [*PROGRAM, *command.split()],
            input="set gold 7",
            capture_output=True,
            encoding="utf-8",
            preexec_fn=obeying_permissions,
            timeout=120,
        )

    tower(name="卓").close()
    before, mode = (home / files.SAVE_FILE).read_bytes(), (home / locked).stat().st_mode
    (home / locked).chmod(mode & ~0o222)
    stopped = attempt(command)
    (home / locked).chmod(mode)
    assert stopped.returncode == 2
    assert said("store_cause.read_only") in stopped.stderr
    assert (home / files.SAVE_FILE).read_bytes() == before
    assert attempt("play tower --table 卓").returncode == 0
    assert tower(name="卓").state["gold"] == 7


def test_a_lock_that_is_never_let_go_is_reported(tower, monkeypatch):
    monkeypatch.setattr(files, "BUSY_SECONDS", 0)
    one, other = tower(), tower()
    with other.database.transaction():
        assert refused(one.client().submit, "set gold 7") == "store_cause.busy"
    assert one.do("set gold 7").state["gold"] == 7
