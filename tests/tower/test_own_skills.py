"""A character's own skills in a turn: actions, costs, limits and how long effects last (T30 to T35, T37)."""

import pytest
from tables import player
from tower.scripts import QUIET, dummies, enemy, hero, times

BLOW = "《剛撃》3/メジャー/命中判定/単体/武器/4/―/武器攻撃。ダメージ+[(SL)D]"
FLEX = "《力溜め》1/マイナー/自動成功/自身/―/5/―/ダメージ+【筋力】"
FEAT = "《大技》1/効果参照/自動成功/自身/―/―/シナリオ1回/ダメージ+[CL×10]"
AIM = "《見切り》1/ムーブ/自動成功/自身/―/2/―/命中判定に+2"
FLAME = "《火の矢》1/メジャー/魔術判定/単体/20m/6/―/魔法攻撃。ダメージは[2D+10]（〈火〉属性の魔法ダメージ）"
MEND = "《癒し》1/メジャー/魔術判定/単体/20m/4/―/対象の【HP】を[3D+CL×3]点回復する。"
MOON = "《月の舞》1/フリー/自動成功/自身/―/3/{}/月が出ていれば、良いことが起こる。"
HITS = "rig hit 5 4; rig evade 1 2"
NEXT_ROUND = f"{times(4, 'pass')}; rig intrusion 6 5; pass"


def learning(who, *rows):
    return "; ".join(f"learn {who} {row}" for row in rows)


@pytest.fixture
def fight(tower):
    def start(*rows, who="アリス", count=1, rules=()):
        learnt = learning(who, *rows)
        return tower(*rules).do(f"{learnt}; {QUIET}; {dummies(count=count, figures='hp 300')}")

    return start


def test_t31_a_move_a_minor_a_free_and_a_major_skill_go_in_one_line(fight):
    table = fight(BLOW, FLEX, FEAT, AIM).do("set アリス ranged on")
    table.do(f"{HITS}; rig damage 1 1 1 1 1; skill 剛撃 e1 with 見切り 力溜め 大技")
    assert (table.rolls("hit"), table.rolls("damage")) == ([9 + 6 + 2], [5 + 18 + 4 + 50])
    assert (hero(table)["mp"], hero(table)["statuses"]) == (40 - 4 - 5 - 2, [])
    assert hero(table)["skills"]["大技"] == {"level": 1, "left": 0, "runs": True}
    table.do("undo")
    assert (hero(table)["mp"], hero(table)["skills"]["大技"]["left"]) == (40, 1)


def test_t31_a_line_that_cannot_be_paid_for_whole_changes_nothing(fight):
    table = fight(BLOW, FLEX).do("set アリス mp 8")
    assert "only 3 is left" in table.refusal("skill 剛撃 e1 with 力溜め")
    assert "nothing can follow" in table.refusal("attack e1 with 剛撃")


def test_t31_each_action_takes_one_skill_and_a_move_skill_takes_the_move(fight):
    table = fight(FLEX, AIM).do("skill 力溜め; skill 見切り")
    assert "minor action" in table.refusal("skill 力溜め")
    assert "move action" in table.refusal("skill 見切り")
    table.refusal("attack e1")
    assert table.state["combat"]["turn"] == "アリス"


def test_t31_two_effects_of_one_name_do_not_add_up(fight):
    table = fight("《気合》1/フリー/自動成功/自身/―/1/―/ダメージ+3")
    table.do(f"skill 気合; skill 気合; {HITS}; rig damage 1 1; attack e1")
    assert table.rolls("damage") == [2 + 18 + 3]


def test_a_player_uses_only_their_own_skills_and_only_in_their_turn(fight):
    table = fight(FEAT, who="ダン")
    table.refusal("skill ダン 大技", player("ダン"))
    table.do("pass; pass").refusal("skill ダン 大技", player("アリス"))
    assert hero(table.do("skill 大技", player("ダン")), "ダン")["statuses"] == ["大技"]


def test_t31_a_free_skill_is_declared_at_a_prompt_and_counts_for_the_roll_at_hand(fight):
    table = fight(FEAT, FLEX, rules=["fate=ask"]).do(f"{HITS}; rig damage 1 1; attack e1")
    assert table.pending["id"] == "fate"
    assert "Answer the question" in table.refusal("skill 力溜め", player("アリス"))
    table = table.do("skill 大技", player("アリス")).reopened().do("choose 0", player("アリス"))
    assert table.rolls("damage") == [2 + 18 + 50]
    assert table.log().count("《大技》！") == 1


SECOND_WIND = "《ひと息》1/フリー/自動成功/自身/―/2/―/HPを2D点回復する。"


def test_t31_a_free_skill_rolls_its_dice_once_at_a_prompt(fight):
    table = fight(SECOND_WIND, rules=["fate=ask"]).do(f"set アリス hp 10; {HITS}; rig heal 3 4; attack e1")
    table = table.do("skill ひと息", player("アリス")).reopened()
    assert (table.pending["id"], hero(table)["hp"]) == ("fate", 17)
    table.do("choose 0")
    assert (table.rolls("heal"), hero(table)["hp"], hero(table)["mp"]) == ([7], 17, 38)


def test_t31_with_real_dice_a_free_skills_faces_are_asked_for_inside_the_prompt(fight):
    table = fight(SECOND_WIND).do("set アリス hp 10; rule dice=players; attack e1")
    table.do("skill ひと息", player("アリス")).do("choose 6 6", player("アリス"))
    assert (table.rolls("heal"), table.rolls("hit"), table.pending["id"]) == ([12], [], "faces")
    table.do("rig evade 1 2; choose 5 4; choose 1 1")
    assert (table.rolls("hit"), table.rolls("damage"), hero(table)["hp"]) == ([15], [20], 22)


def test_t31_a_free_skill_that_makes_a_check_waits_for_the_answer(fight):
    table = fight(BLOW.replace("メジャー", "フリー"), rules=["fate=ask"]).do("attack e1")
    assert "makes a check" in table.refusal("skill 剛撃 e1")


@pytest.mark.parametrize(
    ("limit", "still_spent", "back"),
    [
        ("メインプロセス1回", "say x", NEXT_ROUND),
        ("ラウンド1回", "say x", NEXT_ROUND),
        ("シーン1回", f"{NEXT_ROUND}; win; stay", QUIET),
        ("シナリオ1回", f"win; {QUIET}", f"return; {QUIET}"),
    ],
)
def test_t32_a_limit_counts_uses_until_its_period_is_over(fight, limit, still_spent, back):
    table = fight(MOON.format(limit)).do("set intrusion 0; skill 月の舞").do(still_spent)
    assert "no uses left" in table.refusal("skill アリス 月の舞")
    assert hero(table.do(back))["skills"]["月の舞"]["left"] == 1


def test_t32_a_limit_may_be_a_formula_and_any_other_condition_is_only_shown(fight):
    table = fight(MOON.format("シーンSL+1回、長剣使用")).do("skill 月の舞; skill 月の舞")
    assert "no uses left" in table.refusal("skill 月の舞")


def test_t30_a_skill_pays_its_fate(fight):
    table = fight("《祈り》1/フリー/自動成功/自身/―/フェイト2/―/ダメージ+3").do("skill 祈り; skill 祈り")
    assert hero(table)["fate"] == 1
    assert "costs 2 Fate" in table.refusal("skill 祈り")


def test_t30_a_brought_skill_is_logged_with_its_text_and_its_origin(fight):
    entry = fight(MOON.format("―")).do("skill 月の舞").client().log()[-1]
    assert "月が出ていれば" in entry.text
    assert "持ち込み" in str(entry)


def test_t33_a_declared_attack_takes_its_figures_from_its_user(fight):
    table = fight("《月の太刀》1/メジャー/命中判定/2体/武器/3/―/満月ならダメージ+2D", count=3)
    assert "that many targets" in table.refusal("skill 月の太刀 e1 e2 e3")
    table.do(f"{HITS}; rig evade 1 2; rig damage 1 1 1 1; skill 月の太刀 e1 e2 hit -1 damage ＋２Ｄ")
    assert table.rolls("hit") == [9 + 6 - 1]
    assert [enemy(table, key)["hp"] for key in ("e1", "e2", "e3")] == [300 - (22 - 8), 300 - (22 - 8), 300]


def test_t33_a_declared_spell_is_an_attack_on_an_enemy_and_a_help_to_an_ally(fight):
    table = fight("《月の光》1/メジャー/魔術判定/単体/20m/3/―/月の満ち欠けで効果が変わる", who="クロエ")
    table.do(f"set アリス hp 10; pass; {HITS}; rig damage 3 3; skill 月の光 e1 damage 2D+10")
    assert (table.rolls("hit"), enemy(table)["hp"]) == ([9 + 8], 300 - (16 - 3))
    table.do("undo; rig check 3 4; skill 月の光 アリス heal 12")
    assert hero(table)["hp"] == 22


def test_t30_a_skill_that_nobody_has_entered_rolls_once_for_all_its_targets(fight):
    table = fight(count=2).do(f"{HITS}; rig evade 6 6; rig damage 1 1 1")
    assert "only 40 is left" in table.refusal("attack e1 e2 mp 41")
    table.do("attack e1 e2 damage +1D mp 4 as 大振り")
    assert (enemy(table)["hp"], enemy(table, "e2")["hp"], hero(table)["mp"]) == (300 - 13, 300, 36)


@pytest.mark.parametrize(
    ("row", "line", "said"),
    [
        ("単体/武器/―/―/武器攻撃を行う。", "attack e1 then e2", "A plain attack has one target"),
        ("単体/武器/―/―/武器攻撃を行う。", "skill 技 e1 e2", "it takes one"),
        ("2体/武器/―/―/武器攻撃を行う。", "skill 技 e1 e2 e3", "it takes at most 2"),
        ("単体/武器/―/―/武器攻撃を2回行う。", "skill 技 e1 e2 e3", "at most 2 attacks"),
        ("範囲/武器/―/―/武器攻撃を行う。", "skill 技 e1 then e2", "all its targets at once"),
    ],
)
def test_t33_too_many_targets_are_refused_with_the_limit(fight, row, line, said):
    assert said in fight(f"《技》1/メジャー/命中判定/{row}", count=3).refusal(line)


def test_t33_widening_lets_the_next_action_take_an_engagement(fight):
    wide = "《広がる火》1/マイナー/自動成功/自身/―/3/―/魔法攻撃の対象を範囲（選択）に変更する。"
    table = fight(FLAME, wide, count=2)
    assert "that many targets" in table.refusal("skill 火の矢 e1 e2")
    table.do(f"{HITS}; rig evade 1 2; rig damage 1 1; skill 火の矢 e1 e2 with 広がる火")
    assert [enemy(table, key)["hp"] for key in ("e1", "e2")] == [300 - 9] * 2


def test_t34_a_passive_for_spells_leaves_the_weapon_alone(fight):
    table = fight(FLAME, "《魔力増幅》2/パッシブ/―/自身/―/―/―/魔法攻撃のダメージに+[(SL)D]する。")
    table.do(f"{HITS}; rig damage 1 1; attack e1; {times(3, 'pass')}; rig intrusion 6 5; pass")
    table.do(f"{HITS}; rig damage 1 1 1 1; skill 火の矢 e1")
    assert table.rolls("damage") == [2 + 18, 4 + 10]
    assert table.rolls("hit") == [9 + 6, 9 + 3]  # the spell's is 2D + 知力


def test_t35_a_helpful_spell_fails_only_on_a_fumble_and_is_still_paid_for(tower):
    table = tower().do(f"{learning('ダン', MEND)}; {QUIET}; set アリス hp 10")
    table.do("rig check 1 1; skill ダン 癒し アリス")
    assert (hero(table)["hp"], hero(table, "ダン")["mp"]) == (10, 56)
    table.do("stay; rig check 1 2; rig heal 1 1 1; skill ダン 癒し アリス")
    assert hero(table)["hp"] == 28


def test_t8_outside_a_fight_a_minor_skill_goes_before_the_major_one(tower):
    boost = "《深い祈り》1/マイナー/自動成功/自身/―/2/―/HP回復の効果に+5する。"
    table = tower().do(f"{learning('ダン', MEND, boost)}; {QUIET}; set アリス hp 10; skill ダン 深い祈り")
    assert "minor action" in table.refusal("skill ダン 深い祈り")
    table.do("rig check 3 4; rig heal 1 1 1; skill ダン 癒し アリス")
    assert (hero(table)["hp"], hero(table, "ダン")["statuses"]) == (10 + 18 + 5, [])
    table.refusal("skill ダン 癒し アリス")


def test_t33_a_revival_reaches_the_fallen_where_healing_does_not(fight):
    rise = "《呼び戻し》1/メジャー/自動成功/単体/20m/8/―/対象の戦闘不能を回復し、【HP】を[2D]点にする。"
    table = fight(MEND, rise).do("set ボリス hp 0")
    table.refusal("skill 癒し ボリス")
    assert hero(table.do("rig heal 3 4; skill 呼び戻し ボリス"), "ボリス")["hp"] == 7


def test_t31_those_who_wait_act_last_and_only_once_a_round(fight):
    table = fight().do("wait; wait")
    assert table.state["combat"]["order"] == ["ダン", "ボリス", "e1", "クロエ", "アリス"]
    assert "once a round" in table.do(times(3, "pass")).refusal("wait")
    table.do("pass; rig intrusion 6 5; pass")
    assert (table.state["combat"]["round"], table.state["combat"]["turn"]) == (2, "アリス")


def test_outside_a_fight_the_word_for_waiting_means_staying(tower):
    assert tower().do(f"{QUIET}; 待機").state["intrusion"] == 2


def test_t37_a_named_check_is_its_ability_with_the_passives_for_it(tower):
    table = tower().do(f"learn アリス 《鼻利き》1/パッシブ/―/自身/―/―/―/トラップ探知に+1D; {QUIET}")
    table.do("rig check 1 2 3; check アリス トラップ探知 12; rig check 1 2; check アリス 危険感知")
    assert table.rolls("check") == [6 + 6, 3 + 6]
    table.do("rig event 4; rig prize 6; next; rig find 1 2 3; choose inspect アリス")
    assert table.rolls("find") == [6 + 6]


def test_a_figure_that_is_given_twice_adds_up(fight):
    table = fight().do(f"{HITS}; rig damage 1 1 1; attack e1 damage +1D damage +5 damage -2")
    assert table.rolls("damage") == [3 + 18 + 5 - 2]


def test_dice_of_other_sides_are_not_rolled_as_six_sided(fight):
    table = fight().do(learning("アリス", FLEX.replace("【筋力】", "1D10")))
    assert not hero(table)["skills"]["力溜め"]["runs"]
    assert "six-sided" in table.refusal("attack e1 damage +1D10")


def test_the_move_for_a_skill_with_an_enemys_name_names_its_user(fight):
    table = fight().do(learning("アリス", FLEX.replace("力溜め", "e1")))
    assert "skill アリス e1" in [move.line for move in table.client().moves()]


@pytest.mark.parametrize(("timing", "use"), [("マイナー", "skill 誘い;"), ("パッシブ", "")])
def test_a_feint_takes_a_die_from_the_targets_reaction_and_none_from_its_users(tower, timing, use):
    table = tower("fate=never").do(f"learn アリス 《誘い》1/{timing}/自動成功/自身/―/―/―/―")
    table.do(f"edit アリス 誘い effect modify to feint by 1D; {QUIET}; {dummies()}; {use} attack e1")
    table.do(f"{times(3, 'pass')}; rig hit 5 4; attack アリス")
    assert [len(faces) for faces in table.rolls("evade", "faces")] == [1, 2]
