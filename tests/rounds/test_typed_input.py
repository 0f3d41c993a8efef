"""Dice, names and squares as people type them."""

import pytest
from rounds.scripts import ALICE, FIELD, OGRE, initiative, of

from tansaku._wording import Refusal


@pytest.mark.parametrize("dice", ["2d6 + 3", "2d6 +3", "2d6+ 3", "２ｄ６　＋　３", "2 D6 + 4 - 1"])
def test_dice_may_be_spaced(rounds, dice):
    table = rounds().do(f"creature 鬼 12 30 damage {dice} fire dc 11 poison {dice} count 1")
    assert of(table, "e1", "damage", "damage_type", "save_dc", "rider") == ("2d6+3", "fire", 11, "2d6+3")
    assert of(table.do(f"rig damage 4 4; damage e1 {dice} cold"), "e1", "hp") == 19
    assert of(table.do(f"rig heal 1 1; heal e1 {dice} temp"), "e1", "temp_hp") == 5


def test_unfinished_dice_are_quoted_in_the_refusal(rounds):
    assert "2d6 +" in rounds().refusal("damage p1 2d6 +")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ゴブリン 2 13 11", "ゴブリン 2"),
        ("ゴブリン　２　13　11　攻撃 4", "ゴブリン ２"),
        ("Giant Rat 13 11 size 2", "Giant Rat"),
        ("Guard 3 of Night 13 11", "Guard 3 of Night"),
        ('"Size 3 Attack" 13 11', "Size 3 Attack"),
        ("「ゴブリン 2」 ac 13 hp 11", "ゴブリン 2"),
        ("Rat ac 13 hp 11 at 3 4", "Rat"),
        ('"Al" 13 11', '"Al"'),
    ],
)
def test_a_creature_may_have_a_name_of_several_words(rounds, typed, name):
    assert of(rounds(rows=FIELD).do(f"creature {typed}"), "e1", "name", "ac", "hp") == (name, 13, 11)


@pytest.mark.parametrize("typed", ["Rat atack 4", "Rat 13 11 atack 4"])
def test_a_misspelt_field_is_not_taken_for_part_of_the_name(rounds, typed):
    assert "atack" in rounds().refusal(f"creature {typed}")


def test_a_power_may_have_a_name_of_several_words(rounds):
    table = rounds().do(f'power p1 "Heal 2" heal 3; set p1 hp 1; {initiative(20, 10)}; use Heal 2')
    assert of(table, ALICE, "hp") == 4


def test_a_move_toward_a_square_goes_as_far_as_it_can_and_stops_beside_it(rounds):
    table = rounds(rows=["#" * 12, "." * 10 + "+.", "#" * 12])
    table.do(f"place p1 1,1; place p2 0,1; {initiative(20, 10)}; move toward 10,1")
    assert list(of(table, ALICE, "at")) == [7, 1]
    assert list(of(table.do("dash; move toward 10,1"), ALICE, "at")) == [9, 1]
    assert "no getting nearer to 10,1" in table.refusal("move toward 10,1")
    assert "no map" in rounds().do(f"{OGRE}; {initiative(20, 10, 1)}").refusal("move toward 3,3")


def test_a_roll_is_rigged_by_its_short_name(rounds):
    table = rounds().do(f"{OGRE}; reveal all; distance p1 e1 5; {initiative(20, 1, 1)}")
    table.do("出目指定 攻撃 13; 出目指定 ダメージ 2; attack e1")
    assert (table.rolls("attack", "faces"), table.rolls("damage", "faces")) == ([[13]], [[2]])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("死亡", "「死亡セーヴ」"), ("イニシアティブ", "「イニシアチブ」"), ("ぬるぬる", None)],
)
def test_a_near_miss_in_a_long_list_gets_a_suggestion(rounds, typed, meant):
    with pytest.raises(Refusal) as refused:
        rounds().client().submit(f"出目指定 {typed} 13")
    said = str(refused.value)
    assert f"{meant}でしょうか" in said if meant else "でしょうか" not in said
