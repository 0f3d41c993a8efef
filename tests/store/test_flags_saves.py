"""A table that the release with skills' flags played with a pack of them, and saved at a reaction.

`played.json` has each line, with the prompt, the fighters and the rolls that it led to then. The save
holds a guild, gear with a use, loot, spent uses, an undone line, and an item and an enemy on its tape. It
also has a table that an F.O.E. has taken from its boss, and one that waits on its way out of town.
"""

import json
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from kept_saves import KEPT
from saves import FILE, execute, unpacked

from tansaku._store import upgrading
from tansaku._store.database import Database
from tansaku._store.saves import Saves
from tansaku._tables.packs import load_packs
from tansaku._tables.transfers import take_in
from tansaku._wording import Refusal

FOLDER = KEPT / "format3_flags"
PLAYED = json.loads((FOLDER / "played.json").read_text("utf-8"))
LINES, SAVED_AFTER = PLAYED["lines"], PLAYED["saved_after"]


def seen(table):
    state, prompt = table.table.now().state, table.pending
    return [
        prompt and [prompt["id"], *prompt["who"], *prompt["options"]],
        [[fighter.hp, fighter.mp, len(fighter.statuses)] for fighter in state.fighters],
    ]


def assert_plays(table, lines):
    for number, (line, expected) in enumerate(lines):
        rolls = [[entry.roll.id, entry.roll.total] for entry in table.do(line).reply.log if entry.roll]
        assert [*seen(table), rolls] == expected, (number, line)


@pytest.fixture
def kept(home):
    home.mkdir()
    return shutil.copyfile(FOLDER / FILE, home / FILE)


def test_a_pack_of_flags_plays_as_it_did(start_table):
    files = {"packs": [FOLDER / "pack.toml"], "party": [FOLDER / "party.csv"]}
    table = start_table("tower", seed=3, language="en", guild="Dawn", rules=["fate=ask"], floor=1, **files)
    assert_plays(table, LINES)


@pytest.mark.parametrize("exported", [False, True], ids=["saved", "exported"])
def test_a_save_opens_at_its_prompt_and_plays_on_as_it_did(start_table, home, request, exported):
    if exported:
        with closing(Database(home)) as database:
            take_in(Saves(database), FOLDER / "guild.tansaku", None)
    else:
        request.getfixturevalue("kept")
    table = start_table("tower", "flags")
    assert seen(table) == LINES[SAVED_AFTER - 1][1][:2]
    assert table.table.now().state.combat.enemies["e1"].uses == {
        "scene": {"brace": 2, "call": 1},
        "round": {"brace": 1},
    }
    assert_plays(table, LINES[SAVED_AFTER:])


def test_every_line_can_be_undone_and_the_content_is_what_its_pack_gives(start_table, kept):
    table = start_table("tower", "flags")
    loaded, stored = load_packs(table.table.game, [FOLDER / "pack.toml"]), table.table.content
    changed = [key for key, skill in loaded.content.skills.items() if skill != loaded.base.skills.get(key)]
    assert [stored.skills[key] for key in changed] == [loaded.content.skills[key] for key in changed]
    assert [stored.items[key] for key in ("dart", "flask")] == [
        loaded.content.items[key] for key in ("dart", "flask")
    ]
    for position in unpacked(kept, "SELECT position, base FROM lines"):
        assert b'"used":' not in position
    for _ in range(table.table.journal.field("head")):
        assert table.do("undo").state["party"]
    assert [item.name for item in table.table.now().state.items].count("Dart") == 2


def test_a_wounded_boss_keeps_its_spent_uses(start_table, kept):
    [combat] = start_table("tower", "interrupted").table.now().state.expedition.wounded_bosses.values()
    assert combat.enemies["e1"].uses["scene"]["call"] == 1


def test_a_step_that_has_read_its_guilds_holdings_plays_on(start_table, kept):
    table = start_table("tower", "leaving")
    assert "Flask" in table.table.journal.position().step.recalled["Dusk/holdings"]
    assert table.do("choose roll").rolls("area_count")


def test_a_damaged_line_is_left_as_it_is_and_the_table_opens(start_table, kept):
    execute(kept, "UPDATE lines SET position = x'00' WHERE table_id = 1 AND number = 2")
    assert start_table("tower", "flags").pending["id"] == "reaction"
    assert execute(kept, "SELECT position FROM lines WHERE table_id = 1 AND number = 2") == [(b"\0",)]


def test_a_save_is_not_marked_up_to_date_while_its_game_does_not_load(home, kept, monkeypatch):
    monkeypatch.setattr(
        upgrading, "entry_points", lambda group: [SimpleNamespace(name="tower", load=lambda: 1 / 0)]
    )
    with pytest.raises(Refusal, match="not_upgraded"):
        Database(home)
    assert execute(kept, "PRAGMA user_version") == [(3,)]
