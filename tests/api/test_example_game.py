"""Night Market, the example game, gets a whole table from the SDK alone. `tests/web` has its pages."""

import ast
import json

import pytest
from packages import EXAMPLE, register, with_the_example
from programs import run_process


@pytest.fixture
def tansaku(tmp_path):
    """Run the program in a process of its own, since games are looked for once."""
    path = with_the_example(tmp_path)
    return lambda *arguments, script="": run_process(
        *arguments, script=script, PYTHONPATH=path, TANSAKU_LANG="en"
    )


def test_it_imports_only_the_sdk():
    tree = ast.parse((EXAMPLE / "night_market" / "__init__.py").read_text("utf-8"))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {module for module in modules if module.startswith("tansaku")} == {"tansaku.sdk"}


def test_it_is_saved_at_its_prompt_keeps_secrets_and_undoes(tansaku):
    script = "rig glimpse 6\nrig glimpse 2\noffer\nbid 5\npass\n"
    first = tansaku("play", "market", "--table", "fair", "--traders", 2, script=script)
    assert (first.returncode, "? Fox has the box for 5." in first.stdout) == (0, True)

    seen = json.loads(tansaku("play", "market", "--table", "fair", "--seat", "Tanuki", "--json").stdout)
    assert (seen["pending"]["id"], seen["state"]["glimpses"]) == ("stakes", {"Tanuki": 2})
    assert [roll["total"] for roll in seen["rolls"]] == [2]

    done = tansaku("play", "market", "--table", "fair", "--json", script="open\nundo\ndouble\n")
    assert json.loads(done.stdout)["state"]["coins"] == {"Fox": 30 + 2 * (6 + 2 - 5), "Tanuki": 30}


def test_it_is_simulated_alike_on_one_core_or_two(tansaku):
    asked = ("simulate", "market", "--runs", 60, "--seed", 1, "--vary", "boxes=3,5", "--json", "--jobs")
    one, two = (json.loads(tansaku(*asked, jobs).stdout) for jobs in (1, 2))
    assert one == two
    figures = [{one["figure"]: one for one in variant["figures"]} for variant in one["variants"]]
    assert [(0 < one["first_wins"]["value"] < 1, one["best_purse"]["n"]) for one in figures] == [
        (True, 60)
    ] * 2


def test_a_game_that_does_not_load_is_named_and_the_others_play(tansaku, tmp_path):
    register(tmp_path, "broken", {"broken": "nowhere:GAME"})
    helped, refused = tansaku("play", "--help"), tansaku("play", "broken")
    assert (helped.returncode, "--traders" in helped.stdout, refused.returncode) == (0, True, 2)
    assert all('"broken" cannot be loaded' in done.stderr for done in (helped, refused))
