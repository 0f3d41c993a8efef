"""A player is shown what formulas come to and where dice come from, and is offered the attack that suits."""

import pytest
from tables import player
from tower.scripts import QUIET, dummies

SPELL = "《火球》2/メジャー/魔術判定/単体/20m/5/―/魔法攻撃。[2D+SL×4]の魔法ダメージ。"
SHIELD = "《薄衣》3/DRの直後/自動成功/単体/20m/3/―/ダメージ-[(SL)D]"


@pytest.fixture
def fight(tower):
    def start(*rows, before=QUIET):
        script = [before, *(f"learn アリス {row}" for row in rows), dummies(count=1, figures="hp 500")]
        return tower().do("; ".join(script))

    return start


def board(table):
    return table.client(player("アリス")).view().board


def notes(table, line):
    return [block.text.text for block in table.client().answer_to(f"preview {line}")[2:]]


def test_a_preview_says_what_makes_up_the_damage(fight):
    table = fight(
        SPELL,
        "《火の才》3/パッシブ/―/自身/―/―/―/魔法攻撃のダメージに+[(SL)D]する。",
        "《気合》2/マイナー/自動成功/自身/―/3/―/ダメージに+[SL×3]する。",
    )
    assert notes(table, "skill 火球 e1 with 気合") == ["内訳：火球 2D6+8、火の才 +3D6、気合 +6"]
    assert notes(table, "attack e1") == []
    table.do("learn アリス 《追い打ち》1/DRの直前/自動成功/自身/―/―/―/ダメージに+4する。")
    table.do("edit アリス 追い打ち unasked on")
    assert notes(table, "skill 火球 e1") == ["内訳：火球 2D6+8、火の才 +3D6、その他 +4"]


def test_a_button_says_what_a_formula_or_a_correction_comes_to(fight):
    table = fight(
        SPELL,
        "《構え》1/ムーブ/自動成功/自身/―/2/―/命中+2",
        "《謎》1/マイナー/自動成功/自身/―/―/―/月が出る。",
    )
    table.do("edit アリス 謎 effect modify to damage by 3")
    skills = {skill["key"]: skill for skill in board(table)["kit"]["skills"]}
    assert (skills["火球"]["level"], skills["火球"]["does"]) == (
        2,
        "魔法攻撃を行う（ダメージ2D6+8、魔法ダメージ）",
    )
    assert "ダメージに+3" in skills["謎"]["does"]
    assert "does" not in skills["構え"]


def test_a_prompt_says_what_a_formula_comes_to(fight):
    table = fight(SHIELD).do(
        "pass; pass; pass; pass; rig hit 6 6; rig evade 1 2; rig damage 6 6; attack アリス"
    )
    [option] = [one for one in table.client().prompt().options if one.id == "薄衣"]
    assert option.detail == "対象が受けるダメージを3D6点軽減する（MP3）"


@pytest.mark.parametrize(("faces", "verdict"), [("2 3", "（30以上で成功）"), ("1 1", "（ファンブル）")])
def test_a_prompt_after_a_check_says_what_settles_it(tower, faces, verdict):
    again = "《もう一度》1/判定の直後/自動成功/自身/―/1/―/その判定を振り直す。"
    table = tower().do(f"{QUIET}; learn アリス {again}; rig check {faces}; check アリス 筋力 30")
    assert verdict in table.client().prompt().text


def test_the_obvious_move_is_an_own_attack_while_it_can_be_paid_for(fight):
    table = fight("《秘剣》1/メジャー/命中判定/単体/武器/―/シナリオ1回/武器攻撃。ダメージ+50", SPELL)
    assert table.client().view().actions[0].words == ("skill", "火球", "e1")
    assert table.do("set アリス mp 4").client().view().actions[0].words[0] == "attack"


def test_potions_whose_names_differ_only_in_width_are_one_button(fight):
    given = "give HP薬; give ＨＰ薬 2; アイテム効果 HP薬 HPを2D回復; set アリス hp 5"
    table = fight(SPELL, before=f"{QUIET}; {given}")
    assert [(item["name"], item["count"]) for item in board(table)["kit"]["items"]] == [("HP薬", 3)]
    assert [power["name"] for power in board(table)["powers"] if power["command"] == "use"] == ["HP薬"]
    table.do("use HP薬")
    assert board(table)["kit"]["items"][0]["count"] == 2


@pytest.mark.parametrize("timing", ["メジャー", "マイナー", "ムーブ", "セットアップ", "フリー", "DRの直後"])
def test_an_enemy_that_is_lined_up_has_a_sheet_before_the_fight(tower, timing):
    table = tower().do(
        f"enemy add 門番 5; learn e1 《身構え》1/{timing}/自動成功/自身/―/―/―/物理防御力に+3する。"
    )
    kit = table.client().answer_to("sheet e1")[-1].facts
    assert [skill["name"] for skill in kit["skills"]] == ["身構え"]
