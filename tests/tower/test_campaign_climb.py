"""Forks, the F.O.E.'s hunt, a first clearing and what gold buys (T40 to T42)."""

import json

import pytest
from tables import player
from tower.scripts import TIGER
from tower.solo import CONTENT, SET_OUT, beat_boss, inside, kinds, only_ways, way

from tansaku._engine.codec import clone, plain
from tansaku._games.tower.policy.reckoning import foe_risk
from tansaku._games.tower.rules.campaign import hunting

FOE = "rig intrusion 1 1; intrude"
HIDDEN = "rig hide 6 6; " * 4


@pytest.fixture
def forked(tower, tmp_path):
    return lambda *ways, rules=(), **options: tower(
        "forks=on", *rules, packs=only_ways(tmp_path, *ways), **options
    )


def test_without_the_switches_nothing_of_the_campaign_shows(start_table):
    table = start_table("tower", preset="solo").do("next; auto floor; auto floor")
    assert table.state["ways"] == []
    assert not [entry for entry in table.client().log() if entry.rule in {f"T{n}" for n in range(39, 45)}]
    assert plain(inside(table).annals.campaign) == {}


def test_a_way_takes_the_place_of_the_event_roll_and_sets_the_rise(forked):
    table = forked("stillness", "camp", floor=11).do(f"{SET_OUT}; set p1 hp 1")
    assert table.state["intrusion"] == 1
    assert table.do(way(table, "stillness")).state["intrusion"] == 1
    table.do("rig intrusion 6 6; rig heal 1 1 1 1 1 1 1 1; " + way(table, "camp"))
    assert (table.state["intrusion"], table.state["party"]["アリス"]["hp"]) == (5, 9)
    assert len(table.rolls("event")) == 1


def test_a_shortcut_passes_areas_and_is_not_drawn_near_the_stairs(forked):
    table = forked("shortcut", "stillness").do(SET_OUT)
    for area in (4, 7):
        assert table.do("rig intrusion 6 6; " + way(table, "shortcut")).state["area"] == area
    assert [fork.way for fork in inside(table).forks] == ["stillness"]


def test_a_sealed_room_is_fought_in_full_unheard_and_pays_only_if_won(forked):
    table = forked("sealed_room", "stillness").do(SET_OUT)
    table.do(way(table, "sealed_room"))
    assert (table.state["combat"]["kind"], len(table.state["combat"]["enemies"]), table.pending) == (
        "event",
        3,
        None,
    )
    assert table.do("cleanup").state["intrusion"] == 4
    assert "chest.won" in kinds(table.do("set e1 hp 0; set e2 hp 0; set e3 hp 0; win"))
    assert table.rolls("treasure")


def test_a_sign_is_read_by_sense_and_an_unread_one_leaks_nothing(forked):
    def seen(table):
        view = table.client(player("アリス")).view()
        return json.dumps(
            [table.report(player("アリス")), plain(view.board), [m.label for m in table.client().moves()]],
            ensure_ascii=False,
        )

    table = forked("enemies", "stillness").do(
        "; ".join(f"set p{n} sen 0" for n in range(1, 5)) + f"; {SET_OUT}"
    )
    assert [(one["name"], one["intrusion"]) for one in table.state["ways"]] == [(None, 1), (None, 1)]
    assert not any(word in seen(table) for word in ("敵の気配", "静かな道", "stillness"))
    assert {one["name"] for one in table.do("set p3 sen 11").state["ways"]} == {"敵の気配", "静かな道"}
    assert "敵の気配" in seen(table)


@pytest.mark.parametrize(("faces", "read"), [("6 6", True), ("1 2", False)])
def test_a_fork_can_be_scouted_once(forked, faces, read):
    table = forked("enemies", "glint").do("; ".join(f"set p{n} sen 0" for n in range(1, 5)) + f"; {SET_OUT}")
    table.do(f"rig check {faces}; scout")
    assert [bool(one["name"]) for one in table.state["ways"]] == [read, read]
    assert table.state["intrusion"] == 2
    assert "once" in table.refusal("scout")


def test_there_is_no_fork_into_a_visited_area_or_up_to_a_boss(forked):
    table = forked("stillness", "shortcut", floor=4).do(SET_OUT)
    assert table.do(way(table, "stillness") + "; back").state["ways"] == []
    table.do("next")
    while table.state["area"] < 7:
        table.do(way(table, "stillness"))
    assert table.state["ways"] == []
    table.refusal("next 2")


def test_going_back_and_returning_finds_the_same_fork(forked):
    table = forked("stillness", "shortcut").do(SET_OUT)
    ways = table.do(way(table, "stillness") + "; set intrusion 0").state["ways"]
    assert len(ways) == 2 and table.do("back; next; set intrusion 0").state["ways"] == ways


def test_a_fork_is_gone_once_the_gm_has_put_the_boss_next(forked):
    assert forked("stillness", "camp").do(f"{SET_OUT}; set floor 4; set area 7").state["ways"] == []


def test_one_who_is_down_cannot_scout(forked):
    table = forked("enemies", "glint").do("; ".join(f"set p{n} sen 0" for n in range(1, 5)) + f"; {SET_OUT}")
    assert "is down" in table.do("set p1 hp 0").refusal("scout p1")


def test_an_open_event_does_not_come_twice_in_an_expedition(forked):
    table = forked("stillness").do(
        f"{SET_OUT}; rig random 3 3; chart random; rig random 3 3; rig random 3 4; chart random"
    )
    assert table.rolls("random") == [6, 6, 7]


def test_each_escape_by_hiding_makes_the_next_harder_and_bait_undoes_that(tower):
    table = tower("foe_hunt=on").do(f"{SET_OUT}; set intrusion 5; {FOE}")
    assert table.pending["options"] == ["hide", "watch", "bait", "fight"]
    table.do(f"{HIDDEN} choose hide; {FOE}; {HIDDEN} choose watch; {FOE}; choose bait; {FOE}")
    assert table.pending["options"] == ["hide", "watch", "fight"]
    assert table.do(f"{HIDDEN} choose hide").rolls("hide", "target")[::4] == [12, 16, 12]
    assert inside(table).annals.campaign.habits == {1: 1}


def test_bait_draws_the_foe_off_in_the_middle_of_a_fight(tower):
    table = tower("foe_hunt=on").do(f"{SET_OUT}; enemy add 的 3; fight event; rig intrusion 1 1; cleanup")
    assert table.pending["options"] == ["bait", "fight"]
    combat = table.do("choose bait").state["combat"]
    assert (combat["kind"], combat["round"]) == ("event", 2)
    assert table.do("rig intrusion 1 1; cleanup").state["combat"]["kind"] == "foe"


@pytest.mark.parametrize(("rule", "is_away"), [("expedition", False), ("guild", True)])
def test_a_foe_that_the_guild_has_beaten_is_shown_as_away(forked, rule, is_away):
    table = forked("camp", "tracks", rules=[f"foe_defeat={rule}"], guild="暁").do(f"{TIGER}; win; return")
    table.do(f"rule foe_hunt=on; {SET_OUT}; set intrusion 4")
    state = clone(inside(table))
    state.items.append(hunting.bait_for(CONTENT, 1))
    state.annals.campaign.habits[1] = len(CONTENT.habits[1])
    assert hunting.may_hunt(state, CONTENT) != is_away
    assert (foe_risk(state, CONTENT, 20) == 0) == is_away
    assert all(way["passing"] is None for way in table.state["ways"]) == is_away
    assert table.client().view().board["foe_beaten"] == is_away
    assert not table.do("revive 1").client().view().board["foe_beaten"]


def test_a_foe_that_is_read_is_weakened_hunted_and_gone_for_good(tower):
    table = tower("foe_hunt=on").do(SET_OUT)
    for known in range(3):
        assert f"Only {known} of its 3" in table.refusal("hunt")
        table.do(f"{FOE}; {HIDDEN} choose watch")
    combat = table.do("hunt").state["combat"]
    assert (combat["order"][-1], len(combat["enemies"]["e1"]["statuses"]), table.state["items"]) == (
        "e1",
        4,
        [],
    )
    table.do("set e1 hp 0; win; return; " + SET_OUT)
    assert "already beaten" in table.refusal("hunt")
    assert table.do("chart encounter 2").state["combat"] is None
    assert table.do(f"revive 1; return; {SET_OUT}; {FOE}").pending["id"] == "foe"


def test_tracks_teach_a_habit_until_all_are_known(forked):
    table = forked("tracks", "stillness", rules=["foe_hunt=on"]).do(SET_OUT)
    for _ in range(3):
        table.do("set intrusion 0; " + way(table, "tracks"))
    assert inside(table).annals.campaign.habits == {1: 3}
    assert [fork.way for fork in inside(table).forks] == ["stillness"]


def test_a_first_clearing_pays_for_the_next_stratums_level_and_only_once(start_table):
    table = beat_boss(
        start_table("tower", rules=["milestones=on", "fate=never"]).do(f"ask all reactions off; {SET_OUT}"), 5
    )
    assert table.client().moves()[0].line == "return"
    party = table.do("return; levelup all").state["party"]
    assert {(hero["level"], hero["xp"]) for hero in party.values()} == {(CONTENT.strata[2].level, 0)}
    assert table.state["floor"] == 6
    assert beat_boss(table.do(f"start 1; {SET_OUT}"), 5).do("return").state["xp"]["extra"] == 0


def test_a_support_is_bought_by_the_sl_for_every_member(tower):
    table = tower("services=on").do("set gold 3700")
    before = [hero["max_hp"] for hero in table.state["party"].values()]
    table.do("sponsor Camp Kitchen; sponsor まかない当番", player("ダン"))
    assert [hero["max_hp"] - 12 for hero in table.state["party"].values()] == before
    assert "3,600 G, and the purse holds 100 G" in table.refusal("sponsor Camp Kitchen")
    table.refusal("sponsor Guild Banner")


def test_gear_is_made_once_the_shop_has_bought_its_drops(tower):
    table = tower("services=on").do("set gold 2000")
    for _ in range(2):
        table.refusal("buy Moss-Wolf Cloak")
        table.do(f"{SET_OUT}; enemy add 苔オオカミ 5; fight event").do(
            "rig drop 3 4; set e1 hp 0; win; return; sell loot"
        )
    assert table.do("buy Moss-Wolf Cloak p1").state["party"]["アリス"]["gear"] == {
        "armour": "苔オオカミの外套"
    }


def test_the_shop_lists_a_packs_recipe_for_something_that_is_not_worn(tower, tmp_path):
    (tmp_path / "tea.toml").write_text(
        '[wares.tea]\nname = "苔茶"\nstock = 1\nmade_of = "moss_wolf"', "utf-8"
    )
    shown = tower("services=on", packs=[tmp_path / "tea.toml"]).client().submit("shop")
    assert "苔茶" in json.dumps(plain(shown), ensure_ascii=False)


def test_the_lift_goes_to_a_floor_that_was_reached_for_one_expedition(tower):
    table = tower("services=on").do("set gold 1300")
    assert "only to floors" in table.refusal("lift")
    table.do(f"{SET_OUT}; set floor 5; return")
    assert "floors 2 to 4" in table.refusal("lift 5")
    state = table.do("rig event 3; lift").state
    assert (state["floor"], state["area"], state["gold"]) == (4, 1, 100)
    assert table.do("return").state["floor"] == 1
    assert "costs 400 G" in table.refusal("lift 2")
