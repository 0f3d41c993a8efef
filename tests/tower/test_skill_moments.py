"""Own skills that answer a moment, and when their owners are asked (T31, T33)."""

import pytest
from tower.scripts import QUIET, dummies, enemy, hero, times

WARD = "《守りの光》2/DRの直後/自動成功/単体/20m/3/防御中1回/対象が受けるダメージに－[(SL)D]する。"
SHELL = "《硬い殻》1/DRの直後/自動成功/自身/―/1/―/受けるダメージを5点軽減する。"
COVER = "《庇い立て》1/DRの直前/自動成功/単体/至近/2/防御中1回/味方をかばう"
HITS = "rig hit 5 4; rig evade 1 2"
ITS_TURN = times(4, "pass")
STRIKES = f"{HITS}; rig damage 5 5"  # 30 damage


@pytest.fixture
def fight(tower):
    def start(rules=(), **rows):
        learnt = "; ".join(f"learn {who} {row}" for who, own in rows.items() for row in own.split("\n"))
        return tower(*rules).do(f"{learnt}; {QUIET}; {dummies(figures='hp 300')}")

    return start


def asked(table):
    return table.pending and (table.pending["who"], table.pending["options"][:-1])


def test_t31_several_answer_one_moment_each_with_one_skill(fight):
    table = fight(アリス=f"{SHELL}\n{WARD}", ダン=WARD).do(f"{ITS_TURN}; {STRIKES}; attack アリス")
    assert asked(table) == (["アリス"], ["硬い殻", "守りの光"])
    assert asked(table.do("choose 硬い殻")) == (["ダン"], ["守りの光"])
    table.do("rig guard 3 4; rig intrusion 6 5; choose 守りの光")
    assert hero(table)["hp"] == 60 - (30 - 10 - 5 - 7)


def test_t31_a_second_skill_of_the_same_name_is_not_offered(fight):
    table = fight(クロエ=WARD, ダン=WARD).do(f"{ITS_TURN}; {STRIKES}; attack アリス")
    assert table.do("rig guard 1 1; rig intrusion 6 5; choose 守りの光").pending is None


def test_t31_nobody_is_asked_to_lessen_damage_that_would_not_get_through(fight):
    table = fight(ダン=WARD).do(
        f"set ボリス pdef 30; {ITS_TURN}; {STRIKES}; rig intrusion 6 5; attack ボリス"
    )
    assert table.pending is None


def test_t32_once_in_a_defence_is_one_target_of_one_attack(fight):
    table = fight(ダン=WARD).do(f"{ITS_TURN}; {STRIKES}; rig evade 1 2; attack アリス クロエ as なぎ払い")
    table.do("rig guard 1 1; rig intrusion 6 5; choose 守りの光")
    assert (table.pending, hero(table, "ダン")["skills"]["守りの光"]["left"]) == (None, 1)


def test_t33_a_guard_for_an_area_is_paid_for_once_and_serves_all_who_are_hit(fight):
    table = fight(ダン=WARD.replace("単体", "範囲（選択）"))
    table.do(f"{ITS_TURN}; {STRIKES}; rig evade 1 2; attack アリス クロエ as なぎ払い")
    table.do("rig guard 3 4; rig intrusion 6 5; choose 守りの光")
    assert [hero(table, who)["hp"] for who in ("アリス", "クロエ")] == [60 - 13, 45 - 19]
    assert hero(table, "ダン")["mp"] == 57


def test_t33_a_cover_is_declared_before_the_damage_is_rolled(fight):
    table = fight(ボリス=COVER, ダン=WARD).do(f"{ITS_TURN}; {STRIKES}; attack クロエ")
    assert (asked(table), table.rolls("damage")) == ((["ボリス"], ["庇い立て"]), [])
    table.do("choose 庇い立て; rig guard 1 1; rig intrusion 6 5; choose 守りの光")
    assert [hero(table, who)["hp"] for who in ("ボリス", "クロエ")] == [67 - (30 - 18 - 2), 45]


def test_t33_a_bonus_before_the_damage_roll_is_offered_only_after_a_hit(fight):
    table = fight(アリス="《追い込み》1/DRの直前/自動成功/自身/―/4/―/ダメージ+1D")
    assert table.do("rig hit 1 2; rig evade 6 5; attack e1").pending is None
    table.do(f"undo; rig clear; {HITS}; rig damage 1 1 1; attack e1; choose 追い込み")
    assert table.rolls("damage") == [3 + 18]


def test_t33_a_reroll_is_offered_only_for_a_failure_and_the_evasion_stands(fight):
    table = fight(アリス="《もう一度》1/判定の直後/自動成功/自身/―/―/シーン1回/判定を振り直す。")
    assert table.do(f"{HITS}; attack e1").pending is None
    table.do(
        "undo; rig clear; rig hit 1 2; rig evade 4 4; attack e1; rig hit 5 4; rig damage 1 1; choose もう一度"
    )
    assert (table.rolls("evade"), enemy(table)["hp"]) == ([13], 300 - 12)


def test_t33_a_bonus_after_a_check_is_offered_only_where_it_would_turn_it(tower):
    nudge = "《後押し》1/判定の直後/自動成功/単体/20m/2/―/対象の判定の達成値に+2する。"
    table = tower().do(f"learn ダン {nudge}; {QUIET}; rig check 1 2; check アリス 感知 12")
    assert table.pending is None
    table.do("rig check 2 2; check アリス 感知 12; choose 後押し")
    assert "達成値 10 → 12" in table.log()


def test_t33_an_enemy_can_be_made_to_roll_its_hit_again(fight):
    table = fight(ダン="《邪魔》1/判定の直後/自動成功/単体/20m/2/―/敵の命中判定を振り直させる。")
    table.do(f"{ITS_TURN}; {HITS}; attack アリス; rig hit 1 2; rig intrusion 6 5; choose 邪魔")
    assert (table.rolls("hit"), hero(table)["hp"]) == ([14, 8], 60)


@pytest.mark.parametrize(
    ("fate", "answer"), [("never", "choose 身かわし"), ("ask", "choose 0 アリス 身かわし")]
)
def test_t31_a_reaction_adds_to_the_evasion_with_one_question(fight, fate, answer):
    table = fight([f"fate={fate}"], アリス="《身かわし》1/リアクション/回避判定/自身/―/3/―/回避判定に+1D")
    table.do(f"{ITS_TURN}; rig hit 5 4; attack アリス; rig evade 3 3 3; {answer}")
    assert (table.rolls("evade"), hero(table)["mp"], hero(table)["hp"]) == ([15], 37, 60)


def test_t31_a_skill_for_the_check_can_go_in_the_attacks_line(fight):
    table = fight(アリス="《息止め》1/判定の直前/自動成功/自身/―/2/―/命中判定に+1D")
    table.do("rig hit 2 3 4; rig evade 1 2; attack e1 with 息止め")
    assert (table.pending, table.rolls("hit"), hero(table)["mp"]) == (None, [15], 38)


def test_t33_a_cancelled_skill_is_paid_for_and_does_nothing(fight):
    table = fight(
        ダン="《待った》1/効果参照/自動成功/単体/20m/8/シナリオ1回/対象が使用したスキルを打ち消す。"
    )
    table.do(f"learn e1 《大顎》1/メジャー/命中判定/単体/至近/4/―/武器攻撃。ダメージ+3D; {ITS_TURN}")
    mp = enemy(table)["mp"]
    table.do("skill 大顎 アリス; rig intrusion 6 5; choose 待った")
    assert (table.rolls("hit"), enemy(table)["mp"], table.state["combat"]["round"]) == ([], mp - 4, 2)


def test_t31_a_setup_skill_is_aimed_in_its_answer_and_lasts_the_round(fight):
    table = fight(ダン="《急かし》1/セットアップ/自動成功/単体/20m/2/―/対象の【行動値】に+20する。")
    assert table.do("choose 急かし ダン ボリス").state["combat"]["turn"] == "ボリス"
    table.do(f"{ITS_TURN}; rig intrusion 6 5; pass; choose skip")
    assert (table.state["combat"]["turn"], hero(table, "ボリス")["statuses"]) == ("アリス", [])


def test_t31_a_fall_can_be_answered_even_when_it_is_the_last(fight):
    table = fight(アリス="《不屈》1/戦闘不能/自動成功/自身/―/―/シナリオ1回/戦闘不能を回復し、HPを1にする。")
    table.do(f"{ITS_TURN}; set アリス hp 5; set ボリス hp 0; set クロエ hp 0; set ダン hp 0")
    table.do(f"{STRIKES}; attack アリス; rig intrusion 6 5; choose 不屈")
    assert (table.state["phase"], hero(table)["hp"]) == ("combat", 1)


def test_t31_a_round_with_nothing_useful_to_say_asks_nothing(fight):
    cure = "《清め》1/クリンナップ/自動成功/単体/20m/2/―/対象の毒を回復する。"
    mend = "《手当て》1/イニシアチブ/自動成功/単体/20m/2/―/対象のHPを2D回復する。"
    table = fight(ダン=f"{cure}\n{mend}\n{WARD}", ボリス=COVER)
    table.do(f"{HITS}; attack e1; {times(3, 'pass')}; rig hit 1 2; rig evade 6 5; rig intrusion 6 5")
    assert table.do("attack アリス").state["combat"]["round"] == 2
    assert table.pending is None


def test_t30_a_declared_skill_is_offered_at_its_timing_and_takes_a_figure(fight):
    table = fight(ダン="《月の盾》1/DRの直後/自動成功/単体/20m/2/―/月齢の分だけダメージを減らす。")
    table.do(f"{ITS_TURN}; {STRIKES}; attack アリス")
    table.refusal("choose 月の盾 ダン lessen 月")
    table.do("rig guard 6; rig intrusion 6 5; choose 月の盾 ダン lessen 1D+2")
    assert (hero(table)["hp"], hero(table, "ダン")["mp"]) == (60 - (20 - 8), 58)


@pytest.mark.parametrize("name", ["skip", "Skip"])
def test_declining_does_not_use_a_skill_that_is_named_skip(fight, name):
    table = fight(ダン=WARD.replace("守りの光", name))
    table.do(f"{ITS_TURN}; {STRIKES}; rig intrusion 6 5; rig guard 1 1; attack アリス")
    assert hero(table.do("choose skip"))["hp"] == 40
    assert hero(table.do(f"undo; choose 《{name}》"))["hp"] == 42


def test_an_answer_aimed_at_someone_else_is_told_whom_it_can_reach(fight):
    table = fight(ダン=WARD).do(f"{ITS_TURN}; {STRIKES}; attack アリス")
    refusal = table.refusal("choose 守りの光 ダン ボリス")
    assert "target" in refusal and "アリス" in refusal
