"""With no GM, monsters go only by what they have discovered."""

import pytest
from rounds.looking import scene_of
from rounds.scripts import initiative
from tables import PARTIES
from tiers import slow_except

MONSTER_FIRST = initiative(1, 1, 20)


@pytest.fixture
def solo(start_table):
    def open_one(*rules, **options):
        return start_table(
            "rounds", **{"preset": "solo", "rules": rules, "party": [PARTIES / "rounds.csv"], **options}
        )

    return open_one


def test_a_monster_that_has_found_nobody_searches_and_does_not_attack(solo):
    table = solo().do(f"rig wander 2; wander half 1; distance ボリス e1 5; rig perception 1; {MONSTER_FIRST}")
    assert (table.rolls("perception", "who"), table.rolls("attack")) == (["e1"], [])


def test_a_monster_attacks_the_one_it_has_found_though_another_is_nearer(solo):
    table = solo().do("rig wander 2; wander half 1; distance アリス e1 5; reveal e1 ボリス")
    assert "→ ボリス" in table.do(MONSTER_FIRST).log()


def test_a_monster_too_far_to_strike_sneaks_closer(solo):
    table = (
        solo().do("rig wander 2; wander half 1; distance ボリス e1 100; reveal e1 ボリス").do(MONSTER_FIRST)
    )
    assert table.rolls("stealth", "who") == ["e1"]
    assert scene_of(table).distances["e1"]["ボリス"] == 40


def test_a_captive_struggles_and_a_beaten_monster_runs(solo):
    table = solo().do("rig wander 2; wander half 1; reveal all; distance アリス e1 5; set e1 hp 2")
    table.do("rig initiative 20; rig initiative 1; rig initiative 10; round; rig attack 19; capture e1")
    table.do("rig escape 20; rig hold 1; end; choose skip")
    assert table.rolls("escape") == [20]
    assert "逃走を宣言" in table.log()


def test_the_party_tends_its_fallen_and_rests_when_hurt(solo):
    table = solo("wandering=gm", party=()).do("set ニコ hp 0")
    table.do("rig initiative 1; rig initiative 1; rig initiative 20; rig initiative 1; round; auto")
    assert table.state["creatures"]["ニコ"]["hp"] > 0
    table.do("set ニコ hp 3; auto round; auto; auto")
    assert (table.state["short_rests"], table.rolls("hit_die", "who")) == (1, ["ニコ"])


@pytest.mark.parametrize("terrain", slow_except([None, "rooms", "cave"], "rooms"))
def test_a_day_with_no_gm_meets_and_beats_monsters(solo, terrain):
    table = solo(party=(), map=terrain).do("rig wandering 1; " + "; ".join(["auto"] * 200))
    assert "を倒した！" in table.log()
    assert table.state["round"] > 15


def test_the_party_does_not_kill_its_own_captive(solo):
    table = solo("enemy_turns=gm").do("rig wander 2; wander half 1; reveal all; distance アリス e1 5")
    table.do(
        "rig initiative 20; rig initiative 10; rig initiative 1; round; rig attack 19; capture e1; end; auto"
    )
    assert (len(table.rolls("attack")), table.state["turn"]) == (1, "e1")
