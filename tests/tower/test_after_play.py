import csv
import io

from tables import player
from tower.scripts import QUIET, dummies, hero

from tansaku._games.tower.rules.town.after_play import after_play_sheet

# Floor 3 gives 15, and two enemies of level 6 give 12 ÷ 4.
EVENING = f"{QUIET}; {dummies(6, 2)}; rig drop 1 1; rig drop 1 1; win; tally"


def exported(table, format_id):
    with table.client().exports() as exports:
        return exports.write(exports.find("afterplay"), format_id).content


def shown(table):
    return table.client(player("アリス")).view().board["after_play"]


def asked(table):
    blocks = table.client().submit("afterplay").reply
    rows = {name.text: points.text for block in blocks for name, points in block.rows}
    return rows, "\n".join(block.text.text for block in blocks if block.text)


def test_t25_after_a_tally_the_sheet_has_the_totals_and_what_was_given(tower):
    table = tower(floor=3).do(f"{EVENING}; xp 4 名演技")
    rows, lines = asked(table)
    assert list(rows.values()) == ["15", "0", "0", "3", "4", "22"]
    assert "うち18点は配布済み（未配布は4点）" in lines
    assert (shown(table)["xp"]["total"], shown(table)["rest"], hero(table)["xp"]) == (22, 4, 18)
    assert "経験点の合計：ひとり22点\nうち18点は配布済み" in exported(table, "text")


def test_t25_in_town_the_sheet_still_has_the_totals(tower):
    table = tower(floor=3).do(f"{EVENING}; return")
    assert list(asked(table)[0].values()) == ["15", "0", "0", "3", "0", "18"]
    assert "経験点の合計：ひとり18点\nうち18点は配布済み。今回配るのは、ひとり0点。" in table.log()
    table.do("xp 2 遅刻なし")
    assert shown(table)["given"] == "うち18点は探索中に配布済み（帰還時の配布は2点）"
    assert (shown(table)["xp"]["total"], hero(table)["xp"], table.state["xp"]["total"]) == (20, 20, 2)
    row = next(csv.DictReader(io.StringIO(exported(table, "csv"))))
    assert (row["合計"], row["探索中に配布済みの経験点"]) == ("20", "18")


def test_t25_a_save_that_did_not_keep_the_tally_shows_the_totals_too(tower):
    state = tower(floor=3).do(f"{EVENING}; return").table.now().state
    state.after_play.earlier = None
    assert (after_play_sheet(state).xp.total, after_play_sheet(state).tallied) == (18, 18)


def test_the_loot_is_what_was_found_and_kept(tower):
    table = tower().do(f"give 持参品 1 50; {QUIET}; give 牙 3 30; give 石 1 5; discard 石; discard 牙")
    loot = "戦利品：牙×2（各30G）　計60G相当"
    assert shown(table)["loot"] == loot
    table.do("return; sell loot")
    assert shown(table)["loot"] == loot
    assert loot in asked(table)[1] and loot in exported(table, "text")
    assert exported(table, "csv").endswith(",牙×2（各30G）,60,,0,5,0,\r\n")
    assert shown(table.do(QUIET))["loot"] is None
