"""Sheets' addresses on the command line: making a party from them, and refreshing it."""

import json
import subprocess
import sys

import pytest
from programs import run
from sheet_site import SHEETS, ytsheet
from tables import PARTIES

import tansaku


def start(*sheets, table="金曜卓", options=()):
    parties = [word for sheet in sheets for word in ("--party", sheet)]
    return run("play", "tower", "--table", table, "--json", *parties, *options)


def levels(table="金曜卓"):
    party = json.loads(start(table=table).stdout)["state"]["party"]
    return {name: hero["level"] for name, hero in party.items()}


def refresh(table="金曜卓"):
    return run("tables", "reload", table, "--refresh")


def test_a_party_is_refreshed_although_one_address_fails(site):
    rin, touka, mio = map(site.character, "abc", ("リン", "トウカ", "ミオ"))
    assert start(rin, touka, mio).returncode == 0
    site.character("a", "リン", level="5", hpTotal="60")
    site.remove("b")
    site.put("/ar2e/?id=c&mode=json", b"<!DOCTYPE html><p>maintenance")
    done = refresh()
    assert done.returncode == 1
    assert f"リン ← {rin}" in done.stdout
    assert "HP 52 → 60" in done.stdout
    assert f"トウカ ← {touka} ：シートが見つかりません" in done.stderr
    assert f"ミオ ← {mio} は Web ページです" in done.stderr
    assert levels() == {"リン": 5, "トウカ": 4, "ミオ": 4}
    assert site.root not in run("play", "tower", "--table", "金曜卓", "--json", "--seat", "リン").stdout
    site.remove("a")
    assert refresh().returncode == 2


def test_a_new_table_is_refused_if_an_address_fails_and_a_saved_one_fetches_nothing(site):
    rin, gone = site.character("a", "リン"), f"{site.root}/gone"
    refused = start(rin, gone)
    assert (refused.returncode, gone in refused.stderr) == (2, True)
    assert "金曜卓" not in run("tables").stdout
    start(rin, rin)
    site.asked.clear()
    assert start(gone).returncode == 0
    assert site.asked == []


def test_an_address_is_kept_over_a_file_and_by_a_guild_until_it_is_taken_away(site, tmp_path):
    start(site.character("a", "リン"), options=["--guild", "灯"])
    (file := tmp_path / "rin.csv").write_text("名前,レベル,HP\nリン,5,50", "utf-8")
    assert run("tables", "reload", "金曜卓", file).returncode == 0
    start(table="土曜卓", options=["--guild", "灯"])
    site.character("a", "“疾風の”リン", level="6")
    assert "卓ではリンのまま" in refresh("土曜卓").stdout
    assert levels("土曜卓") == {"リン": 6}
    file.write_text("名前,レベル,HP,シートURL\nリン,6,50,なし", "utf-8")
    run("tables", "reload", "土曜卓", file)
    assert "URLを覚えているキャラクターがいません" in refresh("土曜卓").stderr


def test_an_address_alone_is_a_change(site, tmp_path):
    (file := tmp_path / "rin.json").write_bytes(ytsheet("リン"))
    start(file)
    assert (
        "リンのシートのURLを更新した" in run("tables", "reload", "金曜卓", site.character("a", "リン")).stdout
    )
    assert "違いはなかった" in refresh().stdout


def test_an_address_inside_a_file_is_fetched_only_by_a_refresh(site, tmp_path):
    rin, touka = site.character("a", "リン", level="5"), site.character("b", "トウカ", level="6")
    bars = [{"label": label, "value": 5, "max": 5} for label in ("HP", "フェイト")]
    piece = {"kind": "character", "data": {"name": "トウカ", "externalUrl": touka, "status": bars}}
    (sheet := tmp_path / "rin.json").write_bytes(ytsheet("リン", sheetURL=rin))
    (clip := tmp_path / "touka.json").write_text(json.dumps(piece), "utf-8")
    (bare := tmp_path / "address.txt").write_text(rin, "utf-8")
    assert start(bare).returncode == 2
    assert start(sheet, clip).returncode == 0
    assert site.asked == []
    assert refresh().returncode == 0
    assert levels() == {"リン": 5, "トウカ": 6}


def test_a_shared_spreadsheet_is_fetched_once_and_adds_nobody(site):
    start(site.put("/party.csv", "名前,レベル,HP\nリン,1,20\nトウカ,1,20".encode("cp932")))
    site.put("/party.csv", "名前,レベル,HP\nリン,2,20\nトウカ,3,20\nミオ,1,9".encode())
    refresh()
    assert levels() == {"リン": 2, "トウカ": 3}
    assert site.asked == ["/party.csv"] * 2
    site.put("/party.csv", "名前,レベル,HP\nミオ,1,9".encode())
    assert "リン、トウカのシートはありません" in refresh().stderr


def test_import_writes_the_addresses_into_a_party_sheet(site, tmp_path):
    site.put("/123.js", (SHEETS / "hokanjo.json").read_bytes())
    addresses = f"{site.root}/123.html#top", site.character("a", "リン")
    done = run("import", *addresses, "--json", "--to", sheet := tmp_path / "ours.csv")
    assert [one["format"] for one in json.loads(done.stdout)["files"]] == ["キャラクター保管所", "ゆとシート"]
    start(sheet)
    shown = refresh().stdout
    assert all(address in shown for address in addresses)


@pytest.mark.slow
@pytest.mark.parametrize("program", [["odds"], ["simulate", "--runs", "2", "--jobs", "1"]], ids=str)
def test_studies_take_an_address(site, program):
    assert run(*program, "tower", "--party", site.character("a", "リン")).returncode == 0
    assert len(site.asked) == 1


def test_the_other_game_takes_an_address_and_names_a_sheet_that_is_not_its_own(site):
    sheet = site.put("/party.csv", (PARTIES / "rounds.csv").read_bytes())
    assert run("play", "rounds", "--party", sheet).returncode == 0
    assert "ゆとシート" in run("play", "rounds", "--party", site.character("a", "リン")).stderr


def test_the_python_api_takes_an_address(site):
    with tansaku.new_table("tower", party=site.character("a", "リン")) as table:
        assert list(table.seat("gm").view().characters) == ["リン"]


@pytest.mark.parametrize("words", [[], ["a.csv", "--refresh"]], ids=["neither", "both"])
def test_reload_takes_sheets_or_the_flag(words):
    done = run("tables", "reload", "金曜卓", *words)
    assert (done.returncode, "どちらか一方" in done.stderr) == (2, True)


@pytest.mark.slow
def test_httpx_is_imported_only_to_fetch():
    script = "import sys, tansaku; tansaku.new_table('tower').close(); sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
