"""`aim`, and lasting areas as each seat is shown them."""

import pytest
from rounds.looking import answer
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, FIELD, MONSTER_FIRST, OGRE, initiative, of
from tables import player

from tansaku._engine.seats import GM, LEADER

BLAST = "power p1 炎 spell damage 1d6 fire dc dex 15 half range 60 area sphere 10"
SCENE = f"place p1 1,7; place p2 7,8; {OGRE} at 8,7; reveal all; {BLAST}"
CORNER = ["." * 12, "#" * 8 + "." * 4, *["#" * 8 + "..#."] * 6]
SPELLS = "set p1 slots 1 1; set p1 slots 2 1; set p1 slots 4 1; learn p1"


def facts(table, line, seat=GM):
    return next(block.facts for block in answer(table, line, seat) if block.facts)


def caught(table, line, seat=GM):
    return [(one["id"], one["side"], one["chance"]) for one in facts(table, line, seat)["caught"]]


def zones(table, seat):
    return {zone["name"]: zone["squares"] for zone in table.client(seat, "en").view().board["map"]["zones"]}


def test_r29_an_aim_shows_who_is_caught_and_changes_nothing(rounds):
    table = rounds(rows=FIELD).do(f"{SCENE}; {ALICE_FIRST}")
    before = table.state, table.log()
    assert caught(table.do("aim 炎 8,7"), "aim 炎 8,7") == [(BORIS, "ally", 0.7), ("e1", "", 0.7)]
    assert (table.state, table.log()) == before


def test_r29_an_aim_is_drawn_on_the_text_map(rounds):
    table = rounds(rows=["." * 7] * 3).do(f"place p1 0,1; place p2 0,0; {OGRE} at 3,1; reveal all; {BLAST}")
    picture, *_, legend, _, note = answer(table, "狙う　炎　４，１", player(ALICE), "ja")
    assert picture.text.text.splitlines()[1:] == ["0 p2. . .*.*.*.", "1 p1. .*A*.*.*.*", "2 . . . .*.*.*."]
    assert (legend.text.text, "+0" in note.text.text) == ("* 炎の範囲（11マス）", True)


@pytest.mark.parametrize("aim", ["8,7", "10,7", "5,9", "e1", "e1 p2"])
def test_r29_the_cast_strikes_those_whom_the_aim_showed(rounds, aim):
    table = rounds(rows=FIELD).do(f"{SCENE}; {ALICE_FIRST}")
    shown = {who for who, *_ in caught(table, f"aim 炎 {aim}")}
    table.do(f"rig damage 6; use 炎 {aim}")
    assert shown == {who for who in (ALICE, BORIS, "e1") if of(table, who, "hp") < of(table, who, "max_hp")}


def test_r29_the_chance_counts_cover_from_the_middle_and_follows_the_switch(rounds):
    table = rounds(rows=FIELD).do(f"{SCENE}; draw 9,7 three-quarters")
    assert caught(table, "aim 炎 10,7") == [("e1", "", 0.45)]
    assert caught(rounds("odds=off", rows=FIELD).do(SCENE), "aim 炎 10,7") == [("e1", "", None)]


def test_r29_a_player_is_not_told_a_monsters_save(rounds):
    table = rounds(rows=FIELD).do(f"{SCENE}; set e1 dex 20")
    assert [caught(table, "aim 炎 10,7", seat)[0][2] for seat in (GM, player(ALICE))] == [0.45, 0.7]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("aim 炎 14,7", "65 ft away"),
        ("aim 炎 20,7", "off the map"),
        ("aim レイピア 2,7", "has no area"),
    ],
)
def test_r29_an_aim_that_cannot_be_used_is_refused(rounds, line, why):
    assert why in rounds(rows=FIELD).do(f"{SCENE}; {ALICE_FIRST}").refusal(line)


def test_r29_a_player_aims_only_their_own_powers(rounds):
    table = rounds(rows=FIELD).do(f"{SCENE}; {ALICE_FIRST}")
    for line in ("aim 炎 8,7", "aim p1 炎 8,7"):
        assert table.refusal(line, player(BORIS))


@pytest.mark.parametrize("seat", [player(ALICE), LEADER])
@pytest.mark.parametrize("order", [(20, 10, 5, 1), (10, 5, 1, 20)])
def test_r29_an_aim_tells_nothing_of_a_hidden_monster_even_in_its_turn(rounds, seat, order):
    script = f"{SCENE}; {SPELLS} misty-step"
    plain = rounds(rows=FIELD).do(f"{script}; {ALICE_FIRST}")
    haunted = rounds(rows=FIELD).do(f"{script}; {OGRE} at 6,7; {initiative(*order)}")
    for line in ("aim 炎 7,7", "aim misty-step 6,7"):
        assert answer(haunted, line, seat) == answer(plain, line, seat)
    assert "e2" in [who for who, *_ in caught(haunted, "aim p1 炎 7,7")]


def test_r29_an_aim_shows_a_player_no_square_that_is_unseen(rounds):
    table = rounds(rows=CORNER).do(f"place p1 0,0; place p2 1,0; {BLAST}")
    mine, whole = (set(facts(table, "aim 炎 9,0", seat)["squares"]) for seat in (player(ALICE), GM))
    assert "9,0" in mine and "9,2" in whole - mine


def test_r29_aiming_a_blind_teleport_maps_no_walls(rounds):
    table = rounds(rows=CORNER).do(f"place p1 0,0; place p2 1,0; {SPELLS} dimension-door")
    for square in ("9,5", "10,5"):
        assert facts(table, f"aim dimension-door {square}", player(ALICE))["squares"] == []
    assert "no way" in table.refusal("aim dimension-door 10,5")


def test_r29_an_area_with_no_aim_yet_gives_its_range(rounds):
    found = facts(rounds(rows=FIELD).do(SCENE), "aim 炎")
    assert (found["placed"], found["aimed"], found["range"]) == (False, True, 60)


def test_r29_with_no_map_an_aim_lists_those_named(rounds):
    table = rounds().do(f"{OGRE} count 2; reveal all; {BLAST}")
    assert caught(table, "aim 炎 e2") == [("e2", "", 0.7)]


def test_r29_a_lasting_area_is_drawn_with_its_name_on_the_squares_seen(rounds):
    table = rounds(rows=CORNER).do(f"place p1 9,0; place p2 1,0; {SPELLS} web; {initiative(20, 1)}")
    table.do("cast web 9,3")
    assert len(zones(table, GM)["Web"]) == len(zones(table, player(ALICE))["Web"]) > 0
    assert "9,3" not in zones(table, player(BORIS)).get("Web", [])
    picture, *legend = (block.text.text for block in answer(table, "map all"))
    assert ".%.%" in picture and "% Web (difficult terrain)" in legend
    assert zones(table.do("drop"), GM) == {}


def test_r29_an_area_that_a_hidden_monster_carries_is_neither_drawn_nor_gone_round(rounds):
    table = rounds(rows=FIELD).do(f"place p1 1,7; place p2 0,0; {OGRE} at 6,7; {MONSTER_FIRST}")
    table.do("learn e1 spirit-guardians; set e1 slots 3 1; cast spirit-guardians; end")
    assert len(zones(table, player(ALICE))["Spirit Guardians"]) == 49
    table.do("conceal p1 e1")
    bare = rounds(rows=FIELD).do(f"place p1 1,7; place p2 0,0; {initiative(20, 1)}")
    assert table.client(player(ALICE)).view().board["map"] == bare.client(player(ALICE)).view().board["map"]
    assert answer(table, "map all", player(ALICE)) == answer(bare, "map all", player(ALICE))
