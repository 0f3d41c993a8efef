"""Warnings about a party's files tell the GM where each lies, and the players only its name."""

import pytest
from formats.piece_files import character, zipped
from tables import player

from tansaku._engine.seats import LEADER, ONLOOKER
from tansaku._tables.reloading import reload_sheets

FILES = {
    "一行.csv": "名前,レベル,HP,趣味\nアリス,3,20,釣り\n合計,3,20,".encode(),
    "コマ.zip": zipped({"data.xml": character()}),
}


@pytest.mark.parametrize(
    ("game", "name"), [("tower", "一行.csv"), ("rounds", "一行.csv"), ("tower", "コマ.zip")]
)
def test_only_the_gm_is_told_a_sheets_folder(start_table, tmp_path, game, name):
    (folder := tmp_path / "山田の書類").mkdir()
    (sheet := folder / name).write_bytes(FILES[name])
    table = start_table(game, party=[sheet])
    at_the_start = table.log().count(str(sheet))
    reload_sheets(table.table, [sheet])
    in_all = table.log().count(str(sheet))
    assert in_all > at_the_start > 0
    for seat in (LEADER, ONLOOKER, player("アリス")):
        assert "山田の書類" not in repr(table.client(seat).log())
        assert table.log(seat).count(name) == in_all
