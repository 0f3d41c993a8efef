import pytest
from tables import player
from tower.scripts import QUIET, dummies, enemy, hero, pool, times

ENEMY_S_TURN = times(4, "pass")


def test_t17_a_round_played_out_ends_in_one_rise_and_one_check(tower):
    table = tower(floor=6).do(f"{QUIET}; {dummies()}; set intrusion 3; rig intrusion 4 4; {times(5, 'pass')}")
    assert (table.rolls("intrusion", "target"), table.state["combat"]["round"]) == ([5], 2)


def test_t17_a_fight_ends_without_a_cleanup(tower):
    table = tower().do(f"{QUIET}; {dummies(figures='hp 1')}; rig hit 5 5; rig evade 1 2; attack e1")
    assert (table.state["combat"], table.state["intrusion"], table.rolls("intrusion")) == (None, 1, [])


@pytest.mark.parametrize(
    ("rules", "preset", "targets"), [([], None, [2]), (["boss_intrusion=off"], None, []), ([], "solo", [])]
)
def test_t17_boss_fights_can_be_spared(tower, rules, preset, targets):
    table = tower(*rules, floor=5, **({"preset": preset} if preset else {}))
    table.do("set アリス initiative 99; next; rig intrusion 4 4; cleanup")
    assert (table.rolls("intrusion", "target"), table.state["intrusion"]) == (targets, 1 + len(targets))


def test_t19_turns_fall_by_initiative_and_the_tied_each_get_one(tower):
    table = tower().do(f"{QUIET}; set ダン initiative 8; {dummies(count=2, figures='initiative 8')}")
    turns = []
    for _ in range(6):
        turns.append(table.state["combat"]["turn"])
        table.do("rig intrusion 4 4; pass")
    assert turns == ["アリス", "クロエ", "ダン", "e1", "e2", "ボリス"]


def test_t19_the_fallen_do_not_act(tower):
    table = tower().do(f"{dummies(count=2)}; damage クロエ e1 100; pass")
    assert table.state["combat"]["turn"] == "ダン"
    assert table.do("pass; pass").state["combat"]["turn"] == "e2"


@pytest.mark.parametrize(
    ("hit", "evade", "figures", "struck"),
    [
        ("3 3", "3 3", "", True),
        ("3 3", "3 4", "", False),
        ("6 6", "6 6", "", False),
        ("6 6", "5 6", "evade 2D+50", True),
        ("1 2", "1 1", "evade 2D+50", True),
        ("1 1", "1 1", "", False),
    ],
)
def test_t19_the_defender_wins_ties_and_two_criticals(tower, hit, evade, figures, struck):
    table = tower().do(f"{dummies(figures=figures)}; rig hit {hit}; rig evade {evade}; attack e1")
    assert (enemy(table)["hp"] < 100) == struck


@pytest.mark.parametrize(("kind", "left"), [("physical", 83), ("magic", 78), ("piercing", 75)])
def test_t19_damage_less_the_defence_of_its_type(tower, kind, left):
    table = tower().do(f"{dummies()}; set アリス damage_type {kind}")
    assert enemy(table.do("rig hit 5 5; rig evade 1 2; rig damage 3 4; attack e1"))["hp"] == left


def test_t19_a_defence_above_the_damage_heals_nobody(tower):
    table = tower().do(f"{dummies(figures='pdef 90')}; rig hit 5 5; rig evade 1 2; attack e1")
    assert enemy(table)["hp"] == 100


def test_t19_a_critical_adds_a_die_for_each_six(tower):
    table = tower().do(f"{dummies()}; rig hit 6 6 6; rig evade 1 2; rig damage 1 2 3 4 5; attack e1 fate 1")
    assert enemy(table)["hp"] == 100 - (15 + 18 - 8)


def test_t19_a_melee_attack_moves_in_if_the_move_is_unspent(tower):
    table = tower().do(f"{dummies()}; attack e1; attack e1; withdraw")
    places = table.state["combat"]["engagements"]
    assert places["アリス"] == places["e1"] != places["クロエ"]
    assert "cannot be the target" in table.refusal("attack e1")
    assert "spent" in table.refusal("engage e1")


def test_t19_a_mob_counts_three_a_die(tower):
    table = tower().do(dummies(figures="mob on hit 3D+5"))
    table.do("rig hit 2 3; attack e1; pass; pass; pass; rig evade 3 4; rig damage 2 2; attack アリス")
    assert (table.rolls("hit"), table.rolls("evade", "target")) == ([11], [14])
    assert (enemy(table)["hp"], hero(table)["hp"]) == (100, 46)


def test_t19_surprise_costs_a_die_in_the_first_round_only(tower):
    blow = f"{ENEMY_S_TURN}; rig hit 2 3; attack アリス"
    table = tower().do(f"{QUIET}; {dummies(start='fight event surprised')}")
    table.do(f"{times(2, 'rig intrusion 4 4')}; {times(2, blow)}")
    assert [len(faces) for faces in table.rolls("evade", "faces")] == [1, 2]


def test_t19_the_fallen_get_up_and_wounds_last_into_the_next_fight(tower):
    table = tower().do(f"{QUIET}; {dummies()}; damage ダン 99; damage アリス 15; win; {QUIET}; {dummies()}")
    assert (pool(table, "hp"), list(table.state["combat"]["enemies"])) == ([45, 67, 45, 1], ["e1"])


def test_t19_each_beaten_enemy_rolls_its_drop(tower):
    table = tower().do(f"{dummies(10, 3)}; rig drop 2 3; rig drop 3 3; rig drop 4 5; win")
    assert [item["value"] for item in table.state["items"]] == [300, 1000]


def test_t19_a_party_all_down_is_carried_to_town_with_its_experience(tower):
    table = tower(floor=3).do(f"{QUIET}; {dummies(8, 2)}; damage e1 100; damage all 99")
    assert (table.state["phase"], table.state["xp"]["total"], pool(table, "hp")) == (
        "town",
        17,
        [60, 67, 45, 51],
    )


def test_t19_a_player_acts_only_on_their_own_turn(tower):
    table = tower().do(dummies())
    assert "アリス's turn" in table.refusal("attack e1", player("ダン"))
    assert table.do("pass", player("アリス")).state["combat"]["turn"] == "クロエ"


@pytest.mark.parametrize(("rule", "turn", "attacks"), [("gm", "e1", 0), ("auto", "アリス", 1)])
def test_t19_enemies_wait_for_the_gm_unless_automatic(tower, rule, turn, attacks):
    table = tower(f"enemy_turns={rule}").do(dummies(figures="initiative 50"))
    assert (table.state["combat"]["turn"], len(table.rolls("hit"))) == (turn, attacks)


def test_t19_with_players_dice_only_theirs_are_typed(tower):
    table = tower("dice=players").do(f"{dummies(figures='evade 1D')}; attack e1; choose 5 5; choose 3 4")
    assert (table.pending, enemy(table)["hp"]) == (None, 83)


def test_t19_damage_and_healing_by_hand(tower):
    table = tower().do(
        "damage アリス アリス 25 physical; damage ボリス 25 magic; damage クロエ 25; damage ダン 9 mp"
    )
    assert (pool(table, "hp"), hero(table, "ダン")["mp"]) == ([45, 47, 20, 51], 51)
    assert pool(table.do("rig heal 6 6; heal all 2D+5"), "hp") == [60, 64, 37, 51]


def test_t19_an_effect_lasts_its_rounds(tower):
    table = tower().do(f"{dummies()}; effect アリス 呪い hit -2 hp -4 rounds 2; rig hit 3 3; attack e1")
    table.do(f"{times(3, 'cleanup')}; rig hit 3 3; attack e1")
    assert (table.rolls("hit"), hero(table)["hp"], hero(table)["statuses"]) == ([10, 12], 52, [])


def test_t19_the_stunned_lose_a_turn(tower):
    assert tower().do(f"{dummies()}; effect クロエ 眠り stunned; pass").state["combat"]["turn"] == "ダン"


def test_an_enemy_is_typed_as_it_is_shown_and_a_master_has_no_letter(tower):
    table = tower().do(f"{QUIET}; {dummies(count=2)}; rig damage 2 2; damage 案山子Ｂ 2d6 + 3")
    assert (enemy(table, "e1")["hp"], enemy(table, "e2")["hp"]) == (100, 93)
    table.do("rig encounter 1 1; chart encounter")
    assert [one["label"] for one in table.client().view().board["enemies"]] == ["暴食の血虎"]


def test_a_melee_is_offered_by_the_name_of_an_opponent_in_it(tower):
    table = tower().do(f"{QUIET}; {dummies()}; engage e1; pass")
    assert [move.line for move in table.client().moves() if move.line.startswith("engage")] == ["engage e1"]
