"""What is kept of the table's work on skills when a sheet is loaded again."""

import pytest
from tower.scripts import hero

from tansaku._formats.files.text_files import Upload
from tansaku._formats.spreadsheets.grids import grid_as_csv
from tansaku._tables.reloading import present_party, reload_sheets

FIGURES = """名前: 楓
レベル: 3
HP: 40
MP: 30
フェイト: 5
筋力: 4
器用: 4
敏捷: 4
知力: 4
感知: 4
精神: 4
幸運: 2
命中: 2D+4
攻撃: 2D+10
回避: 2D+3
物理防御: 8
魔法防御: 4
行動値: 7
移動力: 8
"""
MURKY = "《月の歌》2/フリー/自動成功/自身/―/3/シナリオ3回/満月の夜は歌いだす"
SHIELD = "《薄衣》1/DRの直後/自動成功/単体/20m/2/―/ダメージを3点軽減する"
ARMOUR = "《厚着》1/パッシブ/―/自身/―/―/―/物理防御力に+2"
STURDY = "《骨太》2/パッシブ/―/自身/―/―/―/最大HPに+[SL×5]"


def sheet(*rows, figures=FIGURES):
    return Upload("楓.txt", (figures + "\n".join(rows)).encode())


def own(table):
    return table.table.now().state.party["楓"].own


def reloaded(table, *sheets):
    reload_sheets(table.table, sheets)
    return table


@pytest.fixture
def table(tower):
    return tower(party=[sheet(MURKY, SHIELD, ARMOUR)])


def test_a_correction_stays_and_takes_the_sheets_level_and_untouched_columns(table):
    table.do("edit 楓 月の歌 effect heal amount SL cost 1; set 楓 hp 1; skill 楓 月の歌")
    reloaded(table, sheet(MURKY.replace("》2", "》4").replace("3回", "5回").replace("/3/", "/9/")))
    assert hero(table, "楓")["skills"] == {"月の歌": {"level": 4, "left": 4, "runs": True}}
    assert own(table)["月の歌"].cost == 1 and "記述が変わって" not in table.log()
    assert hero(table.do("set 楓 hp 1; skill 楓 月の歌"), "楓")["hp"] == 5


def test_a_changed_text_is_reported_and_reset_takes_it(table):
    table.do("edit 楓 月の歌 name 子守歌 text HPを3点回復する")
    reloaded(table, sheet(MURKY.replace("満月の夜は歌いだす", "HPを9点回復する")))
    assert own(table)["子守歌"].note == "HPを3点回復する" and "記述が変わって" in table.log()
    assert own(table.do("edit 楓 子守歌 reset"))["月の歌"].effects[0].amount.text == "9"


def test_learning_over_a_sheets_skill_is_a_correction_that_adds_no_passive_twice(table):
    table.do(f"learn 楓 {ARMOUR.replace('+2', '+3')}")
    reloaded(table, sheet(ARMOUR.replace("》1", "》2")))
    armour = own(table)["厚着"]
    assert (armour.note, armour.level, armour.adds) == ("物理防御力に+3", 2, "sheet")


def test_silenced_moments_and_the_switch_stay_while_the_text_follows_the_sheet(table):
    table.do("silence 楓 薄衣; edit 楓 厚着 adds all")
    reloaded(table, sheet(SHIELD.replace("3点", "6点"), ARMOUR))
    skills = own(table)
    assert list(skills) == ["薄衣", "厚着"] and skills["厚着"].adds == "all"
    assert skills["薄衣"].effects[0].by.text == "6" and not skills["薄衣"].moments


def test_a_learnt_passive_stays_until_the_sheets_totals_hold_it(table):
    reloaded(table.do(f"learn 楓 {STURDY}"), sheet(MURKY))
    assert hero(table, "楓")["max_hp"] == 50 and list(own(table)) == ["月の歌", "骨太"]
    reloaded(table, sheet(STURDY, figures=FIGURES.replace("HP: 40", "HP: 50")))
    assert hero(table, "楓")["max_hp"] == 50 and own(table)["骨太"].adds == "sheet"


def test_the_partys_own_sheet_loads_back_unchanged_and_holds_no_support(table):
    table.do(
        f"learn 楓 {STURDY}; support {STURDY.replace('骨太', '寝床')}; edit 楓 月の歌 effect heal amount SL"
    )
    before = table.table.now().state.party
    layout = table.table.game.file_formats.characters.spreadsheet.layout
    text = grid_as_csv(present_party(table.table, table.voice()), layout)
    assert "骨太" in text and "寝床" not in text and before["楓"].max_hp == 60
    assert reloaded(table, Upload("party.csv", text.encode())).table.now().state.party == before


def test_an_item_that_a_later_sheet_brings_has_the_effect(table):
    table.do("potion HPポーション HPを2D回復")
    reloaded(table, sheet("所持品: HPポーション×3", figures=FIGURES.replace("楓", "椛")))
    table.do("set 楓 hp 1; rig heal 2 2; use 椛 HPポーション 楓")
    assert hero(table, "楓")["hp"] == 5 and len(table.state["items"]) == 2
