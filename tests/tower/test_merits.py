"""Each player's own after-play lines (T38)."""

import csv
import io

from tables import player
from tower.scripts import QUIET, hero, pool
from tower.test_after_play import asked, exported

from tansaku._engine.codec import convert, plain
from tansaku._formats.files.text_files import Upload
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._games.tower.content.schema import Content

# The first floor gives everyone 5.
LINES = f"{QUIET}; xp all stayed; 経験点　アリス　ボリス　よいロールプレイ; xp アリス ３ 名推理"


def test_t38_own_lines_are_given_once_whenever_they_are_added(tower):
    table = tower().do(LINES)
    assert pool(table, "xp") == [0, 0, 0, 0]
    assert pool(table.do("tally; tally"), "xp") == [10, 7, 6, 6]
    assert pool(table.do("xp ダン 2 差し入れ; return"), "xp") == [10, 7, 6, 8]
    assert pool(table.do("xp all Good role-play"), "xp") == [10, 7, 7, 9]
    assert hero(table.do(f"{QUIET}; return"))["merits"] == []
    assert pool(table, "xp") == [15, 12, 12, 14]


def test_a_listed_line_is_not_ticked_or_typed_twice(tower):
    table = tower().do(LINES)
    for line in ("xp all stayed", "xp アリス 2 よいロールプレイ"):
        assert "already counted" in table.refusal(line)


def test_a_line_is_taken_back_with_what_it_gave(tower):
    table = tower().do(f"{LINES}; xp アリス 1 名推理; xp all remove role_play; return")
    assert pool(table, "xp") == [10, 6, 6, 6]
    table.do("経験点 アリス 削除 3 名推理; xp all remove 最後まで参加")
    assert (pool(table, "xp"), hero(table)["merits"]) == ([6, 5, 5, 5], [{"reason": "名推理", "points": 1}])
    assert "no line" in table.refusal("xp ボリス remove 名推理")
    assert "cannot be taken back" in table.do("set アリス xp 0").refusal("xp アリス remove 名推理")


def test_a_wrong_line_names_its_cause(tower):
    table = tower()
    assert "アリス, ボリス" in table.refusal("xp アリズ 1 名推理")
    assert "role_play" in table.refusal("xp アリス 名推理")
    assert "reason" in table.refusal("xp アリス 1")
    assert "Only the GM" in table.refusal("xp アリス stayed", player("アリス"))


def test_the_sheet_the_log_and_the_exports_have_each_players_lines_and_total(tower):
    table = tower().do(f"{LINES}; xp クロエ remove stayed; set アリス gold 40; give to アリス 縄; return")
    own = "最後まで参加 1点、よいロールプレイ 1点、名推理 3点"
    for text in (asked(table)[1], table.log(), exported(table, "text")):
        assert f"アリスの合計：10点（個別：{own}）" in text
    assert "クロエの合計：5点\n" in exported(table, "text")
    row = next(csv.DictReader(io.StringIO(exported(table, "csv"))))
    assert (row["合計"], list(row.values())[-5:]) == ("5", [own, "5", "10", "40", "縄"])
    assert table.state["xp"]["total"] == 5


def test_a_pack_changes_adds_and_drops_lines(tower):
    pack = 'merits.stayed.points = 2\nmerits.arranged.points = 0\nmerits.recap.name = "3 行の日誌"\n'
    table = tower(packs=[Upload("house.toml", pack.encode())])
    assert hero(table.do(f"{QUIET}; return; xp アリス stayed; xp アリス 3 行の日誌"))["xp"] == 8
    table.refusal("xp アリス arranged")


def test_content_saved_without_the_lines_has_the_usual_ones():
    saved = plain(built_in_content())
    del saved["merits"]
    assert [merit.points for merit in convert(saved, Content).merits.values()] == [1] * 5
