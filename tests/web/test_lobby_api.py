import base64
import io

import pytest
from openpyxl import Workbook
from serving import Seated, heard

from tansaku._formats.files.text_files import Upload

SHEET = "名前,レベル,HP,好物\nアリス,3,40,りんご\n"
GUILD = "Dawn/Wings"
HEADINGS = "名前,レベル,HP,所持金,未使用経験点\n"


def upload(content, name="party.csv"):
    data = content.encode() if isinstance(content, str) else content
    return {"kind": "file", "name": name, "data": base64.b64encode(data).decode()}


@pytest.fixture
def lobby(server):
    return lambda path="", body=None, method=None, **query: server.call(
        server.host_token, f"lobby{path}", body, method, **query
    )


def token_of(reply):
    assert reply.is_success, reply.text
    return reply.json()["path"].removeprefix("seat/")


def test_only_the_host_may_use_the_lobby(server, lobby):
    gm = token_of(lobby("/tables", {"game": "tower", "seat": "gm"}))
    paths = server.client.get("/api/openapi.json").json()["paths"]
    routes = [
        (method, path.removeprefix("/api/").replace("{table_id}", "1"))
        for path, methods in paths.items()
        for method in methods
        if path.startswith("/api/lobby")
    ]
    assert ("post", "lobby/tables") in routes
    for token, status in ((gm, 403), ("guess", 401)):
        assert {server.call(token, path, None, method).status_code for method, path in routes} == {status}


def test_a_table_is_made_opened_renamed_and_deleted(server, lobby):
    leader = token_of(lobby("/tables", {"game": "tower"}))
    token_of(lobby("/tables", {"game": "rounds", "seat": "gm", "map": "cave"}, lang="en"))
    listed = [(table["name"], table["has_gm"], table["characters"][0]) for table in lobby().json()["tables"]]
    assert listed == [("Dungeon-1", True, "Bram"), ("天塔-1", False, "ガルド")]
    assert token_of(lobby("/tables/1/seat", {"seat": "leader"})) == leader
    assert token_of(lobby("/tables/1/seat", {"seat": "gm"})) != leader
    assert lobby("/tables", {"game": "tower", "name": "天塔-1"}).json()["refused"] == "store.name_taken"
    assert lobby("/tables/1", {"name": "dungeon-1"}, "PATCH").json()["refused"] == "store.name_taken"
    assert lobby("/tables/1", {"name": "金曜卓"}, "PATCH").status_code == 204
    assert lobby().json()["tables"][1]["name"] == "金曜卓"
    assert lobby("/tables/1", method="DELETE").status_code == 204
    assert server.call(leader, "table").status_code == 401
    assert lobby("/tables/1/seat", {"seat": "gm"}).json()["refused"] == "store.deleted"


def test_no_path_on_the_disk_is_read_and_bad_options_make_no_table(lobby, tmp_path):
    path = tmp_path / "map.txt"
    path.write_text("......\n" * 6)
    for option in ({"map": str(path)}, {"sheet": str(path)}, {"party": [str(path)]}):
        assert lobby("/tables", {"game": "rounds", **option}).status_code == 400
    refused = {
        "map_file.no_floor": {"map": upload("###", str(path))},
        "file.too_large": {"sheet": upload(b"x" * (2 * 2**20 + 1))},
        "table.foreign_option": {"floor": 3},
        "table.no_preset": {"preset": "gentle"},
        "table.no_game": {"game": "chess"},
        "switches.bad_value": {"rules": ["tier=9"]},
    }
    for key, option in refused.items():
        assert lobby("/tables", {"game": "rounds", **option}).json()["refused"] == key
    assert lobby("/party", {"game": "tower", "sheet": upload(b"x" * 61 * 2**20)}).status_code == 413
    assert lobby().json()["tables"] == []


def test_a_sheet_is_previewed_in_any_form_and_a_faulty_one_can_be_mended(lobby):
    book, saved = Workbook(), io.BytesIO()
    for line in SHEET.splitlines():
        book.active.append(line.split(","))
    book.save(saved)
    for data in (SHEET.encode("cp932"), SHEET.replace(",", "\t").encode("utf-16"), saved.getvalue()):
        shown = lobby("/party", {"game": "tower", "sheet": upload(data)}).json()
        assert [(member["name"], member["level"]) for member in shown["members"]] == [("アリス", 3)]
        assert any("好物" in warning for warning in shown["warnings"])
    shown = lobby("/party", {"game": "tower", "sheet": upload(SHEET.replace("40", "多め"))}).json()
    assert "多め" in shown["problem"]
    shown["characters"][0][0][2] = "41"
    headings = [field["heading"] for field in shown["fields"]]
    sheet = {"kind": "cells", "headings": headings, "characters": shown["characters"]}
    mended = lobby("/party", {"game": "tower", "sheet": sheet}).json()
    assert mended["csv"] == "\ufeff名前,レベル,HP,好物\r\nアリス,3,41,りんご\r\n"
    assert mended["members"][0]["figures"]["HP"] == 41


def test_a_guild_follows_its_sheets_and_its_table(server, lobby):
    leader = token_of(lobby("/tables", {"game": "tower", "guild": "Dawn Watch", "sheet": upload(SHEET)}))
    assert lobby("/tables/1/sheets", {"sheet": upload(SHEET.replace(",3,", ",4,"))}).is_success
    [guild] = lobby().json()["guilds"]
    assert (guild["name"], guild["out_at"]) == ("Dawn Watch", None)
    [member] = guild["members"]
    assert (member["name"], member["level"], member["figures"]["HP"]) == ("アリス", 4, 40)
    assert (member["in_last_party"], guild["tables"]) == (True, [{"id": 1, "name": "天塔-1"}])
    token_of(lobby("/tables", {"game": "tower", "guild": "Dawn Watch"}))
    assert lobby().json()["tables"][0]["characters"] == ["アリス"]
    assert server.call(leader, "table/lines", {"line": "next"}).is_success
    lobby("/tables/1", {"name": "金曜卓"}, "PATCH")
    assert lobby().json()["guilds"][0]["out_at"] == "金曜卓"
    assert lobby("/tables/1/sheets", {"sheet": upload(SHEET)}).status_code == 422  # only in town
    lobby("/tables/1", method="DELETE")
    assert lobby().json()["guilds"][0]["out_at"] is None


def test_the_map_option_takes_a_word_or_a_files_bytes_and_never_a_path(lobby, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.txt").write_text("......\n" * 6)
    for path in ("map.txt", "./map.txt", str(tmp_path / "map.txt"), (tmp_path / "map.txt").as_uri()):
        for given in (path, [path], {"kind": "file", "name": path}, {"kind": "file", "path": path}):
            assert lobby("/tables", {"game": "rounds", "map": given}).status_code == 400, given
            assert lobby("/map", {"map": given}).status_code == 400, given
            assert lobby("/simulations/rounds", {"map": given}).status_code == 400, given
    assert lobby().json()["tables"] == []
    named = upload("....\n....", str(tmp_path / "map.txt"))
    assert lobby("/map", {"map": named}).json()["map"]["rows"] == ["....", "...."]


def test_a_generated_map_is_not_read_from_a_file_of_its_name(server, lobby, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave").write_text("......\n" * 6)
    gm = token_of(lobby("/tables", {"game": "rounds", "seat": "gm", "map": "cave"}))
    assert len(server.call(gm, "table").json()["board"]["map"]["rows"]) > 6


def as_cells(shown):
    headings = [field["heading"] for field in shown["fields"]]
    return {"kind": "cells", "headings": headings, "characters": shown["characters"]}


def test_a_line_at_one_table_wakes_the_sockets_of_its_guilds_others(server, lobby, tower):
    one, other = Seated(server, tower(guild=GUILD)), Seated(server, tower(guild=GUILD))
    with other.socket() as socket:
        heard(socket)
        one.do("set gold 321")
        assert heard(socket)["frame"]["state"]["gold"] == 321
        assert lobby("/guilds", {"name": "暁"}, "PATCH", name=GUILD).status_code == 204
        assert heard(socket)["frame"]["state"]["guild"] == "暁"
        assert lobby("/guilds", method="DELETE", name="暁").status_code == 204
        assert heard(socket)["frame"]["state"]["guild"] is None


def test_a_refusal_about_a_guild_is_in_the_hosts_language(lobby, tower):
    tower(guild=GUILD)
    assert "1 to 60" in lobby("/guilds", {"name": " "}, "PATCH", name=GUILD, lang="en").json()["message"]
    assert "ギルドはありません" in lobby("/guilds", method="DELETE", name="誰").json()["message"]


def test_a_table_starts_with_members_of_the_roster(lobby, tower):
    tower(guild=GUILD)
    token_of(lobby("/tables", {"game": "tower", "guild": GUILD, "members": ["ダン", "アリス"]}))
    assert lobby().json()["tables"][0]["characters"] == ["ダン", "アリス"]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_present_party_loads_as_no_change_and_an_edit_as_just_that(lobby, tower, language):
    pack = Upload("pack", b'[skills.sting]\nname = "Sting"')
    table = tower(party=(), packs=[pack]).do("set p1 xp 99; levelup p1; give 暴食の血牙; equip p1 暴食の血牙")
    before, names = table.state, table.table.characters
    sheet = as_cells(lobby("/tables/1/party", {"sheet": None}, lang=language).json())
    loaded = lobby("/tables/1/sheets", {"sheet": sheet}, lang=language).json()
    assert loaded == {"changed": [], "ignored": [], "unchanged": names, "warnings": []}
    assert table.state == before

    cells, headings = sheet["characters"][0][0], sheet["headings"]
    cells[headings.index("HP")] = "２００"
    cells[headings.index({"ja": "スキル", "en": "skills"}[language])] += "、Sting"
    assert lobby("/tables/1/party", {"sheet": sheet}).json()["warnings"] == []
    loaded = lobby("/tables/1/sheets", {"sheet": sheet}, lang="en").json()
    old = before["party"][names[0]]["max_hp"]
    assert (loaded["changed"], loaded["unchanged"]) == (
        [f"{names[0]}: HP {old} → 200, gains Sting"],
        names[1:],
    )
    assert table.state["party"][names[0]]["gear"] == before["party"][names[0]]["gear"]


def test_a_reload_says_what_it_ignored_and_why(lobby, tower):
    table = tower(party=[Upload("old", f"{HEADINGS}甲,3,30,,\n乙,3,30,,\n丙,3,30,,\n".encode())])
    sheet = upload(f"{HEADINGS}甲,2,99,,\n乙,3,30,500,40\n丁,1,20,7,\n")
    loaded = lobby("/tables/1/sheets", {"sheet": sheet}, lang="en").json()
    assert (loaded["changed"], loaded["unchanged"]) == (["丁 joins the party."], ["乙"])
    for said, words in zip(
        loaded["ignored"], ("older than", "experience, money", "unchanged: 丙"), strict=True
    ):
        assert words in said
    assert (table.state["gold"], table.state["party"]["甲"]["max_hp"]) == (7, 30)


@pytest.mark.parametrize(
    ("rows", "key", "words"),
    [
        ("アリス,4,99,,\nダン,1,9,,\n", "reloading.nothing_loaded", "ダンのシートはレベル1"),
        ("".join(f"{name},1,9,5,\n" for name in "甲乙丙丁戊己庚辛壬"), "roster.no_room", "13人"),
    ],
)
def test_a_reload_that_loads_nothing_or_passes_twelve_is_refused(lobby, tower, rows, key, words):
    table = tower()
    before = table.table.journal.version()
    refusal = lobby("/tables/1/sheets", {"sheet": upload(HEADINGS + rows)}).json()
    assert (refusal["refused"], words in refusal["message"]) == (key, True)
    assert table.table.journal.version() == before


def test_a_rounds_table_offers_its_party_to_edit(lobby, start_table):
    start_table("rounds")
    members = lobby("/tables/1/party", {"sheet": None}).json()["members"]
    assert [member["classes"] for member in members][:2] == [["ファイター"], ["ローグ"]]
