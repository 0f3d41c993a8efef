"""Seeded random expeditions under every switch never crash or stall, and save, undo and redo exactly."""

import os
from random import Random

import pytest
from playthrough import every_setting, play_through
from tables import PARTIES
from tiers import slow_except

from tansaku._engine.seats import GM
from tansaku._games.tower.game import GAME as TOWER

SEEDS = range(int(os.environ.get("PLAYTHROUGH_SEEDS", "1")))
SETTINGS = every_setting(TOWER.switches)

pytestmark = pytest.mark.usefixtures("home")  # so that a second connection reads what was saved


def meddle(table, rng):
    state, content = table.table.now().state, table.table.content
    hero = rng.choice(list(state.party))
    who = rng.choice([hero, *(state.combat.enemies if state.combat else ())])
    small = rng.randint(0, 12)
    return rng.choice(
        [
            f"set {who} {rng.choice(['hp', 'mp', 'fate', 'initiative', 'level', 'luk', 'max_mp'])} {small}",
            f"set {who} hp 0",
            f"set {rng.choice(['intrusion', 'floor', 'area', 'areas', 'gold'])} {small}",
            f"enemy add {rng.choice([*content.enemies, '門番'])} {small}",
            f"enemy remove {who}",
            f"chart {rng.choice(list(content.charts))}",
            f"rig {rng.choice(['event', 'hit', 'intrusion', 'encounter'])} {rng.randint(1, 6)} {small}",
            f"pay {hero} {rng.choice(['hp', 'mp'])} {small}",
            f"give {rng.choice(list(content.items))}",
            f"rule {rng.choice([*SETTINGS, 'dice=rolled', 'fate=ask', 'enemy_turns=gm'])}",
            f"damage {who} {rng.choice(['30', '3D6'])}",
            f"heal {who} 20",
            f"effect {who} 呪い {rng.choice(['stunned', 'hp -9', 'evade -3 rounds 2'])}",
            f"ask {hero} {rng.choice(['never', 'always', 'below 50'])}",
            f"delegate {rng.choice(['', 'off'])} {hero}",
            f"lookout {rng.choice([hero, 'gm'])}",
            f"check {hero} sen luk {small}",
            f"act {hero} 調べる",
            f"raise {small - 3}",
            f"sheet {who}",
            *[
                "fight",
                "fight event surprised",
                "cleanup",
                "win",
                "win",
                "lose",
                "intrude",
                "tally",
                "revive",
            ],
            f"request 頼み 100 2 {rng.choice(['', 'reach 2', 'beat 門番', 'bring 傷薬 2'])}",
            f"set {hero} xp 300",
            *["finish 頼み", "shop", "tavern", "sell 傷薬", "set gold 30000", "abandon 頼み", "return"],
            *["xp 3 遅刻なし", "items", "temple", "afterplay", "help", "why", "copy", "status", "flee"],
        ]
    )


def stays_sound(table):
    referee = table.table.now()
    tower = referee.state
    assert min(tower.intrusion, tower.gold, tower.floor - 1) >= 0
    assert 0 <= tower.area <= tower.areas
    assert all(min(hero.hp, hero.mp, hero.fate) >= 0 for hero in tower.party.values())
    assert TOWER.panel(tower, referee.content, GM)
    assert TOWER.view(tower, referee.content, GM, table.voice())["floor"] == tower.floor
    if not referee.position.prompt:
        assert tower.actor if tower.fight else not (tower.combat or tower.agenda)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("setting", slow_except(SETTINGS, "dice=typed", "enemy_turns=auto"))
def test_under_each_switch(start_table, setting, seed):
    number = SETTINGS.index(setting) + 100 * seed
    party = (PARTIES / "tower.csv",) if number % 3 == 0 else ()
    table = start_table(
        "tower", rules=[setting], seed=number, party=party, floor=1 + 4 * number % 31, guild="銀の翼"
    )
    assert "climb.area" in play_through(table, number, 150, meddle, stays_sound)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("stratum", slow_except(range(1, 7), 2))
def test_in_each_stratum_and_the_town(start_table, stratum, seed):
    table = start_table("tower", preset="solo", seed=seed + stratum, floor=5 * stratum - 1, guild="銀の翼")
    table.do("set gold 50000; " + "; ".join(f"set p{number} xp 2000" for number in range(1, 5)))
    table.do("; ".join(["levelup all"] * (3 * stratum - 3)))
    rng, kinds = Random(seed), set()
    for _ in range(25):  # anything that the town offers but setting out
        line = rng.choice(table.client().moves()[1:]).line
        kinds |= {entry.kind for entry in table.do(line).reply.log}
    kinds |= play_through(table.do(f"set floor {5 * stratum - 1}"), seed + stratum, 150, meddle, stays_sound)
    assert {"shop.bought", "climb.area"} <= kinds


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", slow_except(TOWER.presets, "standard"))
def test_under_each_preset_with_no_meddling(start_table, preset, seed):
    table = start_table("tower", preset=preset, seed=seed)
    assert "encounter.met" in play_through(table, seed, 250, lambda *_: "status", stays_sound)
