"""The built-in player with spells, features and the SRD's monsters."""

from rounds.scripts import ALICE, BORIS, CHLOE, DAN, DUMMY, FIELD, IN_ORDER, of
from tables import PARTIES

CORNER = "place p1 0,0; place p2 0,1; place p3 1,0; place p4 1,1"


def test_it_lays_a_fireball_on_a_crowd_and_clear_of_its_friends(casters):
    table = casters(rows=FIELD).do(
        f"{CORNER}; place p4 6,7; {DUMMY} count 4 at 8,8; reveal all; {IN_ORDER}; auto"
    )
    assert of(table, ALICE, "slots")["3"] == 1
    assert [of(table, f"e{number}", "hp") < 100 for number in range(1, 5)] == [True] * 4
    assert of(table, DAN, "hp") == 55


def test_it_aims_by_what_it_knows_and_not_at_the_undiscovered(casters):
    def aimed(hidden):
        table = casters(rows=FIELD).do(
            f"{CORNER}; {DUMMY} count 3 at 8,8; reveal all; {hidden}; {IN_ORDER}; auto"
        )
        return [line for line in table.log().splitlines() if "アリスの" in line and "→" in line]

    assert aimed("creature 影 10 50 passive_stealth 99 initiative -20 count 5 at 12,12") == aimed("") != []


def test_it_spends_no_slot_on_what_a_cantrip_would_fell(casters):
    table = casters().do(f"{DUMMY}; set e1 hp 3; reveal all; {IN_ORDER}; auto")
    assert (of(table, ALICE, "slots"), len(table.rolls("attack"))) == ({"1": 4, "2": 3, "3": 2}, 1)


def test_it_keeps_the_concentration_that_it_has(casters):
    table = casters().do(f"{DUMMY} count 2; cast p2 bless p3 p4; reveal all; {IN_ORDER}; end; auto")
    assert of(table, BORIS, "concentrating") == "bless"


def test_it_raises_the_fallen_with_a_word_and_then_casts_a_cantrip(casters):
    table = casters().do(f"{DUMMY}; reveal all; set p4 hp 0; {IN_ORDER}; end; auto")
    assert (of(table, DAN, "hp") > 0, of(table, BORIS, "slots")["1"], table.rolls("save", "who")) == (
        True,
        3,
        ["e1"],
    )


def test_it_rages_before_it_strikes(casters):
    table = casters().do(f"{DUMMY} count 3; reveal all; {IN_ORDER}; end; end; end; rig attack 15 15; auto")
    log = table.log(language="en")
    assert log.index("Rage") < log.index("ダン attacks")


def test_it_smites_on_a_critical_hit_and_not_on_one_nearly_dead(casters):
    def slots(hp, face):
        script = (
            f"order p3 all auto; {DUMMY}; set e1 hp {hp}; reveal all; distance p3 e1 5; {IN_ORDER}; end; end"
        )
        return of(casters().do(f"{script}; rig attack {face}; rig damage 1 1; attack e1"), CHLOE, "slots")

    assert (sum(slots(100, 20).values()), sum(slots(8, 15).values())) == (5, 6)


def test_r32_a_dragon_breathes_and_takes_legendary_actions(casters):
    table = casters("enemy_turns=auto").do(
        "order p1 all never; spawn adult-red-dragon; reveal all; set e1 initiative -20"
    )
    table.do(";".join(f"distance p{number} e1 10" for number in range(1, 5)) + f"; {IN_ORDER}; end")
    assert "Legendary actions" in table.log(language="en")
    assert "Fire Breath" in table.do("auto round").log(language="en")


def test_r32_a_mage_casts_and_counters(casters):
    table = casters("enemy_turns=auto").do(
        f"spawn mage; reveal all; set e1 initiative -20; {IN_ORDER}; cast fireball e1"
    )
    assert (of(table, "e1", "hp"), of(table, "e1", "slots")["3"], of(table, ALICE, "slots")["3"]) == (
        40,
        2,
        1,
    )
    assert sum(of(table.do("end; end; end; end"), "e1", "slots").values()) < 13


def test_between_rounds_it_brings_round_the_fallen_and_puts_on_mage_armour(casters):
    table = casters().do("learn p1 mage-armor; damage p4 55; rest short; auto; auto")
    assert (of(table, ALICE, "ac"), of(table, DAN, "hp") > 0) == (15, True)


def test_r32_a_goblin_shoots_from_where_it_stands(casters):
    table = casters(rows=FIELD).do(
        f"{CORNER}; spawn goblin at 5,1; set e1 initiative 30; reveal all; {IN_ORDER}; auto"
    )
    assert (of(table, "e1", "at"), "Shortbow" in table.log(language="en")) == ([5, 1], True)


def test_it_gets_up_before_it_casts(casters):
    table = casters().do(f"{DUMMY}; reveal all; condition p1 prone; {IN_ORDER}; auto")
    assert (of(table, ALICE, "conditions"), "isadvantage" in table.log(language="en")) == ([], False)


def test_it_walks_on_to_a_second_foe_between_its_attacks(casters):
    foes = "creature 的 5 1 count 2 initiative -20; place e1 2,2; place e2 6,2; reveal all"
    table = casters(rows=FIELD).do(f"{CORNER}; {foes}; {IN_ORDER}; end; end; end; auto")
    while table.state["turn"] == DAN:
        table.do("auto")
    assert (of(table, "e1", "hp"), of(table, "e2", "hp")) == (0, 0)


def test_it_does_not_preserve_the_life_of_those_at_half_their_hp(rounds, tmp_path):
    party = tmp_path / "life.csv"
    party.write_text(
        (PARTIES / "casters.csv").read_text("utf-8").replace("クレリック", "クレリック（生命の領域）"),
        "utf-8",
    )

    def is_used(*left):
        hurt = "; ".join(f"set p{place} hp {hp}" for place, hp in zip((1, 3, 4), left, strict=True))
        spent = "; ".join(f"set p2 slots {level} 0" for level in (1, 2, 3))
        table = rounds(party=[party]).do(f"{DUMMY}; reveal all; {spent}; {hurt}; {IN_ORDER}; end; auto")
        return "Preserve Life" in table.log(language="en")

    assert (is_used(16, 22, 27), is_used(5, 5, 5)) == (False, True)


def test_it_turns_on_the_sleepers_once_no_foe_is_awake(casters):
    foes = "creature 的 10 9 count 2 initiative -20; set e2 hp 1; reveal all"
    table = casters().do(f"{foes}; {IN_ORDER}; rig pool 1 1 1 1 1; cast sleep e2; end; rig save 1; auto")
    assert (of(table, "e1", "hp") < 9, of(table, "e2", "hp")) == (True, 1)
    table.do("set e1 hp 0; rig attack 15 15; rig save 1; auto round")
    assert of(table, "e2", "hp") == 0
