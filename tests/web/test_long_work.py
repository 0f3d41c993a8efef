"""While one request takes long, the other tables play on, and its own page says how far it has come."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from serving import Seated, heard

from tansaku._engine.referee import Referee
from tansaku._engine.seats import ONLOOKER
from tansaku._tables import guilds, log_files, opening, relocation, views
from tansaku._tables.transfer_writing import table_file
from web.lobby_steps import press


@pytest.fixture
def stalled(monkeypatch):
    """`with stalled(owner, name) as reached:` holds the next call of a function until the block ends."""

    @contextmanager
    def stall(owner, name, skip=0):
        function, calls = getattr(owner, name), iter(range(skip, -1, -1))
        reached, released = threading.Event(), threading.Event()

        def held(*arguments, **options):
            if next(calls, None) == 0:
                reached.set()
                released.wait(60)
            return function(*arguments, **options)

        monkeypatch.setattr(owner, name, held)
        try:
            yield reached
        finally:
            released.set()

    return stall


def imported(server, data):
    headers = {"Authorization": f"Bearer {server.host_token}"}
    return server.client.post("/api/lobby/transfers", content=data, headers=headers)


@pytest.mark.parametrize("work", ["move", "frame", "log", "import", "new table", "guild"])
def test_other_tables_play_on(server, tower, stalled, work):
    table = tower(guild="銀の翼").do("auto; auto")
    slow, other, data, host = (
        Seated(server, table),
        Seated(server, tower()),
        table_file(table.table),
        server.host_token,
    )
    where, request = {
        "move": ((Referee, "apply"), lambda: slow.send("auto")),
        "frame": ((views, "position_view"), slow.get),
        "log": ((log_files, "_as_html"), lambda: slow.get("/exports/log", format="html")),
        "import": ((relocation, "read_event"), lambda: imported(server, data)),
        "new table": ((opening, "prepare"), lambda: server.call(host, "lobby/tables", {"game": "tower"})),
        "guild": (
            (guilds, "_moved_tables"),
            lambda: server.call(host, "lobby/guilds", {"name": "金の羽"}, "PATCH", name="銀の翼"),
        ),
    }[work]
    with ThreadPoolExecutor() as pool, other.socket() as socket:
        heard(socket)
        with stalled(*where) as reached:
            reply = pool.submit(request)
            assert reached.wait(30)
            other.do("set gold 7")
            assert (heard(socket)["frame"]["state"]["gold"], reply.done()) == (7, False)
        assert reply.result().is_success


def test_a_line_that_is_sent_again_while_it_runs_is_played_once(server, tower, stalled):
    table = tower()
    seated, line = Seated(server, table), {"line": "damage p1 1", "request_id": "a"}
    with ThreadPoolExecutor() as pool:
        with stalled(Referee, "apply") as reached:
            replies = [pool.submit(server.call, seated.token, "table/lines", line) for _ in range(2)]
            assert reached.wait(30)
        assert replies[0].result().json() == replies[1].result().json()
    assert table.table.journal.field("head") == 1


def test_progress_is_told_only_to_the_link_that_waits(server, tower, stalled):
    table = tower().do("auto;" * 20)
    gm, watcher = Seated(server, table), Seated(server, table, ONLOOKER)

    def percents():
        return [server.call(seated.token, "progress").json()["percent"] for seated in (gm, watcher)]

    with ThreadPoolExecutor() as pool:
        with stalled(log_files, "LogLine", skip=len(table.client().log()) // 2) as reached:
            reply = pool.submit(gm.get, "/exports/log")
            assert reached.wait(30)
            assert percents() == [pytest.approx(50, abs=2), None]
            gm.do("auto")  # its own table plays on too
        assert reply.result().is_success
    assert percents() == [None, None]
    assert server.call("nobody", "progress").status_code == 401


@pytest.mark.slow
def test_the_lobby_shows_how_far_an_import_has_come(server, tower, visit, stalled, check_screen):
    table = tower().do("auto;" * 20)
    data, page = table_file(table.table), visit(server.host_link)
    with stalled(relocation, "read_event", skip=len(table.client().log()) // 2):
        with page.expect_file_chooser() as chooser:
            press(page, "ファイルを開く")
        chooser.value.set_files({"name": "卓.tansaku", "mimeType": "", "buffer": data})
        expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"^[34]\d$"))
        check_screen(page, "import-progress")
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


@pytest.mark.slow
def test_a_phone_shows_that_its_move_is_being_worked_on(server, tower, visit, stalled, check_screen):
    page = visit(server.link(tower()), size="phone")
    with stalled(Referee, "apply"):
        page.get_by_role("button", name="出発").first.click()
        expect(page.get_by_role("progressbar", name="処理しています…")).to_be_visible()
        check_screen(page, "move-progress")
    expect(page.get_by_role("progressbar")).to_have_count(0)
