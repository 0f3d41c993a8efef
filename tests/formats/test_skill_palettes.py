"""The palette of an exported piece, for a character or an enemy with skills of its own."""

import json

import pytest
from formats.piece_files import read
from formats.test_pieces_out import party_of, piece, written

from tansaku._formats.files.text_files import Upload

FIGURES = "名前: 楓\nレベル: 3\nHP: 40\nMP: 30\n知力: 6\n感知: 4\n命中: 2D+5\n攻撃力: 2D+9\n魔術判定: 3D+7\n"
SWING = (
    "《大振り》3/メジャー/命中判定/単体/武器/4/―/武器攻撃を行なう。その命中判定に+1D、ダメージに+[SL×3]する。"
)
SPARK = "《火の粉》2/メジャー/魔術判定/単体/20m/5/―/魔法攻撃。[2D+CL]の〈火〉属性の魔法ダメージ。"
ROWS = (
    SWING,
    SPARK,
    "《燃える心》1/パッシブ/―/自身/―/―/―/魔法攻撃のダメージに+1Dする。",
    "《鼻が利く》1/パッシブ/―/自身/―/―/―/トラップ探知の判定に+1Dする。",
    "《手当て》1/メジャー/魔術判定/単体/20m/フェイト1/―/対象のHPを[3D+CL]点回復する。",
    "《薄衣》2/DRの直後/自動成功/単体/20m/3/―/対象が受けるダメージを[(SL)D]点軽減する。",
    "《草笛》1/フリー/―/自身/―/―/―/鳥が寄ってくる",
)


@pytest.fixture
def table(start_table):
    return start_table("tower", party=[Upload("kaede.txt", (FIGURES + "\n".join(ROWS)).encode())])


def test_each_skill_has_its_row_cost_check_and_amount(table):
    lines = piece(table, "楓")["commands"].splitlines()
    assert lines[lines.index("■スキル") + 1 :] == [
        *(SWING, ":MP-4", "({命中ダイス}+1)D6+{命中}>=? 大振り：命中判定"),
        "{攻撃ダイス}D6+{攻撃力}+9 大振り：ダメージ（物理）",
        *(SPARK, ":MP-5", "3D6+{知力}+1>=? 火の粉：魔術判定", "3D6+3 火の粉：〈火〉属性の魔法ダメージ"),
        *ROWS[2:5],
        *(":フェイト-1", "3D6+{知力}+1>=? 手当て：魔術判定", "3D6+3 手当て：HP回復"),
        *(ROWS[5], ":MP-3", "2D6 薄衣：ダメージ軽減", ROWS[6]),
    ]
    assert {"3D6+{知力}+1>=? 【知力】魔術判定", "3D6+{感知}>=? 【感知】トラップ探知"} <= set(lines)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_palette_alone_gives_the_same_rows_and_no_other_checks(table, language):
    clip, [hero] = json.loads(written(table, "楓", language=language)), party_of(table)
    clip["data"]["memo"] = ""
    [back], _ = read(clip)
    assert (back.own, back.checks) == (hero.own, hero.checks)


def test_every_line_of_an_exported_palette_can_be_sent_at_a_table(table, start_table):
    again = start_table("tower", "again", party=[Upload("piece", written(table, "楓").encode())])
    for section in again.client().palette("楓").sections:
        for line in section.lines:
            first, *_ = again.client().submit(f"palette 楓 {line.number}").log
            assert ("＞" in first.text) != line.text.startswith(("《", ":")), first.text
    assert again.state["party"]["楓"]["mp"] == 30 - 4 - 5 - 3


def test_a_mob_rolls_no_dice_for_its_own_skill(table):
    table.do(f"enemy add 案山子 4 mob hit 2D+5; learn e1 {SWING}; learn e1 {SPARK}")
    assert {
        SWING,
        "C(({命中ダイス}+1)*3+{命中}) 大振り：命中判定",
        "C(2*3+5) 火の粉：魔術判定",
        "2D6+4 火の粉：〈火〉属性の魔法ダメージ",
    } <= set(piece(table, "e1")["commands"].splitlines())
