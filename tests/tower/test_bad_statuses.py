"""Bad statuses by hand and in play (T36), and an enemy's own element (T35)."""

import pytest
from tables import player
from tower.scripts import QUIET, dummies, enemy, hero, times

from tansaku._formats.files.text_files import Upload

ALICE = player("アリス")


@pytest.fixture
def fight(tower):
    """It is アリス's turn, against two enemies."""
    return tower().do(f"{QUIET}; {dummies(count=2)}")


def test_t36_cowed_bars_the_major_action_until_a_minor_clears_it(fight):
    fight.do("inflict アリス 威圧")
    assert "recover" in fight.refusal("attack e1", ALICE)
    assert "only the GM" in fight.refusal("cure 威圧", ALICE)
    fight.do("recover; attack e1", ALICE)
    assert (hero(fight)["statuses"], fight.rolls("hit", "formula")) == ([], ["2D6+6"])


def test_t36_provoked_costs_two_dice_against_anyone_else_until_cleanup(fight):
    assert "by WHO" in fight.refusal("inflict アリス 逆上")
    fight.do("set アリス hit 4D+6; set クロエ hit 4D+8; inflict アリス クロエ provoked by e2")
    fight.do("attack e1; attack e2")
    assert fight.rolls("hit", "formula") == ["2D6+6", "4D6+8"]
    assert hero(fight.do("cleanup"))["statuses"] == []


def test_t36_the_chance_on_a_button_counts_being_provoked(fight):
    def chances():
        [plain] = [power for power in fight.client().view().board["powers"] if power["command"] == "attack"]
        return {aim["ids"][0]: aim["chance"] for aim in plain["aims"]}

    fight.do("set アリス hit 4D+2")
    calm = chances()
    fight.do("inflict アリス provoked by e2")
    assert chances()["e1"] < calm["e1"]
    assert chances()["e2"] == calm["e2"]


def test_t36_stun_takes_a_die_from_reactions_until_cleanup(fight):
    fight.do("inflict e1 ボリス スタン; rig hit 3 4; attack e1")
    fight.do(f"{times(3, 'pass')}; rig hit 3 4; attack ボリス; cleanup; rig hit 3 4; attack e1")
    assert fight.rolls("evade", "formula") == ["1D6+5", "1D6+2", "2D6+5"]


@pytest.mark.parametrize("written", ["毒(3)", "［毒（３）］", "毒3", "毒 (3)", "poison 3"])
def test_t36_poison_takes_five_hp_a_point_at_each_cleanup_and_the_stronger_stays(fight, written):
    fight.do(f"inflict アリス e1 {written}; inflict アリス 毒 1; cleanup; cleanup")
    assert (hero(fight)["hp"], enemy(fight)["hp"], hero(fight)["statuses"]) == (30, 70, ["毒(3)"])
    assert hero(fight.do("cure アリス 毒; cleanup"))["hp"] == 30


def test_t36_a_mark_is_filled_in_once_and_reaches_those_who_have_it(fight):
    fight.do("inflict アリス 衰弱(2); バステ設定 衰弱 あらゆる判定 －１ 物理防御 -2")
    fight.do("ailment dazed hit -1D+1 until round; inflict クロエ 放心; attack e1; attack e1")
    assert fight.rolls("hit", "formula") == ["2D6+4", "1D6+9"]
    fight.do("cleanup; ailment weak any_check 0; attack e2")
    assert (fight.rolls("hit", "formula")[-1], hero(fight, "クロエ")["statuses"]) == ("2D6+6", [])
    [card] = fight.client(ALICE).view().board["heroes"][0]["statuses"]
    assert (card["name"], card["harmful"], "物理防御-4" in card["effect"]) == ("衰弱(2)", True, True)
    [card] = fight.do("ailment weak clear").client().view().board["heroes"][0]["statuses"]
    assert "物理防御" not in card["effect"]


def test_a_player_takes_off_only_their_own_marks(fight):
    fight.do("inflict アリス ボリス スリップ; inflict アリス 毒 2; effect アリス 祝福 hit 1")
    assert "ボリス" in fight.refusal("cure ボリス スリップ", ALICE)
    assert "GM" in fight.refusal("inflict e1 毒 9", ALICE)
    assert hero(fight.do("cure", ALICE))["statuses"] == ["毒(2)", "祝福"]
    assert hero(fight.do("cure アリス"))["statuses"] == ["祝福"]
    assert "nothing to take off" in fight.refusal("cure アリス")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ailment dazed pdef -1D", "P.Def"),
        ("ailment dazed hit -CL", "no modifier"),
        ("ailment dazed hit -99D", "no modifier"),
        ("ailment dazed max_hp -5", "Max HP"),
        ("ailment dazed", "Give a field"),
        ("inflict アリス 毒(0)", "1"),
        ("inflict アリス 麻痺", "麻痺"),
    ],
)
def test_a_bad_line_is_refused(fight, line, cause):
    assert cause.lower() in fight.refusal(line).lower()


def test_an_effect_named_like_a_bad_status_is_only_an_effect(fight):
    fight.do("effect アリス 毒 hp -1 rounds 1; cleanup; cleanup")
    assert (hero(fight)["hp"], hero(fight)["statuses"]) == (59, [])


def test_a_guild_carries_what_its_gm_has_filled_in(tower):
    tower(guild="暁").do("ailment fear any_check -1D")
    second = tower(guild="暁").do("inflict アリス 恐怖; check アリス 筋力")
    assert second.rolls("check", "formula") == ["1D6+4"]


def test_t35_magic_defence_is_doubled_against_an_enemys_own_element(tower):
    pack = """[skills.spark]
name = "火花"
effects = [{ do = "attack", kind = "magic", damage = "20", element = "fire" }]
ranged = true"""
    party = Upload("party.csv", "名前,レベル,HP,行動値,スキル\nアリス,5,60,20,火花".encode())
    table = tower(party=[party], packs=[Upload("pack.toml", pack.encode())])
    table.do(f"{dummies(count=2)}; set e1 属性 火; set e2 element water")
    for target in ("e1", "e2"):
        table.do(f"rig hit 5 5; rig evade 1 2; skill 火花 {target}; cleanup")
    assert (enemy(table)["hp"], enemy(table, "e2")["hp"]) == (100 - 14, 100 - 17)


def test_set_reaches_named_checks(fight):
    fight.do("set アリス トラップ探知 3D+9; check アリス find; set アリス find clear; check アリス find")
    assert fight.rolls("check", "formula") == ["3D6+9", "2D6+6"]
