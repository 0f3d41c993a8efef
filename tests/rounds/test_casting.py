"""Slots, timing, concentration and areas, with a level-5 party."""

import pytest
from rounds.scripts import ALICE, BORIS, CHLOE, DAN, DUMMY, FIELD, IN_ORDER, finish_round, initiative, of
from tables import player

FIGHT = f"{DUMMY} count 2; reveal all; {IN_ORDER}"


def test_r27_a_spell_goes_by_either_name_or_its_id_in_any_width(casters):
    for typed in ("magic-missile", "Magic Missile", "マジック・ミサイル", "ﾏｼﾞｯｸ･ﾐｻｲﾙ", "マジックミサイル"):
        assert of(casters().do(f"{FIGHT}; rig damage 1; cast {typed} e1"), "e1", "hp") == 94


@pytest.mark.parametrize("higher", ["level 3", "レベル ３", "3レベル", "Lv3"])
def test_r27_a_higher_slot_does_more(casters, higher):
    table = casters().do(f"{FIGHT}; rig damage 1; cast magic-missile e1 e2 {higher}")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (94, 96)
    assert of(table, ALICE, "slots") == {"1": 4, "2": 3, "3": 1}


def test_r27_the_lowest_slot_that_is_left_is_the_default(casters):
    table = casters().do(f"set p1 slots 1 0; {FIGHT}")
    assert "Levels that would do: 2" in table.refusal("cast magic-missile e1 level 1")
    assert "level 3 or higher" in table.refusal("cast fireball e1 level 2")
    assert of(table.do("cast magic-missile e1"), ALICE, "slots") == {"1": 0, "2": 2, "3": 2}


@pytest.mark.parametrize(
    ("first", "second"), [("healing-word", "cure-wounds"), ("cure-wounds", "healing-word")]
)
def test_r27_a_bonus_action_spell_leaves_room_only_for_a_cantrip(casters, first, second):
    table = casters().do(f"set p4 hp 5; {FIGHT}; end; cast {first} p4")
    assert "cantrip" in table.refusal(f"cast {second} p4")
    assert (
        casters().do(f"set p4 hp 5; {FIGHT}; end; cast healing-word p4; cast sacred-flame e1").rolls("save")
    )


def test_r27_a_ritual_takes_a_round_of_the_clock_and_no_slot(casters):
    table = casters().do("learn detect-magic; cast detect-magic ritual", player(ALICE))
    assert (table.state["minutes"], of(table, ALICE, "slots")["1"]) == (10, 4)
    assert "between rounds" in table.do(FIGHT).refusal("cast detect-magic ritual")


def test_r27_between_rounds_one_may_help_but_not_harm_nor_steal_a_turn(casters):
    table = casters().do("set p4 hp 5; rig heal 6; cast p2 cure-wounds p4")
    assert of(table, DAN, "hp") == 15
    assert "name" in table.refusal("cast cure-wounds p4")
    assert "ボリス" in table.refusal("cast p2 cure-wounds p4", player(DAN))
    assert "round" in table.do(f"{DUMMY}; reveal all").refusal("cast p2 cure-wounds p4")


def test_r27_a_player_keeps_their_own_spells_and_slots(casters):
    table = casters().do("learn Mage Armor、ミラー・イメージ; forget web; set p1 slots 3 1", player(ALICE))
    assert of(table.do("cast mage-armor", player(ALICE)), ALICE, "ac", "slots") == (
        15,
        {"1": 3, "2": 3, "3": 1},
    )
    assert "does not have Web" in table.refusal("cast web", player(ALICE))
    assert "Fireball" in table.refusal("learn firebal", player(ALICE))
    assert "GM" in table.refusal("set p2 slots 1 0", player(ALICE))
    assert "ボリス" in table.refusal("learn p2 fly", player(ALICE))


def test_r27_a_long_rest_brings_slots_back_and_a_short_one_does_not(casters):
    table = casters().do("set p2 slots 1 0; rest short")
    assert (of(table, BORIS, "slots")["1"], of(table.do("rest long"), BORIS, "slots")["1"]) == (0, 4)


@pytest.mark.parametrize(("damage", "dc"), [(3, 10), (21, 10), (22, 11), (37, 18)])
def test_r28_the_save_is_against_ten_or_half_the_damage(casters, damage, dc):
    table = casters().do(f"cast p2 bless p3; rig concentration 20; damage p2 {damage}")
    assert (table.rolls("concentration", "target"), of(table, BORIS, "concentrating")) == ([dc], "bless")


@pytest.mark.parametrize(
    "line", ["condition p2 stunned", "damage p2 38", "set p2 hp 0", "drop p2", "rest short"]
)
def test_r28_what_ends_concentration_without_a_roll(casters, line):
    table = casters().do(f"cast p2 bless p3; {line}")
    assert (of(table, BORIS, "concentrating"), of(table, CHLOE, "effects")) == (None, [])
    assert table.rolls("concentration") == []


def test_r28_another_such_spell_ends_the_first(casters):
    table = casters().do(f"cast p2 bless p3; {FIGHT}; end; rig save 1; cast hold-person e1")
    assert (of(table, BORIS, "concentrating"), of(table, CHLOE, "effects")) == ("hold-person", [])
    assert of(table.do("end; end; end; rig save 20; rig save 20; end; end"), BORIS, "concentrating") is None


def test_r26_one_spell_from_two_casters_counts_once_and_outlasts_either(casters):
    table = casters().do("learn p3 bless; cast p2 bless p4; cast p3 bless p4; save p4 wis")
    assert (len(table.rolls("bonus")), of(table.do("drop p3"), DAN, "effects")) == (1, ["bless"])


def test_the_sheet_offers_to_end_only_what_drop_ends(casters):
    def offered(table):
        return [one["word"] for one in table.client().answer_to("sheet p1")[0].facts["droppable"]]

    table = casters().do(f"learn p1 haste; {FIGHT}; cast haste p4")
    assert offered(table) == ["haste"]
    assert of(table.do("drop p1"), DAN, "effects")  # the weariness that follows it
    assert offered(table) == []
    assert offered(table.do("bonus p1 1d6")) == ["bonus"]
    assert offered(table.do("drop p1 bonus")) == []


def test_r3_a_minutes_spell_lasts_ten_rounds_of_a_fight(casters):
    table = casters().do(f"{FIGHT}; end; cast bless p3")
    for _ in range(9):
        finish_round(table).do("round")
    assert (of(table, CHLOE, "effects"), of(finish_round(table), CHLOE, "effects")) == (["bless"], [])


def test_r29_an_area_strikes_allies_with_the_one_roll(casters):
    table = casters(rows=FIELD).do(
        f"place p1 0,0; place p2 0,1; place p3 1,0; place p4 9,9; {DUMMY} at 10,9; {IN_ORDER}"
    )
    table.do("rig damage 2 2 2 2 2 2 2 2; rig save 1; rig save 1; cast fireball 10,10")
    assert (of(table, DAN, "hp"), of(table, "e1", "hp"), table.rolls("damage")) == (39, 84, [16])


def test_r29_with_no_map_the_gm_adds_others_to_the_same_roll(casters):
    table = casters().do(f"{DUMMY} count 2; reveal p1 e1; {IN_ORDER}; rig damage 2 2 2 2 2 2 2 2; rig save 1")
    table.do("cast fireball A", player(ALICE)).do("rig save 20; include e2")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp"), table.rolls("damage")) == (84, 92, [16])
    assert "already" in table.refusal("include e1")


def test_r29_with_no_map_a_lasting_area_holds_those_named_until_they_leave(casters):
    table = casters().do(f"{FIGHT}; cast web e1; end; rig save 1; include e2; exclude e1")
    assert (of(finish_round(table), "e1", "conditions"), of(table, "e2", "conditions")) == (
        [],
        ["restrained"],
    )
    assert (table.rolls("save", "who"), of(table.do("exclude e2"), "e2", "conditions")) == (["e2"], [])


def test_r26_one_who_is_enlarged_takes_up_more_room_where_there_is_any(casters):
    def size_with(rows):
        table = casters(rows=rows).do(
            "learn p1 enlarge-reduce; place p1 0,0; place p4 1,0; cast p1 enlarge-reduce p4"
        )
        grown = table.table.now().state.creatures[DAN].size
        return grown, table.do("drop p1").table.now().state.creatures[DAN].size

    assert (size_with(FIELD), size_with(["." * 9])) == ((2, 1), (1, 1))


def test_r32_magic_weapon_is_on_one_weapon_and_pierces_resistance(casters):
    table = casters().do(
        "power p4 斧 attack +7 damage 1d12+4 slashing; learn p1 magic-weapon; cast p1 magic-weapon p4"
    )
    table.do(
        f"spawn gargoyle; set e1 initiative -20; reveal all; distance p4 e1 5; {IN_ORDER}; end; end; end"
    )
    table.do("rig attack 15; rig damage 6; attack e1; rig attack 15; rig damage 6; attack e1 斧")
    assert (table.rolls("attack"), of(table, "e1", "hp")) == ([23, 22], 52 - 11 - 5)


def test_r29_fog_between_two_hides_each_from_the_other(casters):
    table = casters(rows=FIELD).do(
        f"place p1 0,7; place p2 0,6; {DUMMY} at 11,7; reveal all; learn p1 fog-cloud"
    )
    assert "cannot see" in table.do(f"{IN_ORDER}; cast fog-cloud 6,7; end").refusal("cast sacred-flame e1")


CORNER = "place p1 0,6; place p2 0,7; place p3 0,8; place p4 0,9"


@pytest.mark.parametrize("leaving", ["newmap blank", f"{IN_ORDER}; flee; condition p1 stunned"])
def test_r29_nobody_stays_under_an_area_that_is_gone(casters, leaving):
    table = casters(rows=FIELD).do(f"{CORNER}; learn p1 fog-cloud; cast p1 fog-cloud 1,7")
    assert of(table, DAN, "conditions") == ["blinded"]
    assert (of(table.do(leaving), DAN, "conditions"), of(table, ALICE, "concentrating")) == ([], None)


def test_r29_all_in_an_area_save_before_the_blow_breaks_their_bless(casters):
    table = casters().do(f"cast p2 bless p4; {FIGHT}; rig damage 3 3 3 3 3 3 3 3; rig concentration 1")
    table.do("rig save 1; rig save 12 12; rig bonus 4; cast fireball p2 p4")
    assert (of(table, BORIS, "concentrating"), of(table, DAN, "effects")) == (None, [])
    assert (of(table, BORIS, "hp"), of(table, DAN, "hp")) == (38 - 24, 55 - 12)


def test_r28_one_who_has_fled_keeps_concentrating(casters):
    table = casters().do(f"{FIGHT}; end; cast bless p4; set p2 presence fled; condition p2 poisoned")
    assert of(table, DAN, "effects") == ["bless"]


def test_r28_a_long_casting_and_a_countered_one_both_end_concentration(casters):
    table = casters().do("learn p2 prayer-of-healing; set p4 hp 1; cast p2 bless p2")
    assert of(table.do("cast p2 prayer-of-healing p4"), BORIS, "concentrating") is None
    table = casters().do(f"cast p2 bless p3; spawn mage; set e1 initiative -20; reveal all; {IN_ORDER}; end")
    assert of(table.do("cast hold-person e1; choose counterspell"), BORIS, "concentrating") is None


def test_r27_no_ritual_passes_the_minutes_over_one_who_is_dying(casters):
    assert DAN in casters().do("learn p1 detect-magic; damage p4 55").refusal("cast p1 detect-magic ritual")


def test_r27_a_cure_with_its_target_forgotten_spends_nothing(casters):
    assert "unhurt" in casters().refusal("cast p2 cure-wounds")


def test_r29_an_area_that_lies_in_wait_can_be_raised_between_rounds(casters):
    table = casters().do("learn p2 spirit-guardians; cast p2 spirit-guardians")
    assert of(table, BORIS, "concentrating") == "spirit-guardians"


def test_r3_the_last_foes_asleep_by_a_spell_do_not_wake_at_the_rounds_end(casters):
    table = casters().do(
        f"spawn goblin; set e1 initiative -20; reveal all; {IN_ORDER}; rig pool 8 8 8 8 8; cast sleep e1"
    )
    assert "unconscious" in of(finish_round(table), "e1", "conditions")


def test_r29_a_sheets_own_fireball_can_be_aimed_at_a_square(rounds):
    table = rounds(rows=FIELD).do(f"place p1 0,0; place p2 0,1; {DUMMY} count 2 at 10,10")
    table.do(f"power p1 ファイアーボール damage 8 fire dc dex 30 range 150; {initiative(20, 1)}")
    assert (of(table.do("cast ファイアーボール 10,10"), "e1", "hp"), of(table, "e2", "hp")) == (92, 92)


def test_r27_hastes_action_makes_the_attack_so_that_a_spell_can_follow(casters):
    table = casters().do(
        f"learn p1 haste; cast p1 haste p1; {FIGHT}; distance p1 e1 5; attack e1; cast magic-missile e1"
    )
    table.do("drop p1").refusal("drop p1 lethargy")  # its price cannot be shed
    assert of(table, ALICE, "speed") == 0
