import base64
import io

import pytest
from openpyxl import Workbook

SHEET = "名前,レベル,HP,好物\nアリス,3,40,りんご\n"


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
