"""Processes that are killed in the middle of play, and processes that race each other."""

import json
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count

import httpx
import pytest
from saves import head, history, piped, read_until, type_in
from serving import Seated
from tables import PlayedTable

from tansaku._store.database import Database

KILLS = int(os.environ.get("KILLS", "2"))  # more for a longer run
OPTIONS = {"tower": {"guild": "銀の翼"}, "rounds": {}}


def undisturbed(folder, game, lines):
    """What that many `auto` lines save when nothing gets in their way."""
    with closing(PlayedTable(folder, game, "卓", seed=1, **OPTIONS[game])) as table:
        table.do("auto;" * lines)
    return history(folder)


@pytest.mark.parametrize("game", OPTIONS)
def test_a_killed_terminal_has_saved_each_line_that_it_answered(start_table, home, tmp_path, game):
    start_table(game, "卓", **OPTIONS[game]).close()
    rng = random.Random(game)
    for _ in range(KILLS):
        before, answered = head(home), rng.randint(1, 8)
        with piped(game, "--table", "卓") as process:
            type_in(process, *["auto"] * 60)
            for _ in range(answered + 1):  # a line is echoed once the one before it has been answered
                read_until(process, "> auto")
            time.sleep(rng.uniform(0, 0.02))
            process.kill()
            answered += process.stdout.read().count("> auto")
        assert head(home) - before in (answered, answered + 1)
    assert history(home) == undisturbed(tmp_path / "calm", game, head(home))


def test_a_killed_server_has_saved_each_line_that_it_answered(start_table, server, home, tmp_path):
    table, rng = start_table("tower", "卓", **OPTIONS["tower"]), random.Random(1)
    gm = Seated(server, table)
    table.close()
    for _ in range(KILLS):
        before, fatal = head(home), rng.randint(1, 8)
        with suppress(httpx.TransportError):
            for answered in count():
                if answered == fatal:
                    threading.Timer(rng.uniform(0, 0.03), server.process.kill).start()
                gm.do("auto")
        server.restart()
        assert head(home) - before in (answered, answered + 1)
    gm.do("auto")
    assert history(home) == undisturbed(tmp_path / "calm", "tower", head(home))


def test_a_line_that_fails_at_its_last_write_leaves_none_of_the_others(tower, home):
    table = tower(guild="銀の翼")
    before = history(home)
    table.database.sql.execute(
        "CREATE TEMP TRIGGER late BEFORE UPDATE ON tables BEGIN SELECT raise(FAIL, 'no'); END"
    )
    assert "could not be read or written" in table.refusal("next")
    assert history(home) == before


def test_processes_that_race_to_make_a_table_and_play_at_it_take_turns(home, tmp_path):
    with ExitStack() as stack:
        arguments = ("tower", "--table", "卓", "--seed", 1, "--guild", "銀の翼", "--json")
        racers = [stack.enter_context(piped(*arguments)) for _ in range(2)]
        for racer in racers:
            type_in(racer, *["auto"] * 25)
            racer.stdin.close()
        assert [json.loads(racer.stdout.read())["refused"] for racer in racers] == [[], []]
    assert history(home) == undisturbed(tmp_path / "calm", "tower", 50)


def test_all_who_make_the_save_file_at_the_same_instant_get_the_same_one(home):
    """Threads, since no two processes start this close together."""
    start = threading.Barrier(6)

    def arrive(number):
        start.wait()
        with closing(Database(home)) as database, database.transaction():
            database.sql.execute("INSERT INTO links VALUES (?, NULL, '')", [number])

    with ThreadPoolExecutor(start.parties) as pool:
        list(pool.map(arrive, range(start.parties)))
    with closing(Database(home)) as database:
        assert database.value("SELECT count(*) FROM links") == start.parties
    assert not (home / "backups").exists()


def test_a_commit_waits_for_the_disk(home):
    """A kill leaves the system's cache alone, so only these settings show that a power cut is safe."""
    with closing(Database(home)) as database:
        settings = [database.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "fullfsync")]
    assert settings == ["wal", 2, 1]
