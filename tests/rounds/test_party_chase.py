"""The party's chase and flight (R25)."""

import pytest
from rounds.scripts import ALICE, BORIS, CHLOE, DAN, IN_ORDER, OGRE, finish_round, of
from tables import player

LONG = ["." * 40] * 5
QUARRY = f"{OGRE} initiative 40; reveal all; round; flee"


@pytest.fixture
def chase(casters):
    return finish_round(casters("chase=party").do(QUARRY)).do(IN_ORDER)


@pytest.mark.parametrize(
    ("faces", "presence"),
    [
        ((20,), "here"),
        ((1,), "gone"),
        ((20, 1), "here"),
        ((20, 1, 1), "gone"),
        ((20, 1, 20), "here"),
        ((1, 20, 1, 20), "here"),
    ],
)
def test_r25_at_least_half_of_those_who_join_must_beat_the_quarry(chase, faces, presence):
    chase.do("rig elude 12;" + "".join(f"rig pursue {face};" for face in faces))
    for skill in ("survival", "perception", "athletics", "acrobatics")[: len(faces)]:
        assert chase.rolls("pursue") == []
        chase.do(f"pursue e1 {skill}; end")
    assert (of(finish_round(chase), "e1", "presence"), len(chase.rolls("elude"))) == (presence, 1)


def test_r25_a_tie_does_not_beat_the_other_side(chase):
    chase.do("set p1 survival +0; rig pursue 10; rig elude 10; pursue e1 survival")
    assert of(finish_round(chase), "e1", "presence") == "gone"


def test_r25_each_rolls_a_different_skill(chase):
    chase.do("set p2 survival +20; pursue e1 survival; end")
    assert chase.refusal("pursue e1 survival") == "アリス is using Survival. Choose another skill."
    assert chase.do("pursue A", player(BORIS)).log(language="en").endswith("with Perception.")


def test_r25_a_won_chase_ends_with_the_quarry_in_sight_and_standing(casters):
    table = casters("chase=party", "enemy_turns=auto", rows=LONG)
    table.do(f"{OGRE} initiative 40 at 38,2; set e1 hp 3; reveal all; round")
    finish_round(table).do(f"{IN_ORDER}; rig pursue 20; rig elude 1; pursue e1")
    (x, _), (hero_x, _) = of(finish_round(table), "e1", "at"), of(table, ALICE, "at")
    assert (x - hero_x, "追跡成功！" in table.log(player(ALICE))) == (6, True)
    assert (of(table.do("round"), "e1", "presence"), table.log().count("逃走を宣言")) == ("here", 1)


def test_r25_the_gm_cannot_have_it_flee_again_until_a_round_has_passed(chase):
    finish_round(chase.do("rig pursue 20; rig elude 1; pursue e1")).do("round")
    assert "cornered" in chase.refusal("flee")
    assert of(finish_round(chase).do("round; flee"), "e1", "presence") == "fled"


@pytest.fixture
def flight(casters):
    table = casters("chase=party", "hidden_turns=between").do(
        f"{OGRE} initiative -20; reveal all; {IN_ORDER}"
    )
    return table.do("flee deception")


@pytest.mark.parametrize(("faces", "caught"), [((20, 20, 1, 1), False), ((20, 1, 1, 1), True)])
def test_r25_the_party_in_flight_escapes_or_is_caught_together(flight, faces, caught):
    flight.do(
        "flee; flee; flee; end; round; rig pursue 14;" + "".join(f"rig elude {face};" for face in faces)
    )
    flight.do("set p1 noisy_armour off; set p2 noisy_armour off; set p3 noisy_armour off; pursue p3")
    titles = [
        entry.roll.title
        for entry in flight.client(player(DAN)).log()
        if entry.roll and entry.roll.id == "elude"
    ]
    assert (len({title.split("逃亡")[1] for title in titles}), "ペテン" in titles[0]) == (4, True)
    assert [of(flight, who, "presence") for who in (ALICE, BORIS, CHLOE, DAN)] == ["here"] * 4
    assert of(flight, "e1", "presence") == ("here" if caught else "gone")


def test_r25_two_who_flee_cannot_name_one_skill(flight):
    assert "アリス is using Deception" in flight.refusal("flee deception")
