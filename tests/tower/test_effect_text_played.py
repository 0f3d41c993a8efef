"""Readings whose side, moment or target is inferred, held to what they do at a table (T33)."""

import pytest
from tower.scripts import QUIET, dummies, enemy, hero, times

HITS = "rig hit 5 4; rig evade 1 2; rig damage 1 1"
ENEMYS_TURN = times(4, "pass")
MEND = "メジャー/魔術判定/単体/20m/4"


@pytest.fixture
def fight(tower):
    def start(cells, text, who="アリス"):
        return tower().do(f"learn {who} 《技》2/{cells}/―/{text}; {QUIET}; {dummies()}")

    return start


def test_a_skill_on_oneself_may_be_about_the_attacks_target(fight):
    table = fight("マイナー/自動成功/自身/―/2", "ダメージを与えた場合、対象に毒(SL)を与える")
    table.do(f"skill 技; {HITS}; attack e1")
    assert (enemy(table)["statuses"], hero(table)["statuses"]) == (["毒(2)"], [])


def test_after_a_damage_roll_it_is_asked_for_once_the_damage_is_dealt(fight):
    table = fight("DRの直後/自動成功/自身/―/2", "1点でもダメージを与えたら、対象にスタンを与える")
    table.do(f"{HITS}; attack e1; choose 技")
    assert (enemy(table)["statuses"], hero(table)["statuses"]) == (["スタン"], [])


def test_ignoring_the_targets_defence_makes_ones_own_blow_piercing(fight):
    table = fight("マイナー/自動成功/自身/―/2", "対象の物理防御力を無視する").do(
        f"skill 技; {HITS}; attack e1"
    )
    assert enemy(table)["hp"] == 100 - 20


def test_a_counter_answers_being_hurt_and_not_hurting(fight):
    table = fight(
        "DRの直後/自動成功/単体/至近/2", "ダメージを受けた直後に使用。敵に5点の貫通ダメージを与える"
    )
    table.do(f"{HITS}; attack e1; {times(3, 'pass')}; rig hit 5 5; rig evade 1 2; attack アリス; choose 技")
    assert enemy(table)["hp"] == 100 - 12 - 5


def test_a_cover_may_lessen_what_its_user_then_takes(fight):
    table = fight("DRの直前/自動成功/単体/至近/2", "対象をかばう。その際、自分が受けるダメージ-5")
    plain = fight("DRの直前/自動成功/単体/至近/2", "対象をかばう")
    for one in (table, plain):
        one.do(f"{ENEMYS_TURN}; rig hit 5 5; rig evade 1 2; rig damage 3 3; attack クロエ; choose 技")
    assert hero(table)["hp"] == hero(plain)["hp"] + 5 < hero(table)["max_hp"]


def test_an_evasion_may_be_made_with_another_check(fight):
    table = fight("リアクション/魔術判定/自身/―/2", "回避判定の代わりに魔術判定を行なう", who="クロエ")
    table.do(f"{ENEMYS_TURN}; rig hit 3 3; rig evade 2 3; attack クロエ; choose 技")
    assert (table.rolls("evade"), table.rolls("check")) == ([5 + 8], [])
    assert hero(table, "クロエ")["hp"] == hero(table, "クロエ")["max_hp"]


def test_a_harmful_spell_with_no_damage_must_hit(fight):
    table = fight(MEND, "対象に威圧を与える").do("rig hit 1 2; rig evade 6 5; skill 技 e1")
    assert enemy(table)["statuses"] == []
    table = fight(MEND, "対象に威圧を与える").do("rig hit 6 5; rig evade 1 2; skill 技 e1")
    assert enemy(table)["statuses"] == ["威圧"]


def test_dice_added_to_a_defence_are_rolled_once_as_the_skill_is_used(fight):
    plain = fight("マイナー/自動成功/自身/―/2", "命中+1")
    table = fight("マイナー/自動成功/自身/―/2", "シーン中、物理防御力と魔法防御力に+[1D+1]").do("rig bonus 4")
    for one in (table, plain):
        one.do(f"skill 技; {ENEMYS_TURN}; rig hit 5 5; rig evade 1 2; rig damage 3 3; attack アリス")
    assert (table.rolls("bonus"), hero(table)["hp"] - hero(plain)["hp"]) == ([4], 5)


@pytest.mark.parametrize(("faces", "hp", "mp"), [("6 6", 1 + 2 + 7, 40), ("6 5", 1 + 2, 36)])
def test_a_critical_gives_what_the_text_says(fight, faces, hp, mp):
    table = fight(MEND, "HPを2D回復。クリティカル：ダイスロール増加。クリティカル：コスト0")
    table.do(f"set ダン hp 1; rig check {faces}; rig heal 1 1; rig heal 3 4; skill 技 ダン")
    assert (hero(table, "ダン")["hp"], hero(table)["mp"]) == (hp, mp)


def test_a_skill_may_leave_out_its_user(fight):
    table = fight(MEND, "自分以外の味方のHPを2D回復").do("set アリス hp 1")
    table.refusal("skill 技 アリス")
    table = fight("DRの直後/自動成功/単体/20m/2", "ダメージ-5。自分には使えない")
    table.do(f"{ENEMYS_TURN}; rig hit 5 5; rig evade 1 2; attack アリス")
    assert hero(table)["hp"] < hero(table)["max_hp"]
    table.do("undo; rig hit 5 5; rig evade 1 2; attack ダン; choose 技")
    assert hero(table)["mp"] == 38


@pytest.mark.parametrize("timing", ["DRの直前", "DRの直後"])
@pytest.mark.parametrize("text", ["カバーする。その際の被ダメージ-5", "自分の物理防御力+5。対象をかばう"])
def test_what_a_cover_lessens_is_its_users_damage_and_only_when_it_covers(fight, timing, text):
    table, plain = (fight(f"{timing}/自動成功/単体/至近/2", one) for one in (text, "対象をかばう"))
    blow = f"{ENEMYS_TURN}; rig hit 5 5; rig evade 1 2; rig damage 3 3; attack"
    for one in (table, plain):
        one.do(f"{blow} クロエ; choose 技")
    assert hero(table)["hp"] == hero(plain)["hp"] + 5 < hero(table)["max_hp"]
    assert hero(table, "クロエ")["hp"] == hero(table, "クロエ")["max_hp"]
    alone = fight(f"{timing}/自動成功/単体/至近/2", text).do(f"{blow} アリス")
    assert hero(alone)["hp"] == hero(plain)["hp"]


def test_dice_added_to_the_damage_that_a_target_takes_are_rolled(fight):
    table = fight("DRの直前/自動成功/単体/20m/2", "対象の受けるダメージに+[2D+1]する")
    table.do(f"{HITS}; rig bonus 3 4; attack e1; choose 技")
    assert enemy(table)["hp"] == 100 - 12 - 8


def test_a_revival_comes_before_the_healing_beside_it(fight):
    table = fight(MEND, "MPを5点回復し、戦闘不能を回復する").do("set ダン hp 0; set ダン mp 0")
    table.do("rig check 3 4; skill 技 ダン")
    assert (hero(table, "ダン")["hp"], hero(table, "ダン")["mp"]) == (1, 5)
