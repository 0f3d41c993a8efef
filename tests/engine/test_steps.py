"""Prompts, overrides, rigs and typed dice, seen through the tower."""

import pytest
from tables import player

from tansaku._engine.codec import decode, encode
from tansaku._engine.seats import LEADER

FOE = "rig event 1; rig encounter 1 1; next"


def test_several_answer_one_prompt_in_any_order(tower):
    table = tower("fate=ask").do(f"{FOE}; choose hide")
    table.do("choose 1", player("ダン")).do("choose 2 ボリス")
    assert table.pending["who"] == ["アリス", "クロエ"]
    assert table.rolls("hide") == []
    table.do("choose 0")
    assert [len(faces) for faces in table.rolls("hide", "faces")] == [2, 4, 2, 3]


def test_an_answer_that_an_override_makes_impossible_is_asked_again(tower):
    table = tower("fate=ask").do(f"{FOE}; choose hide; choose 2 アリス; set アリス fate 1")
    assert "アリス" in table.pending["who"]
    assert "アリス cannot choose that" in table.refusal("choose 2 アリス")


def test_an_answer_for_all_must_suit_each(tower):
    assert "ボリス cannot choose that" in tower("fate=ask").do(f"{FOE}; choose hide").refusal("choose 3")


def test_replaying_a_step_tells_nothing_twice(tower):
    table = tower("fate=ask").do(f"{FOE}; set gold 5; choose hide; set gold 6; choose 0 アリス")
    assert len(table.rolls("event")) == 1
    assert table.log().count("所持金") == 2
    assert table.state["gold"] == 6


def test_a_step_waits_while_a_prompt_is_pending(tower):
    table = tower().do(FOE)
    assert "1) Hide, 2) Fight" in table.refusal("next")
    assert "hide, fight" in table.refusal("choose run")
    assert table.do("status; say 隠れよう; 2D6").pending["id"] == "foe"


@pytest.mark.parametrize("line", ["2", "２", "fight", "戦う", "ＣＨＯＯＳＥ　Ｆｉｇｈｔ", "選ぶ 戦う"])
def test_an_option_is_picked_by_number_id_or_label(tower, line):
    assert tower().do(FOE).do(line).state["phase"] == "combat"


def test_a_fate_prompt_is_numbered_by_its_points(tower):
    table = tower("fate=ask").do("set intrusion 4; rig intrusion 6 6 6; rig event 3; next; 1 ボリス")
    assert table.rolls("intrusion", "who") == ["ボリス"]
    assert table.state["party"]["ボリス"]["fate"] == 4


def test_rigs_queue_and_say_that_they_are_rigged(tower):
    table = tower().do("rig event 3; rig event 4; rig prize 3; next; next")
    assert table.rolls("event") == [3, 4]
    assert "GMが出目を指定" in table.log(player("アリス"))
    assert "次の event" not in table.log(player("アリス"))


@pytest.mark.parametrize("faces", ["4", "4 7", "1 2 3"])
def test_a_rig_that_does_not_fit_is_dropped_with_a_note(tower, faces):
    table = tower().do(f"rig area_count {faces}; rig event 3; next")
    assert table.rolls("area_count", "source") == ["rolled"]
    assert "破棄" in table.log()


def test_a_rig_names_a_known_roll(tower):
    assert "area_count" in tower().refusal("rig evnet 3")


@pytest.mark.parametrize("typed", ["choose 4 5", "４　５", "DiceBot : (2D6+1) ＞ 9[4,5]+1 ＞ 10"])
def test_typed_dice_take_faces_or_a_pasted_result(tower, typed):
    table = tower("dice=typed").do("next").do(typed)
    assert table.rolls("area_count") == [10]
    assert table.pending["id"] == "faces"


@pytest.mark.parametrize("faces", ["4", "4 7", "0 1", "1 2 3", "four"])
def test_typed_faces_must_fit(tower, faces):
    assert "2 faces from 1 to 6" in tower("dice=typed").do("next").refusal(f"choose {faces}")


def test_an_override_made_while_faces_were_asked_for_holds(tower):
    table = tower("dice=typed").do("next; set gold 7; choose 4 5; choose 3")
    assert (table.state["gold"], table.pending) == (7, None)


def test_a_rig_made_while_faces_are_asked_for_is_for_the_next_roll(tower):
    table = tower("dice=typed").do("next; rig event 3; choose 4 5")
    assert (table.rolls("event"), table.pending) == ([3], None)


def test_only_players_dice_are_typed(tower):
    table = tower("dice=players").do("set intrusion 4; rig event 3; next")
    assert (table.pending["id"], table.pending["who"]) == ("faces", ["アリス"])
    assert table.do("choose 6 1", player("アリス")).rolls("intrusion", "source") == ["typed"]


def test_a_secret_roll_is_asked_of_the_gm_alone(tower):
    table = tower("dice=typed").do("rig area_count 1 1; rig event 4; rig prize 6; next")
    assert table.pending["id"] == "faces"
    assert table.report(player("アリス"))["pending"] is None
    assert table.refusal("next", LEADER) == "The table is waiting for someone else."
    assert table.do("auto", LEADER).pending["id"] == "chest"


def test_a_half_finished_step_goes_on_when_its_tape_no_longer_fits(tower):
    """As after an upgrade that has changed what a rule rolls."""
    table = tower("fate=ask").do("set intrusion 4; rig area_count 1 1; next")
    journal = table.table.journal
    position = journal.position()
    [key] = [key for key in position.step.throws if key.startswith("area_count")]
    position.step.throws[key] = decode(encode([[1, 1, 1], 6, "rolled"]), type(position.step.throws[key]))
    with table.database.transaction():
        journal.append("", position, [], {})
    table.do("rig intrusion 6 6; rig event 3; choose 0")
    assert (table.state["intrusion"], table.pending) == (5, None)


def test_a_seat_acts_only_for_its_own_character(tower):
    table = tower().do("rig event 3; next")
    alice = player("アリス")
    assert "does not play ボリス" in table.refusal("act ボリス 見張る", alice)
    assert "Only the GM or the leader" in table.refusal("next", alice)
    assert "Only the GM can" in table.refusal("set gold 9", LEADER)
    assert table.do("act 壁を調べる", alice).state["party"]["アリス"]["acted"]


def test_delegated_characters_answer_for_themselves(tower):
    table = tower("fate=ask").do(f"delegate ボリス クロエ ダン; {FOE}; choose hide")
    assert table.pending["who"] == ["アリス"]


def test_two_sides_that_cannot_hurt_each_other_do_not_hang_the_table(tower):
    table = tower().do("enemy add 壁 1 pdef 9999 mdef 9999 damage 0")
    table.do("; ".join(f"set p{n} pdef 999" for n in range(1, 5)))
    table.do("; ".join(f"set p{n} hp 99999" for n in range(1, 5)))
    assert "いったん止めます" in table.do("fight event; auto fight").log()


PARTY = ["アリス", "ボリス", "クロエ", "ダン"]


@pytest.mark.parametrize(
    ("script", "delegated"),
    [
        ("おまかせ 全員", PARTY),
        ("auto all", PARTY),
        ("おまかせ ダン 全員", ["ダン", *PARTY[:3]]),
        ("おまかせ 全員; おまかせ 解除 ダン", PARTY[:3]),
        ("おまかせ 全員; おまかせ ダン 解除", PARTY[:3]),
        ("おまかせ 全員; おまかせ やめる 全員", []),
        ("おまかせ アリス 以外", PARTY[1:]),
        ("delegate except p1", PARTY[1:]),
    ],
)
def test_characters_are_handed_over_and_taken_back_as_people_say_it(tower, script, delegated):
    assert tower().do(script).client().view().delegated == delegated


def test_a_player_who_names_nobody_hands_over_their_own_character(tower):
    table, boris = tower(), player("ボリス")
    assert table.do("おまかせ", boris).client().view().delegated == ["ボリス"]
    assert "does not play アリス" in table.refusal("おまかせ 全員", boris)
    assert table.do("おまかせ 解除", boris).client().view().delegated == []


def test_handing_over_all_but_everyone_says_who_is_taken_back(tower):
    log = tower().do("delegate p1; delegate except all").log()
    assert log.endswith("\nアリス、ボリス、クロエ、ダンのおまかせを解除します")
