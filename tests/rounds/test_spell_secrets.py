"""Twin tables, one with a hidden monster: areas, reactions and concentration must not tell them apart."""

import pytest
from rounds.scripts import ALICE, BORIS, DUMMY, FIELD, IN_ORDER, of
from rounds.watching import all_that_is_shown
from tables import player
from tiers import slow_except

from tansaku._engine.seats import LEADER

SEATS = (player(ALICE), player(BORIS), LEADER)
ASKED = (
    "help",
    "status",
    "sheet",
    "sight",
    "map",
    "copy 50",
    "log 99",
    "aim fireball 9,9",
    "sheet B",
    "spells B",
)
STARTS = ("cast ", "cast fireball ", "react ", "drop ", "order ", "aim web ")
STAGE = f"place p1 0,0; place p2 0,1; place p3 1,0; place p4 1,1; {DUMMY} at 9,8; reveal all"
UNSEEN = "set e2 passive_stealth 99; set e2 initiative -30; " + "; ".join(
    f"cover e2 p{n} total" for n in range(1, 5)
)


def twins(casters, hidden, rows=FIELD):
    plain, haunted = (
        casters(rows=rows, seed=1).do(STAGE if rows else f"{DUMMY}; reveal all") for _ in range(2)
    )
    return plain, haunted.do(f"{hidden}; {UNSEEN}")


def play(plain, haunted, script):
    for line in script.split(";"):
        plain.do(line)
        haunted.do(line)
        while haunted.state["turn"] == "e2":
            haunted.do("end")
    for seat in SEATS:
        assert all_that_is_shown(haunted, seat, ASKED, STARTS) == all_that_is_shown(
            plain, seat, ASKED, STARTS
        )


@pytest.mark.parametrize(
    "spell",
    slow_except(
        ["fireball", "web", "sleep", "hypnotic-pattern", "shatter", "fog-cloud", "grease"],
        "fireball",
        "web",
        "sleep",
    ),
)
@pytest.mark.parametrize("hp", slow_except([3, 200], 3))
def test_r29_an_area_tells_its_caster_nothing_of_one_that_it_strikes(casters, spell, hp):
    plain, haunted = twins(casters, f"creature 幽霊 10 {hp} at 9,9")
    play(plain, haunted, f"learn p1 {spell} alarm; {IN_ORDER}; cast {spell} 9,9; end; end; end; end; end")
    assert haunted.log() != plain.log() and haunted.log().count("幽霊") > 8


def test_r29_an_area_that_catches_only_the_hidden_reads_as_an_empty_one(casters):
    plain, haunted = twins(casters, "creature 幽霊 10 50 at 2,13")
    play(plain, haunted, f"learn p1 hypnotic-pattern; {IN_ORDER}; rig save 1; cast hypnotic-pattern 2,12")
    assert (of(haunted, "e2", "effects"), of(plain, ALICE, "concentrating")) == (
        ["hypnotic-pattern"],
        "hypnotic-pattern",
    )


def test_r29_a_hidden_monster_added_by_the_gm_shows_nothing(casters):
    plain, haunted = twins(casters, "creature 幽霊 10 200", rows=None)
    for table in (plain, haunted):
        table.do(f"{IN_ORDER}; cast fireball e1")
    play(plain, haunted.do("include e2"), "end")
    assert of(haunted, "e2", "hp") < 200


def test_r30_a_hidden_mage_neither_pauses_the_table_nor_counters_unbidden(casters):
    plain, haunted = twins(casters, "spawn mage at 5,5")
    haunted.do("cover e2 p1 none; reveal e2 p1")
    play(plain, haunted, f"{IN_ORDER}; cast magic-missile e1")
    assert of(haunted, "e2", "slots")["3"] == 3


def test_r30_a_hidden_monster_still_guards_itself_and_keeps_its_concentration_in_secret(casters):
    plain, haunted = twins(casters, "spawn adult-red-dragon at 9,9; learn e2 bless; set e2 slots 1 1")
    for table in (plain, haunted):
        table.do("set e1 hp 999; learn p1 shatter")
    haunted.do(f"set e2 save con -30; set e2 initiative 40; {IN_ORDER}; cast bless e2; end")
    play(plain.do(IN_ORDER), haunted, "cast shatter 9,9")
    assert (len(haunted.rolls("concentration")), haunted.pending) == (1, None)
    assert of(haunted, "e2", "concentrating") == "bless"  # by its Legendary Resistance


def test_r32_a_hidden_ally_gives_a_wolf_no_second_die(casters):
    table = casters().do(
        "spawn wolf 2; reveal p4 e1; reveal e1 p4; distance p4 e1 5; distance p4 e2 5; set e1 initiative 40"
    )
    assert len(table.do(f"{IN_ORDER}; attack p4").rolls("attack", "faces")[0]) == 1


def test_r29_no_player_is_asked_for_the_dice_of_an_area_on_a_hidden_monster(casters):
    plain, haunted = twins(casters, "creature 幽霊 10 200 at 2,2")
    play(
        plain,
        haunted,
        f"learn p1 spirit-guardians; {IN_ORDER}; cast spirit-guardians; rule dice=players" + "; end" * 5,
    )
    assert (haunted.pending, of(haunted, "e2", "hp") < 200) == (None, True)
