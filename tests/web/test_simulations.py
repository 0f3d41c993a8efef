import json
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from programs import run
from serving import Seated
from webhook_stand_in import eventually

from tansaku._web.lobby.simulation_jobs import Job, SimulationJobs
from web.lobby_steps import guild_table

ENDLESS = {"runs": 100_000, "scope": {"to_floor": 10}}


@pytest.fixture
def simulations(server):
    return calls_to(server)


def calls_to(server):
    return lambda path, body=None, method=None: server.call(
        server.host_token, f"lobby/simulations/{path}", body, method
    )


def finished(simulations, game="tower"):
    return eventually(lambda: (job := simulations(game).json()["job"])["stage"] in ("done", "failed") and job)


def under_way(simulations):
    assert simulations("tower", ENDLESS).status_code == 202
    eventually(lambda: simulations("tower").json()["job"]["done"])


def test_the_page_gives_what_the_command_does(simulations):
    assert simulations("tower").json()["job"] is None
    assert simulations("tower/files/csv").json()["refused"] == "simulation.no_results"
    simulations(
        "tower",
        {"runs": 300, "seed": 5, "floor": 3, "scope": {"areas": 4}, "vary": ["threshold=cross,exact"]},
    )
    report = finished(simulations)["report"]
    assert [key["short"] for key in report["variants"]] == ["5の倍数を越えても行う", "5の倍数ちょうどだけ"]
    assert "設定：プリセット＝標準" in report["facts"]
    options = "--runs 300 --seed 5 --floor 3 --areas 4 --vary threshold=cross,exact --same-dice --json"
    printed = run("simulate", "tower", *options.split()).stdout
    assert simulations("tower/files/json").json() == {"name": "tansaku-tower-5.json", "text": printed.strip()}


@pytest.mark.parametrize("lines", [(), ("next",)], ids=["in town", "out"])
def test_a_guild_is_tested_as_it_stands(server, monkeypatch, simulations, lines):
    sheet = "名前,レベル,HP,装備中\nアリス,7,60,森番の斧\nアレン,5,67,\nクロエ,3,45,"
    guild_table(server, sheet, *lines)
    started = []
    monkeypatch.setattr(SimulationJobs, "start", lambda _, run: started.append(run) or Job(run))
    before = server.call(server.host_token, "lobby").json()
    for picked in (None, ["クロエ", "アリス"]):
        simulations("tower", {"guild": "暁の翼", "members": picked}).raise_for_status()
    whole, pair = (run.experiments[0].tower.party for run in started)
    assert {name: hero.level for name, hero in whole.items()} == {"アリス": 7, "アレン": 5, "クロエ": 3}
    assert list(pair) == ["クロエ", "アリス"]
    assert [item.name.ja for item in pair["アリス"].gear.values()] == ["森番の斧"]
    assert server.call(server.host_token, "lobby").json() == before


def test_what_does_not_fit_is_refused(simulations):
    for game, body, key in (
        ("tower", {"runs": 100_001}, "simulation.out_of_range"),
        ("tower", {"within": "60%"}, "simulation.bad_within"),
        ("tower", {"level": 0}, "expedition.no_such_level"),
        ("rounds", {"scope": {"areas": 2}}, "table.foreign_option"),
        ("chess", {"runs": 1}, "table.no_game"),
    ):
        reply = simulations(game, body)
        assert (reply.status_code, reply.json()["refused"]) == (422, key)
    assert simulations("tower/files/exe").status_code == 400
    assert simulations("tower").json()["job"] is None


def test_one_runs_at_a_time_beside_play_and_stops_with_its_results(server, simulations, tower):
    under_way(simulations)
    assert simulations("rounds", {"runs": 1}).json()["refused"] == "simulation.busy"
    Seated(server, tower()).do("next")
    assert simulations("tower").json()["job"]["stage"] == "running"
    assert simulations("tower/stop", method="POST").status_code == 204
    job = finished(simulations)
    assert 0 < job["done"] < job["runs"]
    assert "途中で止めました" in job["report"]["warnings"][0]
    assert simulations("rounds", {"runs": 1}).status_code == 202


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_workers_end_with_the_server(serve, ending):
    def status(process):
        try:
            state, parent, *_ = (process / "stat").read_text().rpartition(")")[2].split()
        except OSError:
            return None
        return None if state == "Z" else int(parent)

    server = serve()
    under_way(calls_to(server))
    workers = [one for one in Path("/proc").glob("[0-9]*") if status(one) == server.process.pid]
    assert workers
    getattr(server.process, ending)()
    server.process.wait(30)
    eventually(lambda: not any(map(status, workers)))


@pytest.mark.slow
def test_a_party_is_tested_from_the_setup_screen(server, visit):
    page = visit(f"{server.host_link}#new/tower", "phone")
    page.get_by_role("button", name="ミナ：外す").click()
    expect(page.locator(".member")).to_have_count(3)
    page.get_by_role("link", name="このパーティーを試す").click()
    page.get_by_label("比べる項目を追加").select_option("level")
    page.get_by_role("textbox", name="レベル", exact=True).fill("２、x")
    page.get_by_label("試行回数").fill("4")
    page.get_by_role("button", name="試してみる").click()
    expect(page.locator(".launch .problem")).to_contain_text("レベルは数字で")
    page.get_by_role("textbox", name="レベル", exact=True).fill("２、4")
    page.get_by_role("button", name="試してみる").click()

    expect(page.get_by_role("heading", name="結果")).to_be_focused(timeout=60_000)
    expect(page.locator(".results")).to_contain_text("パーティー：ガルド、ルチア、セト")
    expect(page.locator(".results table").first.get_by_role("columnheader")).to_have_text(["Lv2", "Lv4"])
    assert page.get_by_role("img", name="概要").evaluate("img => img.decode().then(() => img.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    saved = {}
    for label in ("レポートを保存（HTML）", "結果をCSVで保存", "JSONで保存"):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        saved[Path(download.value.suggested_filename).suffix] = download.value.path().read_text("utf-8")
    assert "<svg" in saved[".html"]
    assert saved[".csv"].startswith("\ufefflevel,")
    assert json.loads(saved[".json"])["runs"] == 4

    page.go_back()
    expect(page.locator(".setup .member")).to_have_count(3)


@pytest.mark.slow
def test_a_reloaded_page_finds_its_simulation_and_stops_it(server, visit):
    page = visit(server.host_link, locale="en-US")
    page.get_by_role("link", name="Test a party or a rule: Exploration Rounds").click()
    page.get_by_label("Monsters' tier").fill("1")
    page.get_by_label("Runs", exact=True).fill("100000")
    page.get_by_role("button", name="Run the test").click()
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0", timeout=60_000)
    expect(page.get_by_role("button", name="Run the test")).to_be_hidden()
    page.get_by_role("button", name="Stop and see the results").click()
    expect(page.locator(".results")).to_contain_text("Stopped early", timeout=60_000)
    expect(page.locator(".results table").first.get_by_role("rowheader")).to_have_count(12)


def test_the_form_has_a_games_own_fields_and_sends_them(server, visit):
    page = visit(f"{server.host_link}#test/tower")
    labels = [
        "開始階",
        "全員のレベル",
        "目標の階",
        "エリア数",
        "開始時の乱入変数",
        "試行回数",
        "許せる誤差（±%）",
        "シード",
    ]
    expect(page.locator(".numbers .field")).to_have_text(labels)
    for label, value in {"開始階": "3", "エリア数": "4", "全員のレベル": "9999"}.items():
        page.get_by_label(label).fill(value)
    with page.expect_request(lambda asked: asked.method == "POST" and "simulations" in asked.url) as sent:
        page.get_by_role("button", name="試してみる").click()
    asked = sent.value.post_data_json
    assert (asked["floor"], asked["scope"], asked["level"]) == (3, {"areas": 4}, 9999)
    expect(page.locator(".launch .problem")).to_contain_text("レベル")
