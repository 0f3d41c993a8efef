"""Exact chances: against every throw of the real rules, by hand, and by what each seat knows."""

from itertools import product
from random import Random

import pytest
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, BORIS_FIRST, FIELD, MELEE, OGRE, initiative
from tables import player

from tansaku._engine.codec import clone
from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._engine.simulation import Simulation
from tansaku._games.rounds.game import GAME as ROUNDS

FLAME = "power p1 Flame spell dc dex 13 damage 4 fire range 60"
HELD = "set p1 held_by e1"
FLED = f"{OGRE}; reveal all; {initiative(2, 1, 20)}; flee; end; end"


def chances(table, seat=GM):
    return table.client(seat, "en").view().board["chances"]


def listed(table, seat=GM):
    return {odds.label: odds.chance for odds in table.client(seat, "en").view().odds}


class Scripted(Simulation):
    """The d20s fall as listed, and then at random. It notes what came of them."""

    def __init__(self, referee, d20s, generator):
        super().__init__(ROUNDS.autopilot, clone(referee.state), referee.content, generator)
        self.d20s, self.told = list(d20s), set()

    def throw(self, roll_id, dice, by=None, **rest):
        roll = super().throw(roll_id, dice, by, **rest)
        if dice.sides == 20:
            roll.faces = [self.d20s.pop() if self.d20s else face for face in roll.faces]
        return roll

    def tell(self, kind, /, **_):
        self.told.add(kind)


def share(table, line, success, throws):
    referee, generator, successes = table.table.now(), Random(1), 0
    words = referee.situation(GM).reader(line)
    move = referee.read(table.table.commands.take(words), words)
    for d20s in throws:
        play = Scripted(referee, d20s, generator)
        move.apply(play)
        successes += success in play.told
    return successes / len(throws)


RAPIER, BURN = "use レイピア e1", "use Flame e1"
TWO_DICE = [
    ("", RAPIER, "health.hurt", 0.7),
    ("set e1 ac 40", RAPIER, "health.hurt", 0.05),
    ("set e1 ac 0", RAPIER, "health.hurt", 0.95),
    ("conceal e1 p1", RAPIER, "health.hurt", 0.91),
    ("condition p1 poisoned; cover p1 e1 half", RAPIER, "health.hurt", 0.36),
    ("condition p1 poisoned; condition e1 prone; cover p1 e1 three-quarters", RAPIER, "health.hurt", 0.45),
    ("distance p1 e1 90; set p1 range 80/320", RAPIER, "health.hurt", 0.49),
    (f"{FLAME}; set e1 dex 14; cover p1 e1 half", BURN, "health.hurt", 0.4),
    (f"{FLAME}; set e1 save dex 20; condition e1 paralysed", BURN, "health.hurt", 1),
    (f"{FLAME}; set e1 save dex 12", BURN, "health.hurt", 0),
    ("condition e1 paralysed", "capture e1", "capture.taken", 0.91),
    ("rule capture_range=any; distance p1 e1 90; set p1 range 80/320", "capture e1", "capture.taken", 0.49),
    (f"{HELD}; set e1 athletics 5", "escape", "capture.escaped", 0.475),
    ("damage p2 12; condition p1 poisoned", f"stabilise {BORIS}", "health.stable", 0.36),
]


@pytest.mark.parametrize(("setting", "line", "success", "by_hand"), TWO_DICE)
def test_a_chance_is_the_share_of_all_throws_that_succeed(rounds, setting, line, success, by_hand):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; {setting}")
    every_throw = list(product(range(1, 21), repeat=2))
    assert chances(table)[line] == pytest.approx(by_hand) == share(table, line, success, every_throw)


def test_a_dodging_target_is_harder_to_hit_and_to_burn(rounds):
    table = rounds().do(f"{MELEE}; {FLAME}; {initiative(10, 5, 20)}; dodge; end")
    assert (chances(table)[RAPIER], chances(table)[BURN]) == pytest.approx((0.49, 0.36))


@pytest.mark.parametrize(
    ("script", "line", "success"),
    [
        (
            f"{MELEE}; {BORIS_FIRST}; assist p1; end; {HELD}; condition e1 poisoned",
            "escape",
            "capture.escaped",
        ),
        (f"{FLED}; set e1 stealth 3; set e1 dex 18; {ALICE_FIRST}", "pursue e1 Perception", "pursuit.caught"),
        (f"{FLED}; condition p1 poisoned; {ALICE_FIRST}", "pursue e1 Perception", "pursuit.caught"),
    ],
)
def test_a_contest_agrees_with_simulation(rounds, script, line, success):
    table = rounds().do(script)
    assert share(table, line, success, [()] * 1500) == pytest.approx(chances(table)[line], abs=0.035)


def test_the_list_is_short_and_starts_with_the_nearest(rounds):
    table = rounds().do(f"{OGRE} count 9; reveal all; {FLAME}; distance p1 e4 5; {initiative(20, *[1] * 10)}")
    assert list(listed(table)) == [
        "レイピア hits 鬼 D [e4]",
        "鬼 D [e4] fails to save against Flame",
        "Capture 鬼 D [e4]",
        "鬼 A [e1] fails to save against Flame",
        "鬼 B [e2] fails to save against Flame",
    ]


def test_a_captor_is_told_the_chance_of_an_escape(rounds):
    table = rounds().do(f"{MELEE}; {BORIS_FIRST}; rig attack 19; capture e1")
    assert listed(table) == {"鬼 A [e1] breaks free on its turn": pytest.approx(105 / 400)}


@pytest.mark.parametrize("seat", [player(ALICE), LEADER])
@pytest.mark.parametrize(
    ("script", "secret"),
    [
        (f"{MELEE}; {ALICE_FIRST}", "conceal e1 p1"),
        (f"{MELEE}; {FLAME}; {ALICE_FIRST}", "set e1 save dex 5"),
        (f"{MELEE}; {FLAME}; {ALICE_FIRST}", "set e1 dex 18"),
        (f"{MELEE}; {ALICE_FIRST}; {HELD}", "set e1 str 20"),
        (f"{FLED}; {ALICE_FIRST}", "set e1 cha 20"),
        # Only one who has noticed the archer spoils her aim.
        (f"{MELEE}; {OGRE}; reveal all; set p1 range 80; {initiative(20, 1, 1, 1)}", "conceal e1 p1"),
    ],
)
def test_a_secret_changes_the_gms_odds_and_not_a_players(rounds, script, secret, seat):
    table = rounds().do(script)
    before, true = (listed(table, seat), chances(table, seat)), chances(table)
    table.do(secret)
    assert all(before)
    assert (listed(table, seat), chances(table, seat)) == before
    assert chances(table) != true


def test_a_player_gets_both_cases_until_the_foe_is_hurt(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}")
    plain = {"レイピア hits 鬼 A": 0.7, "Capture 鬼 A": 0.7}
    assert listed(table, player(ALICE)) == plain | {"レイピア hits if you are unnoticed": 0.91}
    assert listed(table.do("damage e1 1"), player(ALICE)) == plain


def test_a_skill_on_the_monsters_sheet_counts_for_a_player(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; {HELD}; set e1 athletics 5")
    assert chances(table, player(ALICE))["escape"] == pytest.approx(0.475)


def test_an_unseen_captor_gives_no_odds(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; {HELD}; conceal p1 e1")
    assert (listed(table, player(ALICE)), list(chances(table))) == ({}, ["escape"])


def test_only_whoever_has_the_turn_gets_odds(rounds):
    table = rounds(rows=FIELD).do(f"place p1 3,3; place p2 9,9; {OGRE} at 4,3; reveal all; {ALICE_FIRST}")
    seats = (GM, LEADER, player(ALICE), player(BORIS), ONLOOKER)
    assert [bool(listed(table, seat)) for seat in seats] == [True, True, True, False, False]
    assert [bool(listed(table.do("end; end"), GM)), listed(table, LEADER)] == [True, {}]


def test_an_opportunity_attack_shows_its_chance_and_not_whether_one_is_noticed(rounds):
    table = rounds().do(f"{MELEE}; conceal e1 p1; {initiative(2, 1, 20)}; flee")
    assert [option.chance for option in table.client(player(ALICE)).prompt().options] == [0.7, None]


def test_the_gm_can_turn_odds_off(rounds):
    table = rounds().do(f"{MELEE}; {ALICE_FIRST}; rule odds=off")
    assert (listed(table), chances(table), chances(table, player(ALICE))) == ({}, {}, {})
