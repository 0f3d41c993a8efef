"""Pushes, stamps, restarts, other processes, and the API as a bot meets it."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from serving import Seated, close_code, heard
from tables import PARTIES, player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._store.saves import Saves

PARTY = ("アリス", "ボリス", "クロエ", "ダン")
PAYING = f"{QUIET}; {dummies(6, start='fight')}; choose quick"
API_PAGE = Path(__file__).parents[2] / "docs" / "scripting.md"


@pytest.fixture
def asked(start_table):
    """All four are being asked about Fate."""
    return start_table("tower", party=[PARTIES / "tower.csv"]).do(f"{QUIET}; check all str 12")


def at_once(seats, line, stamp):
    with ThreadPoolExecutor(len(seats)) as pool:
        return sorted(pool.map(lambda seated: seated.send(line, stamp).status_code, seats))


def test_a_line_reaches_every_seat(server, tower):
    table = tower().do("rig event 3")
    with ExitStack() as stack:
        seats = (GM, ONLOOKER, *map(player, PARTY))
        sockets = [stack.enter_context(Seated(server, table, seat).socket()) for seat in seats]
        assert all(heard(socket)["reset"] for socket in sockets)
        Seated(server, table).do("next")
        for update in map(heard, sockets):
            assert (update["frame"]["state"]["area"], update["reset"], bool(update["log"])) == (
                1,
                False,
                True,
            )


@pytest.mark.parametrize(
    ("seat", "line"), [(GM, "next"), (GM, "damage p1 1"), (GM, "undo"), (LEADER, "undo")]
)
def test_a_doubled_click_lands_once(server, tower, seat, line):
    table = tower().do(f"{QUIET}; rig event 3; rig event 3")  # the leader cannot see what it undoes
    seated, head = Seated(server, table, seat), table.table.journal.field("head")
    assert at_once([seated] * 3, line, seated.frame()["stamp"]) == [200, 409, 409]
    assert abs(table.table.journal.field("head") - head) == 1


def test_a_stamp_is_the_same_in_either_language(server, tower):
    seated = Seated(server, tower().do(PAYING))
    assert seated.get(lang="en").json()["stamp"] == seated.frame()["stamp"]


def test_chat_makes_no_stamp_stale_and_needs_no_fresh_one(server, tower):
    seated = Seated(server, tower())
    stamp = seated.frame()["stamp"]
    lines = ("say やあ", "2D6", "next", "say また", "status")
    assert [seated.send(line, stamp).status_code for line in lines] == [200] * 5


@pytest.mark.parametrize("line", ["choose 0", "auto"])
def test_simultaneous_answers_all_land(server, asked, line):
    seats = [Seated(server, asked, player(name)) for name in PARTY]
    assert at_once(seats, line, seats[0].frame()["prompt"]["stamp"]) == [200] * 4
    assert len(asked.rolls("check")) == 4


@pytest.mark.parametrize(
    ("seat", "line"),
    [(player("アリス"), "choose 1"), (player("アリス"), "auto"), (GM, "choose 1 p1"), (GM, "damage p1 1")],
)
def test_a_doubled_line_at_a_prompt_lands_once(server, asked, seat, line):
    seated = Seated(server, asked, seat)
    assert at_once([seated] * 2, line, seated.frame()["prompt"]["stamp"]) == [200, 409]


@pytest.mark.parametrize("line", ["choose 0", "0", "keep", "4 5"])
def test_an_answer_to_a_prompt_that_has_gone_is_stale(server, asked, line):
    alice = Seated(server, asked, player("アリス"))
    stamp = alice.frame()["prompt"]["stamp"]
    while asked.pending:
        asked.do("auto")
    for script in ("", "check all str 12"):
        before = asked.do(script).report()
        assert alice.send(line, stamp).json()["refused"] == "table.moved_on"
        assert asked.report() == before


def test_simultaneous_offers_all_land_and_can_be_changed(server, tower):
    table = tower().do(PAYING)
    seats = [Seated(server, table, player(name)) for name in PARTY]
    stamp = seats[0].frame()["prompt"]["stamp"]
    assert at_once(seats, "pay hp 3", stamp) == [200] * 4
    lines = ("pay hp 3", "pay hp 4", "pay hp 3", "choose confirm")
    assert [seats[0].send(line, stamp).status_code for line in lines] == [409, 200, 200, 200]
    assert [hero["max_hp"] - hero["hp"] for hero in table.state["party"].values()] == [3] * 4


def test_a_restart_comes_back_to_the_same_half_answered_prompt(serve, asked):
    server = serve()
    alice, boris = (Seated(server, asked, player(name)) for name in PARTY[:2])
    alice.do("choose 1")
    with boris.socket() as socket:
        before = heard(socket)
    server.restart()
    with boris.socket() as socket:
        assert heard(socket) == before
    assert boris.send("choose 0", before["frame"]["prompt"]["stamp"]).status_code == 200
    assert asked.pending["who"] == list(PARTY[2:])


def test_another_process_reaches_the_sockets(server, tower):
    table = tower()
    with Seated(server, table, ONLOOKER).socket() as socket:
        heard(socket)
        table.do("set gold 77")
        assert heard(socket)["frame"]["state"]["gold"] == 77
        table.do("undo")
        update = heard(socket)
        assert (update["reset"], "77" in str(update["log"])) == (True, False)
        Saves(table.database).rename(table.table.name, "夜の卓")
        assert heard(socket)["frame"]["table"] == "夜の卓"
        Saves(table.database).delete("夜の卓")
        assert close_code(socket) == 4401


def test_the_openapi_document_and_the_manual_list_the_same_routes(server):
    document = server.client.get("/api/openapi.json").json()
    paths = {path: methods for path, methods in document["paths"].items() if path.startswith("/api/table")}
    listed = re.findall(
        r"^\| `(GET|POST|PUT|DELETE) (/api/table[\w/{}]*)", API_PAGE.read_text("utf-8"), re.MULTILINE
    )
    assert len(listed) >= 7
    assert {(method.upper(), path) for path in paths for method in paths[path]} == set(listed)
    assert {"200", "409", "422"} <= paths["/api/table/lines"]["post"]["responses"].keys()
    for path in ("/api", "/api/swagger", "/api/redoc", "/api/openapi.json", "/schema"):
        assert not re.search(r"(src|href)=[\"']?(https?:)?//", server.client.get(path).text), path


def test_the_manuals_bot_answers_for_its_character(server, asked):
    [code] = re.findall(r"```python\n(.*?)```", API_PAGE.read_text("utf-8").split("# A bot")[1], re.DOTALL)
    with Seated(server, asked).socket() as socket:
        heard(socket)
        command = [sys.executable, "-c", code, server.link(asked, player("ボリス"))]
        with subprocess.Popen(command, env={**os.environ, "no_proxy": "*"}) as bot:
            try:
                assert heard(socket)["frame"]["prompt"]["who"] == ["アリス", "クロエ", "ダン"]
            finally:
                bot.kill()
