"""The random events that the sheet leaves open (T22)."""

import pytest
from tables import player
from tower.scripts import hero, item_names, place, pool, times

from tansaku._games.tower.content.built_in import built_in_content

PROMPTS = {
    3: "squirrel",
    4: "mushroom",
    5: "waterside",
    6: "quake",
    8: "unease",
    9: "fountain",
    10: "nuts",
    11: "click",
}
CHOICES = {row.on: row.supplement[0] for row in built_in_content().charts["random"].rows if row.supplement}
WORN = "set アリス hp 30; set アリス mp 20; set アリス fate 2; set intrusion 1"


@pytest.fixture
def worn(tower):
    """On floor 2, with something to lose and something to regain."""

    def open_one(rule="supplement"):
        table = tower(f"open_events={rule}", floor=2)
        return table.do(f"rig event 5; rig recovery 2; rig herbs 1; next; {WORN}")

    return open_one


def fortunes(table):
    """More of each is better."""
    state = table.state
    return {
        **{field: sum(pool(table, field)) for field in ("hp", "mp", "fate")},
        "gold": state["gold"],
        "items": len(item_names(table)),
        "quiet": -state["intrusion"],
        "floor": place(table)[0],
        "peace": not state["combat"],
    }


def changes(table, script):
    before = fortunes(table)
    after = fortunes(table.do(script))
    return {
        f"{'+' if after[key] > before[key] else '-'}{key}" for key in before if after[key] != before[key]
    } | set(hero(table)["statuses"])


def test_t22_only_the_open_rows_have_a_supplement():
    assert {row: choice.prompt for row, choice in CHOICES.items()} == PROMPTS


@pytest.mark.parametrize("row", PROMPTS)
def test_t22_narrated_an_open_event_asks_nothing(worn, row):
    table = worn("narrate")
    assert changes(table, f"chart random {row}") == set()
    assert not table.pending


@pytest.mark.parametrize("row", PROMPTS)
def test_t22_supplemented_it_asks_and_the_safe_answer_changes_nothing(worn, row):
    table = worn().do(f"chart random {row}")
    assert table.pending["id"] == PROMPTS[row]
    [safe] = [option for option in CHOICES[row].options if option.good_for == "nothing"]
    assert changes(table, f"choose {safe.id}") == set()
    assert not table.pending
    assert safe.label.ja in table.log()
    marks = [(event.mark.rule, event.mark.origin) for _, event in list(table.table.journal.events())[-3:]]
    assert marks == [("T22", "sheet"), ("T22", "supplement"), ("T22", "supplement")]


@pytest.mark.parametrize(
    ("row", "option", "rigs", "expected"),
    [
        (3, "pet", "rig check 6 6", "+fate"),
        (3, "pet", "rig check 1 1", "-items"),
        (3, "chase", "rig check 6 6", "+items"),
        (3, "chase", times(4, "rig check 1 1"), "-quiet"),
        (4, "eat", "rig mushroom 1", "-hp"),
        (4, "eat", "rig mushroom 3", "-quiet"),
        (4, "eat", "rig mushroom 4", "+mp"),
        (4, "eat", "rig mushroom 6", "キノコの活力"),
        (4, "sort", "rig check 6 6", "+items"),
        (4, "sort", "rig check 1 1", "-mp"),
        (5, "wash", "", "+hp -quiet"),
        (5, "camp", "rig waterside 1", "+hp +mp -peace"),
        (5, "camp", "rig waterside 3", "+hp +mp -quiet"),
        (5, "camp", "rig waterside 5", "+hp +mp"),
        (6, "run", times(4, "rig check 6 6"), "+quiet"),
        (6, "run", times(4, "rig check 1 1"), "-hp"),
        (6, "pry", "rig check 1 1; rig event 3", "-floor -quiet"),
        (8, "search", "rig check 6 6", "用心"),
        (8, "search", "rig check 1 1", "-peace"),
        (8, "challenge", "rig lair 1", "-peace"),
        (8, "challenge", "rig lair 6", "-peace"),
        (9, "dip", "rig fountain 1", "ぬめる武器"),
        (9, "dip", "rig fountain 3", "泉の祝福"),
        (9, "dive", "rig resist 6 6", "+gold"),
        (9, "dive", "rig resist 1 1", "-hp -mp"),
        (10, "climb", "rig check 6 6", "+mp"),
        (10, "climb", "rig check 1 1", "-hp"),
        (10, "shake", "rig nuts 1", "-peace"),
        (10, "shake", "rig nuts 3", "+hp"),
        (10, "shake", "rig nuts 6", "+hp +gold"),
        (11, "disarm", "rig disarm 6 6", "+items +gold"),
        (11, "disarm", "rig disarm 1 1", "-hp"),
        (11, "decoy", "rig check 6 6", "+quiet"),
        (11, "decoy", "rig check 1 1; rig intrusion 6 6", "-quiet"),
    ],
)
def test_t22_each_event_can_help_and_can_harm(worn, row, option, rigs, expected):
    table = worn().do(f"chart random {row}; {rigs}")
    assert changes(table, f"choose {option}") == set(expected.split())


def test_t22_the_crack_hides_a_chest(worn):
    assert worn().do("chart random 6; rig check 6 6; choose pry").pending["id"] == "chest"


def test_t22_the_lair_s_chest_goes_to_the_winners(worn):
    table = worn().do("chart random 8; rig chest_1 1; choose challenge; choose fight")
    assert "+gold" in changes(table, "win")


def test_t22_whoever_is_named_takes_the_risk(worn):
    table = worn().do("chart random 10; rig check 1 1; rig harm 1 2 3; choose climb ボリス")
    assert pool(table, "hp") == [30, 61, 45, 51]


def test_a_narrated_event_tells_the_gm_that_it_is_open_and_can_be_played_out(tower):
    table = tower().do("rig event 2; rig random 5 6; next")
    assert table.pending is None
    assert "この先は原文にありません" in table.log()
    assert "この先は原文にありません" not in table.log(player("アリス"))
    assert table.do("supplement").pending["id"] == "click"


@pytest.mark.parametrize("script", ["supplement; choose leave", "rig event 3; next", "return"])
def test_an_open_event_is_played_once_and_stays_in_its_area(tower, script):
    table = tower().do(f"rig event 2; rig random 1 2; next; {script}")
    assert "left open" in table.refusal("supplement")
