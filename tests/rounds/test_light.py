"""Light and senses (R22). アリス has darkvision and passive Perception 11; ボリス has none, and 14."""

import pytest
from rounds.scripts import ALICE, BORIS, CHLOE, FIELD, IN_ORDER, finish_round, initiative, of
from tables import player

from tansaku._engine.seats import GM, LEADER

SHADE = "creature 影 10 50 attack +5 damage 1 initiative -20"
HALL = ["." * 30] * 5
PARTED = ["....#...."] * 5
LINED_UP = "place p1 0,0; place p2 0,2; place p3 0,3; place p4 0,4"


def shade(stealth):
    return f"{SHADE} passive_stealth {stealth}"


def boris_finds(table):
    return of(table.do(f"{IN_ORDER}; end; search"), BORIS, "discovered") == ["e1"]


def lit(table, seat, row=2):
    return table.client(seat).view().board["map"]["lit"][row].rstrip()


def pass_rounds(table, count):
    for _ in range(count):
        finish_round(table.do("round"))
    return table


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize(
    ("light", "feet", "hardest"),
    [
        ("light bright", 30, 13),
        ("light dim", 30, 8),
        ("light dark", 5, None),
        ("light dark; torch p2", 20, 13),
        ("light dark; torch p2", 25, 8),
        ("light dark; torch p2", 40, 8),
        ("light dark; torch p2", 45, None),
        ("light dim; torch p2", 45, 8),
        ("light dark; torch p2 candle", 10, 8),
        ("light dark; torch p2 lamp", 45, 8),
        ("light dark; torch p2 lantern", 30, 13),
        ("light dark; torch p2 lantern; torch p2 hood", 10, None),
        ("light dark; torch p2 bullseye", 120, 8),
        ("light dark; set p2 darkvision 60", 60, 8),
        ("light dark; set p2 darkvision 60", 65, None),
        ("light dim; set p2 darkvision 60", 60, 13),
        ("light dark; set p2 blindsight 10", 10, 13),
        ("light dark; set p2 truesight 30", 30, 13),
        ("light dark; set p2 tremorsense 30", 30, 13),
        ("light dark; learn p2 light; cast p2 light", 20, 13),
        ("light dark; learn p2 continual-flame; cast p2 continual-flame; rest long", 40, 8),
        ("light dark; learn p1 darkvision; cast p1 darkvision p2", 50, 8),
    ],
)
def test_r22_the_light_sets_the_best_stealth_that_a_quiet_search_beats(casters, on_map, light, feet, hardest):
    def finds(stealth):
        table = casters(rows=HALL if on_map else None)
        if on_map:
            return boris_finds(
                table.do(f"{LINED_UP}; place p1 0,1; {light}; {shade(stealth)} at {feet // 5},2")
            )
        return boris_finds(table.do(f"{light}; {shade(stealth)}; distance p2 e1 {feet}"))

    assert (finds(hardest or -5), finds((hardest or -5) + 1)) == (hardest is not None, False)


def test_r22_a_friends_torch_shows_what_is_near_the_friend(casters):
    table = casters().do(f"light dark; torch p3; {shade(13)}; distance p2 e1 100; distance p3 e1 10")
    assert boris_finds(table)


def test_r22_walls_stop_light_and_a_wall_shows_none_from_behind(casters):
    table = casters(rows=PARTED).do(f"light dark; {LINED_UP}; place p2 2,2; place p3 5,2; torch p3")
    assert (lit(table, player(BORIS)), lit(table, player(CHLOE))) == ("", "    *****")


def test_r22_each_player_sees_the_map_by_their_own_eyes(casters):
    table = casters(rows=HALL).do(f"{LINED_UP}; light dark; torch p2")
    assert lit(table, player(BORIS)) == "*" * 5 + ":" * 4
    assert lit(table, player(ALICE)) == "*" * 9 + ":" * 4


def test_r22_a_map_holds_only_what_was_seen_by_the_light_that_there_was(casters):
    table = casters().do(f"light dark; newmap blank 30 10; {LINED_UP}")
    rows = table.do("torch p2; torch p2 off").client(player(BORIS)).view().board["map"]["rows"]
    assert (rows[2][:10], lit(table, player(BORIS))) == ("." * 9 + " ", "")


@pytest.mark.parametrize(("before", "far"), [("", " "), ("round; end; end; end; end", ".")])
def test_r22_a_map_that_is_darkened_before_its_first_round_has_not_been_seen(casters, before, far):
    table = casters(rows=HALL).do(f"{LINED_UP}; {before}; light dark")
    assert table.client(player(BORIS)).view().board["map"]["rows"][2][20] == far


def test_r22_the_gm_paints_light_hangs_torches_and_clears_them(casters):
    table = casters(rows=HALL).do(
        f"{LINED_UP}; light dark; light 3,2 bright; light 4,2 dim; light 20,2 torch"
    )
    assert lit(table, player(BORIS)) == "   *:       ::::*********::::"
    assert table.client(GM).view().board["map"]["light"][2].rstrip() == lit(table, player(BORIS))
    assert "マス" not in table.log(player(BORIS))
    assert lit(table.do("light 3,2 20,2 clear; light 4,2 dark; light dim"), player(BORIS))[:6] == ":::: :"


def test_r22_a_bullseye_lantern_lights_a_cone_that_follows_its_bearer(casters):
    table = casters(rows=FIELD).do("light dark; place p2 7,7; torch p2 bullseye; torch p2 0,7")
    assert (lit(table, player(BORIS), 7), lit(table, player(BORIS), 4)) == ("*" * 8, "**")
    assert lit(table.do(f"{IN_ORDER}; end; move 8,7"), player(BORIS), 7) == " " * 8 + "*" * 7


def test_r22_a_torch_warns_with_a_round_left_and_then_goes_out_fight_or_no_fight(casters):
    table = casters().do(f"light dark; torch p2; {shade(1)}; distance p2 e1 10; reveal all")
    assert (of(pass_rounds(table, 4), BORIS, "light"), "消えかけ" in table.log()) == (20, False)
    assert "ボリスの松明が消えかけている" in pass_rounds(table, 1).log()
    assert of(pass_rounds(table, 1), BORIS, "light", "discovered") == (None, [])
    assert of(table, ALICE, "discovered") == ["e1"]


def test_r22_a_doused_flame_keeps_its_time_and_a_rest_burns_one_that_is_lit(casters):
    table = pass_rounds(casters().do("torch p2; torch p3 lantern"), 2).do("torch p2 off; rest short")
    assert (of(table, BORIS, "light"), of(table, CHLOE, "light")) == (None, 280)
    assert of(table.do("torch p2"), BORIS, "light") == 40


def test_r22_lighting_takes_the_action_and_ones_own_turn(casters):
    table = casters().do(IN_ORDER)
    assert table.refusal("torch", player(BORIS)) == "It is not your turn."
    assert "アリス" in table.refusal("torch アリス", player(BORIS))
    table.do("torch; torch off", player(ALICE))
    assert "action is spent" in table.refusal("torch", player(ALICE))


@pytest.mark.parametrize("item", ["たいまつ", "Torch"])
def test_r22_a_listed_torch_is_used_up(casters, item):
    table = casters().do(f"item p2 add {item} 3; torch p2; torch p2 off; torch p2")
    assert of(table, BORIS, "items")[item] == 2
    assert "no torch left" in table.do("torch p2; torch p2").refusal("torch p2")


def test_r22_an_active_search_in_dim_light_has_disadvantage(casters):
    table = casters().do(f"light dim; {shade(15)}; {IN_ORDER}; end; rig perception 20 11; search active")
    assert (table.rolls("perception"), of(table, BORIS, "discovered")) == ([15], [])


@pytest.mark.parametrize(("feet", "found"), [(20, ["e1"]), (25, [])])
def test_r22_by_torchlight_a_second_die_counts_only_against_the_dim(casters, feet, found):
    table = casters().do(f"light dark; torch p2; {shade(15)}; distance p2 e1 {feet}; {IN_ORDER}; end")
    table.do("rig perception 20; rig dim 11; search active")
    assert (table.rolls("dim"), of(table, BORIS, "discovered")) == ([11], found)


def test_r22_one_that_strikes_from_the_dark_is_placed_by_ear_until_it_moves(casters):
    table = casters().do(
        f"light dark; {shade(1)} darkvision 60 initiative 40; distance p2 e1 5; reveal e1 p2"
    )
    table.do(f"{initiative(1, 20, 1, 1, 20)}; rig attack 1 1; attack p2; end; attack e1")
    assert [formula[:7] for formula in table.rolls("attack", "formula")] == ["2D20KH1", "2D20KL1"]
    finish_round(table).do(f"{initiative(1, 20, 1, 1, 20)}; move away p2 10")
    assert (table.pending, of(table, BORIS, "discovered")) == (None, [])


def test_r22_tremorsense_feels_through_a_wall_and_blindsight_finds_the_invisible(casters):
    table = casters(rows=PARTED).do(f"{LINED_UP}; set p2 tremorsense 30; {shade(1)} at 6,2")
    assert boris_finds(table)
    assert boris_finds(casters().do(f"set p2 blindsight 30; {shade(1)}; condition e1 invisible"))


def test_r22_magical_darkness_defeats_darkvision_and_torches_but_not_truesight(casters):
    table = casters(rows=HALL).do(f"{LINED_UP}; set p2 truesight 60; torch p3; {shade(1)} at 8,2; reveal all")
    table.do(f"learn p1 darkness; {IN_ORDER}; cast darkness 8,2")
    assert [of(table, who, "discovered") for who in (ALICE, BORIS, CHLOE)] == [[], ["e1"], []]
    assert lit(table, player(ALICE)).startswith("*****       **")


def test_r22_daylight_lights_a_dark_place_and_ends_darkness(casters):
    table = casters(rows=HALL).do(f"{LINED_UP}; light dark; learn p1 darkness; learn p2 daylight")
    table.do("cast p1 darkness 8,2; cast p2 daylight 4,2")
    assert (of(table, ALICE, "concentrating"), lit(table, player(BORIS))) == (None, "*" * 17 + ":" * 12)


def test_r22_dancing_lights_go_ahead_into_the_dark(casters):
    table = casters(rows=HALL).do(f"light dark; {LINED_UP}; learn p2 dancing-lights; {IN_ORDER}; end")
    table.do("cast dancing-lights 20,2", player(BORIS))
    assert lit(table, player(BORIS)) == " " * 16 + ":" * 9


def test_r22_a_glowing_monster_lights_its_own_surroundings(casters):
    table = casters().do("light dark; spawn fire-elemental; set e1 passive_stealth 13")
    assert boris_finds(table.do("set e1 initiative -20"))


def test_r22_the_built_in_player_lights_up_for_free_and_again_before_the_torch_dies(rounds):
    table = rounds().do("light dark; auto")
    assert [of(table, who, "light") for who in (ALICE, BORIS)] == [60, None]
    table.do("auto; auto round;" * 5 + "auto")
    assert of(table, ALICE, "light") == 60


def test_r22_the_built_in_player_prefers_a_cantrip_and_spares_a_flame_that_nobody_needs(casters):
    table = casters().do("light dark; learn p2 light; auto")
    assert of(table, BORIS, "effects", "light") == (["light"], None)
    assert of(casters().do("torch p2; auto"), BORIS, "light") is None


def test_r22_the_leader_sets_the_light_only_where_there_is_no_gm(casters):
    assert "GM" in casters().refusal("light dark", LEADER)
    table = casters("enemy_turns=auto", rows=HALL).do("light dark", LEADER)
    assert (table.state["light"], "GM" in table.refusal("light 1,1 bright", LEADER)) == ("dark", True)


def test_r22_with_no_map_daylight_shines_from_its_caster(casters):
    table = casters().do(f"light dark; learn p2 daylight; cast p2 daylight; {shade(13)}; distance p2 e1 60")
    assert boris_finds(table)


def test_r22_a_quiet_search_gives_both_values_in_one_line_but_a_monsters_only_to_the_gm(casters):
    table = casters().do(f"light dim; {SHADE} passive_perception 12; reveal p2 e1; {IN_ORDER}; end; search")
    assert "ボリスは静かに探す（知覚値14、薄暗がりでは9）。" in table.log(player(ALICE))
    table.do("end; end; end; search")
    assert "は静かに探す（知覚値12、薄暗がりでは7）。" in table.log()
    assert "影Aは静かに探す（知覚値12）。" in table.log(player(BORIS))
    assert "薄暗がりに対しては" not in table.log()
