"""Characters, skills and items may be called by our own keywords, and play goes on just the same.

Set EXAMPLES to try more sets of names than the usual few.
"""

import csv
import io
import json
import os
import re
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from programs import run
from tables import PlayedTable, player

from tansaku._engine.seats import GM, LEADER
from tansaku._games.rounds.content.built_in import SAMPLE_PARTY as ROUNDS_SAMPLES
from tansaku._games.tower.content.built_in import SAMPLE_PARTY as TOWER_SAMPLES
from tansaku._tables.games import find_game
from tansaku._tables.opening import TableOptions
from tansaku._tables.simulating import SimulationRequest, SimulationRun
from tansaku._wording import fold

SKILLS = [
    'attacks = 2\ncost = 2\ndamage = "1D"',
    'attacks = 1\ntarget = "engagement"\ncost = 3',
    'target = "ally"\nheal = "3D"\ncost = 2',
    'timing = "guard"\ntarget = "ally"\nreduce = "2D"\ncost = 1',
    'timing = "check"\ntarget = "self"\nchecks = ["evade", "hide", "flee"]\ncheck_bonus = "1D"\ncost = 1',
]
ITEMS = [
    'use = { name = "a", target = "ally", timing = "minor", heal = "2D" }',
    'use = { name = "b", attacks = 1, ranged = true, damage = "2D" }',
    'slot = "accessory"\nbonus = { attack = 3 }',
    "weight = 1",
]
PROPERTY = settings(
    max_examples=int(os.environ.get("EXAMPLES", 8)),
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def keywords(game):
    """Every word of ours that a line may hold, less those that a party sheet refuses or reads as blank."""
    catalogue = find_game(game).catalogue
    sections = ("keyword", "span", "field", "skill", "ability", "damage_type", "condition")
    terms = [key for key in catalogue.entries if key.partition(".")[0] in sections or "_option." in key]
    words = {
        word
        for key in terms
        for word in catalogue.spellings(key)
        if re.fullmatch(r"(?![A-Za-z]{2}$)\w{2,12}", word)
    }
    commands = catalogue.section("command")
    words |= {*commands, *(catalogue.entries[f"command.{name}"].also[0] for name in commands)}
    return sorted(word for word in words if fold(word) not in ("all", "gm", "none", "なし", "無し"))


def names(game, count):
    """Half are the few words that commands take beside a name, where a clash is likeliest."""
    catalogue, words = find_game(game).catalogue, keywords(game)
    small = {word for name in catalogue.section("keyword") for word in catalogue.spellings(f"keyword.{name}")}
    likely = [word for word in words if word in small or word in ("skip", "choose", "roll", "sen", "luk")]
    return st.lists(
        st.sampled_from(likely) | st.sampled_from(words), min_size=count, max_size=count, unique_by=fold
    )


@contextmanager
def files(**texts):
    with tempfile.TemporaryDirectory() as folder:
        paths = {option: [Path(folder) / option] for option in texts}
        for option, text in texts.items():
            paths[option][0].write_text(text, "utf-8")
        yield paths


def sheet(rows):
    written = io.StringIO()
    writer = csv.DictWriter(written, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return written.getvalue()


def sample(folder):
    return list(csv.DictReader((folder / "en.csv").read_text("utf-8-sig").splitlines()))


def tower_files(characters, skills, items):
    rows = sample(TOWER_SAMPLES)
    for row, name in zip(rows, characters, strict=True):
        row |= {"name": name, "money": 900, "skills": ";".join(f"own{n}" for n in range(len(SKILLS)))}
        row["items"] = ";".join(f"own{n}" for n in range(len(ITEMS)))
    pack = [f"[skills.own{n}]\nname = {json.dumps(name)}\n{SKILLS[n]}" for n, name in enumerate(skills)]
    pack += [
        f"[items.own{n}]\nname = {json.dumps(name)}\nvalue = 9\nstock = 1\n{ITEMS[n]}"
        for n, name in enumerate(items)
    ]
    return files(party=sheet(rows), packs="\n".join(pack))


def rounds_files(characters, powers):
    rows, characters = sample(ROUNDS_SAMPLES), iter(characters)
    for row in rows:
        if row["name"]:
            row["name"], own_powers = next(characters), iter(powers)
        row["power"] = next(own_powers)
    return files(party=sheet(rows))


def play_listed_moves(table, rng, steps):
    """Each listed move's line must read back as that move, and the one that is picked must be accepted."""
    for _ in range(steps):
        referee, moves = table.table.now(), []
        for seat in (GM, rng.choice([LEADER, *map(player, table.table.characters)])):
            client = table.client(seat, rng.choice(["ja", "en"]))
            for move, listed in zip(referee.legal_moves(seat), client.moves(), strict=True):
                words = referee.situation(seat).reader(listed.line)
                assert referee.read(table.table.commands.take(words), words) == move, listed.line
                moves.append((client, listed))
        client, move = moves[0] if rng.random() < 0.4 else rng.choice(moves)
        client.submit(rng.choice([move, move.line]))
        if rng.random() < 0.3:
            table.do("auto")


@PROPERTY
@given(names("tower", 4), names("tower", len(SKILLS)), names("tower", len(ITEMS)), st.integers(0, 999))
@example(
    ["Fate", "then", "全員", "loot"],
    ["fate", "全員", "loot", "skip", "sen"],
    ["Fate", "loot", "then", "all"],
    1,
)
def test_every_listed_move_in_the_tower_can_be_typed_and_played(characters, skills, items, seed):
    with (
        tower_files(characters, skills, items) as given,
        closing(PlayedTable(None, "tower", seed=seed, **given)) as table,
    ):
        play_listed_moves(table, Random(seed), 6)
        table.do("auto;" * 4 * bool(table.pending))
        if not (table.pending or table.state["combat"]):
            table.do("damage all 20; enemy add 案山子 4 3; fight event")
        play_listed_moves(table, Random(seed), 20)


@PROPERTY
@given(names("rounds", 4), names("rounds", 5), st.integers(0, 999))
@example(["toward", "adv", "active", "stealth"], ["dis", "全員", "away", "bonus", "adv"], 1)
def test_every_listed_move_in_rounds_can_be_typed_and_played(characters, powers, seed):
    with (
        rounds_files(characters, powers) as given,
        closing(PlayedTable(None, "rounds", seed=seed, **given)) as table,
    ):
        table.do("creature 番犬 10 40 count 2; damage all 6; reveal all; round")
        play_listed_moves(table, Random(seed), 20)


def simulated(game, given):
    run = SimulationRun(
        find_game(game), SimulationRequest(TableOptions(**given), vary=["preset=standard,solo"])
    )
    return run.experiments[-1].run(Random(1))


@PROPERTY
@given(names("tower", 4), names("tower", len(SKILLS)), names("tower", len(ITEMS)))
@example(
    ["Gald", "Fate", "Lucia", "Seth"],
    ["fate", "then", "loot", "skip", "sen"],
    ["loot", "all", "fate", "then"],
)
def test_the_built_in_player_climbs_alike_whatever_the_names(characters, skills, items):
    """A name with `!` after it is no keyword, and sorts as it did, so ties are broken the same way."""
    harmless = [[f"{name}!" for name in some] for some in (characters, skills, items)]
    with tower_files(characters, skills, items) as clashing, tower_files(*harmless) as plain:
        assert simulated("tower", clashing) == simulated("tower", plain)


def test_simulate_takes_a_character_called_fate(tmp_path):
    party = tmp_path / "party.csv"
    party.write_text((TOWER_SAMPLES / "en.csv").read_text("utf-8").replace("Mina", "Fate"), "utf-8")
    done = run("simulate", "tower", "--party", party, "--runs", 2, "--seed", 1, "--jobs", 1, "--json")
    assert (done.returncode, json.loads(done.stdout)["runs"]) == (0, 2)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("skill own0 e1 fate 1", "Fate spends 1 Fate"),
        ("set floor 3", "Floor: 1 → 3"),
        ("set floor hp 3", "floor's HP"),
        ("ask all never", "Fate, floor, 全員, loot"),
    ],
)
def test_a_word_with_two_meanings_is_read_as_the_one_that_fits(line, told):
    with tower_files(["Fate", "floor", "全員", "loot"], "abcde", "abcd") as given:
        table = PlayedTable(None, "tower", seed=1, **given)
    with closing(table):
        table.do("set Fate initiative 99; enemy add 案山子 1; fight event").do(line)
        assert any(told in entry.text for entry in table.reply.log), table.reply.log
