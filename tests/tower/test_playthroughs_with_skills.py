"""Random play with made-up skills never crashes or stalls, and saves, undoes and redoes exactly."""

import os
from random import Random

import pytest
from playthrough import play_through
from tables import PARTIES
from tiers import slow_except
from tower.made_up_skills import made_up
from tower.test_playthroughs import meddle, stays_sound

from tansaku._engine.seats import GM
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.abilities.effects import KINDS
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._games.tower.abilities.typed_figures import BY_COMMAND
from tansaku._games.tower.commands.legal import legal_moves
from tansaku._games.tower.odds.copies import fresh_copy
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules import skill_owners
from tansaku._games.tower.rules.learning import learn

FIRST = int(os.environ.get("PLAYTHROUGH_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + max(int(os.environ.get("PLAYTHROUGH_SEEDS", "0")), 8))
SHEETS = sorted((PARTIES / "own_skills").glob("*.txt"))
RULES = [[], ["enemy_turns=auto"], ["fate=auto"], ["identify=on"], ["fate=never", "dice=players"]]
AMOUNTS = ["1D", "+2", "-3", "2D+10", "-1D", "0"]
MOST_MOVES_A_TURN = 30


@pytest.fixture(autouse=True)
def rows_seed_skills(monkeypatch):
    read_row = skill_owners.read_row
    monkeypatch.setattr(
        skill_owners,
        "read_row",
        lambda row, **how: made_up(row) if "乱数" in row.text else read_row(row, **how),
    )


def learning(rng, who):
    return f"learn {who} 《技{rng.randrange(10, 40)}号》1/メジャー/自動/単体/―/―/―/乱数{rng.getrandbits(32)}"


def figures(rng, names=BY_COMMAND):
    return " ".join(f"{rng.choice(names)} {rng.choice(AMOUNTS)}" for _ in range(rng.choice([0, 0, 1, 2])))


def meddle_with_skills(table, rng):
    now = table.table.now()
    tower, prompt = now.state, now.position.prompt
    everyone = [fighter.id for fighter in tower.fighters]
    user = tower.actor if tower.actor and rng.random() < 0.8 else rng.choice(tower.fighters)

    def aimed(skills):
        return f"{rng.choice([*skills, '傷薬'])} {' '.join(rng.sample(everyone, rng.choice([0, 1, 1, 2])))}"

    if prompt and prompt.id == "reaction" and rng.random() < 0.6:
        amounts = figures(rng, [one.id for one in prompt.amounts]) if prompt.amounts else ""
        targets = " ".join(rng.sample(everyone, rng.choice([0, 0, 1, 2])))
        return f"choose {rng.choice(prompt.options).id} {prompt.who[0]} {targets} {amounts}"
    if not (tower.combat or prompt or tower.in_town) and rng.random() < 0.5:
        return rng.choice(["fight", "fight boss", "enemy add 門番 6 2"])
    bare = [fighter for fighter in tower.fighters if not fighter.own]
    early = [
        key for key, skill in user.own.items() if skill.timing in ("move", "minor", "free", "before_check")
    ]
    parts = " ".join(f"with {aimed(early)}" for _ in range(rng.choice([0, 1, 1, 2])))
    line = f"skill {user.id} {aimed(user.own)} {figures(rng)} {parts} {rng.choice(['', '', 'fate 1'])}"
    return rng.choice(
        [
            *[line] * 4,
            f"preview {line}",
            f"attack {rng.choice(everyone)} {figures(rng)} {parts}",
            *[learning(rng, rng.choice(bare or tower.fighters).id)] * 3,
            learning(rng, "guild"),
            f"forget {user.id} {rng.choice([*user.own, '技'])}",
            rng.choice(["wait", "recover", "auto turn", f"set {user.id} mp 40"]),
            *[meddle(table, rng)] * 3,
        ]
    )


def is_sound(table):
    stays_sound(table)
    now = table.table.now()
    assert all(one.hp >= 0 and one.mp >= 0 for one in now.state.fighters)
    assert now.position.prompt or not now.state.answering


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize("seed", slow_except(SEEDS, SEEDS[0]))
def test_at_a_table(start_table, seed):
    rng = Random(seed)
    party = SHEETS if seed % 4 == 3 else [PARTIES / "tower.csv"]
    table = start_table("tower", seed=seed, party=party, rules=RULES[seed % len(RULES)], guild="銀の翼")
    heroes = list(table.table.now().state.party)
    table.do("; ".join(learning(rng, who) for who in heroes for _ in range(6)))
    table.do("rig event 3; next")
    while table.pending:
        table.do("auto")
    table.do("enemy add 門番 8 2 hp 250 mp 30; fight event")
    table.do("; ".join(learning(rng, who) for who in ("e1", "e2") for _ in range(5)))
    kinds = play_through(table, seed, 120 if seed else 40, meddle_with_skills, is_sound)
    assert kinds & {"skill.brought", "skill.declared"}


@pytest.mark.parametrize("seed", slow_except(SEEDS, SEEDS[0]))
def test_the_built_in_player_ends_each_turn_and_every_listed_move_is_accepted(start_table, seed):
    rng = Random(seed)
    table = start_table("tower", seed=seed, party=[PARTIES / "tower.csv"], rules=["fate=never"])
    now = table.do(
        "rig event 3; next; enemy add 門番 9 3 hp 200 mp 30; fight event; rule fate=ask"
    ).table.now()
    tower, content = fresh_copy(now.state), now.content
    kinds = rng.sample(list(KINDS), len(KINDS)) + [None] * 40
    for number, kind in enumerate(kinds):
        row = SkillRow(name=f"技{number}", text=f"{seed} {number}")
        learn(tower.fighters[number % len(tower.fighters)], made_up(row, kind))
    play, turn, moves = Simulation(AUTOPILOT, tower, content, rng), None, 0
    for _ in range(150 if seed else 40):
        if tower.in_town:
            break
        listed = [move for move in legal_moves(tower, content, GM) if hasattr(move, "waves")]
        for move in rng.sample(listed, min(len(listed), 1)):
            move.apply(Simulation(AUTOPILOT, fresh_copy(tower), content, rng))
        move = play.next_move()
        assert not hasattr(move, "key") or move.skill(tower, content).runs
        move.apply(play)
        before, turn = turn, AUTOPILOT.spans["turn"](tower)
        moves = moves + 1 if turn and turn == before else 0
        assert moves < MOST_MOVES_A_TURN
