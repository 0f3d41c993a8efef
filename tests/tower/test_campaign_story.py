"""The story, its rooms and voices, the tips (T43, T44), and whole campaigns."""

import json

import pytest
from playthrough import play_through
from programs import run
from simulations import ask, ran
from tower.solo import CONTENT, SET_OUT, beat_boss, inside, kinds

from tansaku._games.tower.content.campaign_faults import passages
from tansaku._games.tower.studies import campaigns
from tansaku._studies.experiments import Measure
from tansaku._studies.tallies import tally_of
from tansaku._wording import Refusal

EPISODES = sorted(CONTENT.episodes.values(), key=lambda episode: episode.floor)


def to_the_stairs(table, floor):
    return table.do(
        f"set floor {floor}; set area {table.state['areas'] - 1}; set intrusion 0; rig event 3; next"
    )


def recalling(deed):
    return [passage for episode in EPISODES for _, passage in passages(episode) if passage.after == deed]


def test_each_stratum_has_a_chain_and_every_deed_is_remembered():
    assert [episode.floor for episode in EPISODES] == [
        top - back for top in range(5, 26, 5) for back in (3, 1, 0)
    ]
    assert [episode.floor for episode in EPISODES if episode.ending] == [25]
    deeds = [option.id for episode in EPISODES if episode.choice for option in episode.choice.options]
    assert len(set(deeds)) == len(deeds) == 20
    assert all(len(recalling(deed)) >= 2 for deed in deeds)


@pytest.mark.parametrize("pick", [0, 1])
def test_a_chain_is_told_in_order_recalls_the_choices_and_is_paid_in_town(tower, pick):
    first, second, third = EPISODES[:3]
    table = to_the_stairs(tower("story=on").do(SET_OUT), 2)
    assert table.pending["id"] == "story"
    assert second.name.ja in table.do(f"choose {first.choice.options[pick].id}").log()
    to_the_stairs(table.do("rig event 3; rig area_count 6 6; next"), 4).do("set e1 hp 0; set e2 hp 0; win")
    beat_boss(table.do(f"choose {second.choice.options[pick].id}"), 5)
    gold = table.state["gold"]
    assert table.do("return").state["gold"] - gold == first.gold + second.gold + third.gold
    for episode in (first, second):
        taken, passed = (recalling(episode.choice.options[n].id) for n in (pick, 1 - pick))
        assert any(passage.text.ja in table.log() for passage in taken)
        assert not any(passage.text.ja in table.log() for passage in passed)
    assert kinds(table.do(f"{SET_OUT}; return")).count("episode.paid") == 3


def test_a_scene_that_is_fled_waits_at_the_stairs(tower):
    table = to_the_stairs(tower("story=on", floor=4).do(SET_OUT), 4).do("auto; lose")
    assert EPISODES[1].name.ja not in [a.reason.ja for a in inside(table).after_play.earned.requests]
    assert to_the_stairs(table.do(SET_OUT), 4).state["combat"]["kind"] == "event"


def test_the_ending_is_told_once_on_coming_home_from_floor_25(tower):
    table = beat_boss(tower("story=on", floor=24).do(f"rig intrusion 6 6; {SET_OUT}"), 25)
    assert "epilogue.heading" not in kinds(table)
    told = [entry.text for entry in table.do("return").client().log() if entry.kind == "epilogue.passage"]
    assert told[-2:] == [EPISODES[-1].thanks[0].text.ja, EPISODES[-1].ending[-1].text.ja]
    assert kinds(table)[-1] == "epilogue.record"
    beat_boss(table.do(f"rig intrusion 6 6; {SET_OUT}"), 25).do("return")
    assert kinds(table).count("epilogue.record") == 1


def test_a_boss_is_not_away_while_the_story_waits_for_it(tower):
    table = beat_boss(tower(guild="暁").do(SET_OUT), 5).do("return")
    climb = f"{SET_OUT}; set floor 4; set area 7; set intrusion 0; rig intrusion 6 6; next"
    assert table.do(climb).state["combat"] is None
    assert table.do(f"return; rule story=on; {climb}").state["combat"]["kind"] == "boss"


def test_a_board_request_is_not_paid_on_being_taken_and_comes_once(tower):
    amber = "give 虫入りの琥珀"
    assert tower().do(f"{amber}; accept 琥珀の求婚").state["gold"] == 900
    table = tower("story=on").do(f"{amber}; accept 琥珀の求婚; {SET_OUT}; return")
    assert table.state["gold"] == 0
    assert table.do(f"{SET_OUT}; {amber}; return").state["gold"] == 900
    table.do(f"{SET_OUT}; return; " * 4).refusal("accept 琥珀の求婚")


def test_no_room_comes_twice_in_an_expedition_and_none_again_until_all_have(tower):
    every = {room.ja for room in CONTENT.strata[1].areas + CONTENT.rooms[1]}
    table, seen = tower("story=on", "intrusion_step=floor"), []
    for areas in (30, 30, len(every) + 5):
        start = len(table.client().log())
        table.do(SET_OUT)
        for _ in range(areas - 1):  # up and down between floors 1 and 2, short of the story's stairs
            table.do(
                "set intrusion 0; rig event 3; rig area_count 6 6; "
                + ("next" if table.state["floor"] == 1 else "back")
            )
        seen.append([entry.text for entry in table.client().log()[start:] if entry.text in every])
        table.do("return")
    assert [len(rooms) for rooms in seen] == [30, 30, len(every)] == [len(set(rooms)) for rooms in seen]
    assert not set(seen[0]) & set(seen[1])


def test_only_a_character_with_a_voice_speaks(tower):
    table = tower("story=on").do(f"{SET_OUT}; return")
    assert "talk.says" not in kinds(table)
    table.do("voice ダン 心配性; " + f"{SET_OUT}; return; " * 3)
    said = [entry.text for entry in table.client().log() if entry.kind == "talk.says"][1:]
    assert {f"ダン「{line.ja}」" for line in CONTENT.voices["timid"].says["set_out"]} == set(said)
    assert kinds(table.do(f"voice ダン off; {SET_OUT}")).count("talk.says") == 4


def test_each_tip_comes_just_before_it_is_needed_and_once(tower):
    table = tower("tips=on", "fate=ask")
    meeting = "rig count 1; chart encounter 5"
    assert [kind for kind in kinds(table.do(SET_OUT)) if kind.startswith("tip.")] == ["tip.intrusion"]
    assert kinds(table.do(meeting))[-1] == "tip.quick" and table.pending["id"] == "encounter"
    assert kinds(table.do("choose quick; choose suggest"))[-1] == "tip.fate" and table.pending["id"] == "fate"
    table.do(f"rig intrusion 6 6; choose 0; return; {SET_OUT}; {meeting}; choose quick; choose suggest")
    assert sum(kind.startswith("tip.") for kind in kinds(table)) == 3


@pytest.mark.parametrize(
    ("trips", "median"), [([5, 9, None], 7), ([8, 5, 30, None], 8), ([None], None), ([6], 6)]
)
def test_the_median_is_of_the_campaigns_that_were_finished(trips, median):
    runs = [
        {Measure("summary", "", "cleared"): bool(trip)}
        | {Measure("cleared_by", str(n), "cleared_by"): bool(trip) and trip <= n for n in range(1, 31)}
        for trip in trips
    ]
    share = sum(map(bool, trips)) / len(trips)
    assert campaigns.headline(tally_of(runs)) == {"cleared": share, "expeditions": median}


def test_the_flag_turns_the_switches_on_and_a_rule_still_wins():
    rules = (
        ask(scope={"campaign": 1}, preset="solo", rules=["forks=off", "policy=bold"])
        .experiments[0]
        .tower.rules
    )
    assert (rules.classes, rules.story, rules.forks, rules.flee_foe) == ("on", "on", "off", "mercy")
    for scope, rules in (({"campaign": 1, "areas": 3}, []), ({"areas": 3}, ["forks=on"])):
        with pytest.raises(Refusal):
            ask(scope=scope, rules=rules)


@pytest.mark.slow
def test_the_command_line_plays_a_campaign_to_its_end():
    line = "simulate tower --campaign --preset solo --runs 2 --seed 1 --jobs 1 --rule policy=cautious --json"
    found = json.loads(run(*line.split()).stdout)
    assert found["runs"] == 2 and found["cleared"] > 0 and 5 <= found["expeditions"] <= 30


@pytest.mark.slow
def test_care_finishes_the_campaign_and_chance_seldom_does():
    def played(policy):
        simulation = ran(scope={"campaign": 1}, preset="campaign", rules=[f"policy={policy}"], runs=8)
        return simulation.as_json(simulation.findings())

    cautious, random = played("cautious"), played("random")
    assert cautious["cleared"] >= 0.7 and cautious["expeditions"] <= 12
    assert random["cleared"] <= cautious["cleared"] / 2


MEDDLING = [
    *(
        f"rule {key}={value}"
        for key in ("classes", "forks", "foe_hunt", "story", "services")
        for value in ("on", "on", "off")
    ),
    *(
        "set gold 9000",
        "set p1 xp 300",
        "set intrusion 9",
        "set floor 4",
        "set area 4",
        "win",
        "lose",
        "return",
        "hunt",
    ),
    *(
        "create A thief bard replacing p1",
        "create B mage ranger",
        "dismiss p2",
        "revive 1",
        "rule policy=random",
        "scout",
    ),
]


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 10))])
def test_random_play_never_stalls_and_always_undoes(start_table, seed):
    table = start_table("tower", preset="campaign", seed=seed, guild="暁" if seed % 2 else None)
    came_up = play_through(table, seed, 80 if seed == 1 else 300, lambda _, rng: rng.choice(MEDDLING))
    assert "fork.taken" in came_up
