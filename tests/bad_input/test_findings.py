"""Bad input that once got further than a refusal."""

import pytest
from drawn_maps import two_rooms
from formats.outside import upload
from listed_monsters import attack, monster

from tansaku._dice import Dice
from tansaku._engine.codec import decode, encode
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._wording import Refusal


def test_dice_whose_terms_add_up_past_the_limit_are_refused(tower):
    assert "at most ±999,999" in tower().refusal("set p1 damage 1d6+999999+999999")


def test_dice_that_play_has_raised_past_the_limit_are_read_back():
    raised = Dice.parse("1d6+999999").plus(bonus=9_999_999)
    assert decode(encode(raised), Dice) == raised


def test_a_name_of_many_words_can_be_typed(tower):
    name = " ".join("abcdefghijklmnopqrst")
    table = tower(party=[upload(f"name,level,hp\n{name},5,60\n")]).do(f"set {name} hp 7")
    assert table.state["party"][name]["hp"] == 7


def test_half_a_character_is_completed_as_a_space(tower):
    client = tower().client()
    assert client.completions("rule dice=\ud800") == client.completions("rule dice= ")


def test_half_a_character_in_a_switch_is_refused(tower):
    with pytest.raises(Refusal) as raised:
        tower("dice=\udcff")
    assert raised.value.reason.key == "switches.bad_value"


def test_a_map_narrower_than_a_square_is_refused():
    with pytest.raises(Refusal) as raised:
        read_map_file(upload(two_rooms(painted=True, resolution={"map_size": {"x": 1e-320, "y": 5}})))
    assert raised.value.reason.key == "vtt.broken"


def test_a_letter_that_only_folds_to_ours_stays_in_the_notes():
    bite = attack("Bite", "1 acid damage. DC 10 Strength saving throw or be poiſoned.")
    [block] = read_bestiary(upload(monster(actions=[bite])))[0].values()
    assert block.powers[0].condition is None and any("poiſoned" in note for note in block.notes)
