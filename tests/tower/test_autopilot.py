"""The built-in player does what a person would."""

import pytest
from tables import PARTIES
from tiers import slow_except
from tower.scripts import QUIET

from tansaku._engine.seats import LEADER


@pytest.fixture
def solo(start_table):
    return lambda *rules, **options: start_table("tower", preset="solo", rules=rules, **options)


def test_it_hides_from_an_foe_that_it_cannot_beat_and_fights_one_that_it_can(solo):
    assert solo().do("rig event 1; rig encounter 1 1; next; auto").pending["id"] == "fate"
    strong = solo().do(
        "; ".join(f"set p{n} damage 200; set p{n} hit 40; set p{n} hp 900" for n in range(1, 5))
    )
    assert strong.do("rig event 1; rig encounter 1 1; next; auto").state["phase"] == "combat"


def test_it_spends_fate_on_a_check_that_it_could_not_hide_after(solo):
    table = solo().do(f"{QUIET}; set intrusion 8; enemy add 鼠 1; fight; choose quick; choose suggest; auto")
    assert len(table.rolls("intrusion", "faces")[0]) > 2


def test_it_heals_the_badly_hurt_before_going_on(solo):
    table = solo().do(f"{QUIET}; set ルチア hp 8; auto")
    assert (table.state["area"], table.state["party"]["ルチア"]["hp"] > 8) == (1, True)


@pytest.mark.parametrize(("policy", "phase"), [("cautious", "town"), ("bold", "explore")])
def test_the_cautious_go_home_sooner(solo, policy, phase):
    table = solo(f"policy={policy}", party=[PARTIES / "tower.csv"]).do(QUIET)
    assert (
        table.do("; ".join(f"set p{n} hp 20" for n in range(1, 5)) + "; rig event 3; auto").state["phase"]
        == phase
    )


def test_it_steps_away_and_runs_from_a_hopeless_fight(solo):
    table = solo("enemy_turns=gm").do(
        f"{QUIET}; enemy add 巨人 14 hp 5000 damage 90 initiative 99; fight event"
    )
    assert table.do("engage p1; pass; auto").rolls("flee", "target") == [28 - 20]


def test_an_enemy_finishes_off_the_easiest_prey(solo):
    table = solo().do(f"{QUIET}; ask all never; ask all reactions off; set ルチア hp 5; set ガルド mp 0")
    assert "の攻撃 → ルチア" in table.do("enemy add 射手 5 ranged on initiative 99; fight event").log()


def test_in_town_it_sells_levels_up_takes_requests_and_shops_before_setting_out(solo):
    table = solo().do("give 宝石 5 2000; set p1 xp 50")
    while table.state["phase"] == "town":
        table.do("auto")
    warrior = table.state["party"]["ガルド"]
    assert (warrior["level"], len(table.state["requests"])) == (6, 3)
    assert any(hero["gear"] for hero in table.state["party"].values())
    assert "宝石" not in [item["name"] for item in table.state["items"]]


def test_it_hands_in_what_a_request_asks_for_rather_than_selling_it(solo):
    table = solo().do("give 虫入りの琥珀 1 300")
    while table.state["phase"] == "town":
        table.do("auto")
    assert "依頼「琥珀の求婚」の報酬" in table.log()
    assert "を売って" not in table.log()


def test_auto_plays_a_fight_or_a_floor_as_one_line(solo):
    table = solo().do(f"{QUIET}; enemy add 鼠 1 3; fight event; auto fight")
    assert table.state["combat"] is None
    assert table.do("undo").state["combat"]["round"] == 1
    assert solo().do(f"{QUIET}; auto floor").state["floor"] == 2


@pytest.mark.parametrize("line", ["delegate except ルチア", "auto ガルド ミナ セト"])
def test_one_person_plays_one_character(solo, line):
    table = (
        solo().do(line, LEADER).do(f"{QUIET}; ask all never; enemy add 案山子 1 hp 900 damage 0; fight event")
    )
    assert table.state["combat"]["turn"] == "ルチア"
    assert (table.do("pass", LEADER).state["combat"]["turn"], table.state["combat"]["round"]) == ("ルチア", 2)


@pytest.mark.parametrize("policy", slow_except(["cautious", "bold"], "cautious"))
@pytest.mark.parametrize("party", [(), (PARTIES / "tower.csv",)], ids=["sample", "no skills"])
def test_300_lines_make_an_adventure(solo, party, policy):
    table = solo(f"policy={policy}", party=party).do("; ".join(["auto"] * 300))
    tower = table.table.now().state
    assert max(tower.annals.highest_floor, tower.floor) >= 4
    assert all(word in table.log() for word in ("依頼", "簡易戦闘で勝利", "入手"))


def test_t19_a_once_a_round_reaction_is_offered_again_in_the_next_round(solo):
    table = solo("enemy_turns=gm", "fate=never").do(f"{QUIET}; set ガルド mp 0; set セト hp 999")
    table.do("enemy add 甲 5 2 hit 50 damage 30 initiative 99; fight event")
    table.do("rig hit 3 3; rig evade 1 2; attack セト")
    assert table.do("choose shield_of_light; rig hit 3 3; rig evade 1 2; attack セト").pending is None
    assert (
        table.do("rig intrusion 6 6; cleanup; rig hit 3 3; rig evade 1 2; attack セト").pending["id"]
        == "reaction"
    )


def test_it_stays_to_heal_rather_than_go_home_with_mp_to_spare(solo):
    table = solo().do(f"{QUIET}; " + "; ".join(f"set p{n} hp 15" for n in range(1, 5)))
    table.do("rig intrusion 6 6; " + "; ".join(["auto"] * 5))
    assert (table.state["phase"], table.state["area"]) == ("explore", 1)
    assert table.log().count("《癒しの祈り》") >= 2


def test_only_the_half_who_must_hide_spend_fate_beforehand(solo):
    table = solo(floor=11).do("rig event 1; rig encounter 1 1; next; choose hide")
    while table.pending and table.pending["id"] == "fate":
        table.do("auto")
    assert 1 <= sum(len(faces) > 2 for faces in table.rolls("hide", "faces")) <= 2


def test_it_strikes_a_boss_that_one_more_blow_would_fell(solo):
    table = solo("enemy_turns=gm", floor=5).do("next; set e1 hp 20; set p1 hp 0; set p3 hp 0; set p4 hp 0")
    table.do("set p2 hp 1; set p2 mp 15; auto")
    assert "ミナの攻撃" in table.log()


def test_it_replaces_weak_potions_once_it_can_afford_better(solo):
    table = solo(floor=6).do("set gold 20000")
    while table.state["phase"] == "town":
        table.do("auto")
    assert "すみれのシロップ" in [item["name"] for item in table.state["items"]]


def test_it_keeps_spare_gear_that_shares_a_name_with_something_worthless(start_table, tmp_path):
    pack = tmp_path / "rags.toml"
    pack.write_text('[items.rag]\nname = "Rag"\nslot = "accessory"\nvalue = 5\n', "utf-8")
    table = start_table("tower", packs=[pack]).do("give Rag; give Rag 1 0; auto; auto; auto; auto; auto")
    assert [item["name"] for item in table.state["items"]].count("Rag") == 2
