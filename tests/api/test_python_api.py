"""The public Python API, used as a program would: through `tansaku` alone."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from manual import ROOT, blocks_in
from programs import run
from tables import PARTIES

import tansaku

SHEETS = Path(__file__).parent.parent / "formats" / "characters"
ALICE, BORIS = "アリス", "ボリス"


@pytest.fixture
def table():
    with tansaku.new_table("tower", party=[PARTIES / "tower.csv"], seed=1, language="en") as table:
        yield table


def refusal(action, *arguments, **options):
    with pytest.raises(tansaku.Refusal) as raised:
        action(*arguments, **options)
    return raised.value


def test_the_public_surface_is_small():
    assert tansaku.__all__ == ["DiceError", "Refusal", "RollResult", "new_table", "open_table", "roll"]
    with tansaku.new_table("rounds") as table:
        public = [
            [name for name in dir(one) if not name.startswith("_")] for one in (table, table.seat("gm"))
        ]
    assert public == [["close", "name", "seat"], ["moves", "submit", "updates", "view"]]


def test_rolling_dice_imports_no_table():
    program = "import sys, tansaku; tansaku.roll('2D6'); print('tansaku._tables' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"


def test_a_table_in_memory_leaves_no_file(table, home):
    table.seat("gm").submit("next")
    assert not home.exists()


@pytest.mark.parametrize("game", ["tower", "rounds"])
@pytest.mark.parametrize("seat", ["gm", "p2"])
def test_a_view_holds_the_state_of_the_json(game, seat):
    script = ["next", "auto"] if game == "tower" else ["newmap rooms", "wander", "round", "auto"]
    done = run("play", game, "--seed", 3, "--json", "--seat", seat, script="\n".join(script))
    with tansaku.new_table(game, seed=3) as table:
        for line in script:
            table.seat("gm").submit(line)
        assert table.seat(seat).view().state == json.loads(done.stdout)["state"]


def test_a_named_table_is_saved_and_opens_again():
    with tansaku.new_table("tower", name="金曜", rules=["fate=never"], floor=6, guild="銀の翼") as table:
        table.seat("leader").submit("next")
        state = table.seat("gm").view().state
    assert (state["floor"], state["guild"]) == (6, "銀の翼")
    with tansaku.open_table("金曜") as table:
        assert table.seat("gm").view().state == state
        table.seat("gm").submit("undo")
    assert json.loads(run("play", "tower", "--table", "金曜", "--json").stdout)["state"]["phase"] == "town"
    assert "金曜" in str(refusal(tansaku.new_table, "tower", name="金曜"))


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        ("chess", {}, "tower, rounds"),
        ("rounds", {"floor": 3}, "floor"),
        ("tower", {"rules": "fate=maybe"}, "ask, auto, never"),
        ("tower", {"party": "missing.csv"}, "missing.csv"),
        ("tower", {"floor": "three"}, "floor"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(game, options, said):
    assert said in str(refusal(tansaku.new_table, game, language="en", **options))


def test_an_unknown_table_or_seat_is_refused(table):
    assert "nowhere" in str(refusal(tansaku.open_table, "nowhere"))
    assert ALICE in str(refusal(table.seat, "Zed"))


def test_refusals_have_kinds(table):
    gm = table.seat("gm")
    view, setting_out = gm.view(), gm.moves()[0]
    assert refusal(gm.submit, "nxet").kind == "unreadable"
    assert refusal(gm.submit, "set gold much").kind == "unreadable"
    assert refusal(gm.submit, "flee").kind == "illegal"
    assert refusal(table.seat(ALICE).submit, "set gold 9").kind == "forbidden"
    assert refusal(table.seat(ALICE).submit, f"ask {BORIS} never").kind == "forbidden"
    assert refusal(table.seat("party").submit, "next").kind == "forbidden"
    assert gm.view() == view
    gm.submit("enemy add 案山子 1")
    gm.submit("fight event")
    assert refusal(gm.submit, setting_out).kind == "stale"
    assert refusal(gm.submit, "pass", stamp=view.stamp).kind == "stale"


def test_one_seats_move_is_no_use_to_another(table):
    [setting_out, *_] = table.seat("gm").moves()
    assert refusal(table.seat(ALICE).submit, setting_out).kind == "stale"
    assert table.seat("party").moves() == []


def test_nothing_that_a_player_gets_names_a_monster_as_the_gm_does():
    with tansaku.new_table("rounds", seed=1, language="en") as table:
        gm, bram = table.seat("gm"), table.seat("Bram")
        script = "creature Lurker 10 9; creature Hound 10 9; reveal Bram e2; set Bram initiative 99; round"
        for line in script.split(";"):
            gm.submit(line)
        too_far = refusal(bram.submit, "attack A Longsword")
        got = repr([bram.moves(), bram.view(), bram.updates(), too_far, vars(too_far), bram.submit("sight")])
    assert "Hound A" in got
    assert [secret for secret in ("Lurker", "'e1'", "'e2'", " e2", "(e2") if secret in got] == []


def test_what_one_seat_is_given_is_its_own_to_change():
    with tansaku.new_table("tower", seed=1) as table:
        one, other = table.seat("leader"), table.seat("party")
        one.updates(), other.updates()
        reply, update = one.submit("next"), one.updates()
        expected = repr((update.log, update.view))
        for entry in (*reply.log, *update.log):
            entry.text = ""
            if entry.roll:
                entry.roll.faces.clear()
        update.view.actions.clear(), update.view.board["heroes"].clear()
        assert repr((other.updates().log, one.view())) == expected


def test_updates_give_each_change_once(table):
    gm, alice = table.seat("gm"), table.seat(ALICE)
    assert alice.updates().reset
    gm.submit("enemy add 伏兵 3")
    assert alice.updates() is None
    gm.submit("set gold 70")
    update = alice.updates()
    assert (len(update.log), update.reset, update.view.state["gold"]) == (1, False, 70)
    assert alice.updates() is None
    gm.submit("undo")
    assert alice.updates().reset


@pytest.mark.parametrize("seed", range(6))
def test_imported_characters_climb_by_random_moves_from_every_seat_until_they_are_home(seed):
    rng, party = Random(seed), [SHEETS / "ytsheet.json", SHEETS / "hokanjo.json"]
    with tansaku.new_table(
        "tower", party=party, seed=seed, preset="solo" if seed % 2 else "standard"
    ) as table:
        gm = table.seat("gm")
        seats = [gm, *map(table.seat, ["leader", *gm.view().characters])]
        for _ in range(2_000):
            state = gm.view().state
            if state["xp"]:
                break
            open_moves = [(seat, move) for seat in seats for move in seat.moves()]
            onward = [
                (seat, move) for seat, move in open_moves if move.line != "return" or state["scene"] > 8
            ]
            seat, move = rng.choice(onward)
            seat.submit(move)
        assert state["phase"] == "town"
        assert state["xp"]["floors"] >= 5


def test_the_manuals_program_comes_home(capsys):
    [program] = [block for block in blocks_in(ROOT / "docs/scripting.md") if "new_table" in block.text]
    exec(program.text, {})
    printed = capsys.readouterr().out.splitlines()
    assert any("experience" in line.lower() for line in printed)
    assert printed[-1].startswith("forbidden ")
