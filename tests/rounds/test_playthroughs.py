"""Seeded random days, with a map or none, under every switch; and what a hidden monster must not change."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest
from playthrough import every_setting, legal_line, play_through
from rounds.looking import scene_of
from rounds.twins import LOBBY
from rounds.watching import all_that_is_shown
from tables import PARTIES, player
from tiers import slow_except

from tansaku._engine.seats import GM, LEADER
from tansaku._games.rounds import grid
from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import CONDITIONS
from tansaku._games.rounds.game import GAME as ROUNDS
from tansaku._games.rounds.rules.exploration import space
from tansaku._wording import Refusal

SEEDS = range(int(os.environ.get("PLAYTHROUGH_SEEDS", "1")))
OF_ONE_CREATURE = ["remove", "rejoin", "sheet", "attack", "capture", "delegate off", "spend"]
SETTINGS = every_setting(ROUNDS.switches)
RUN_SPELLS = [key for key, spell in spells().items() if not spell.narrated]
MAPS = [None, "rooms", "cave"]

pytestmark = pytest.mark.usefixtures("home")  # so that a second connection reads what was saved


def meddle(table, rng):
    scene = scene_of(table)
    who, other = (rng.choice(list(scene.creatures)[-7:] + list(scene.creatures)[:2]) for _ in range(2))
    near = scene.creatures[other].at or (3, 3)
    square = f"{max(near[0] + rng.randint(-2, 2), 0)},{max(near[1] + rng.randint(-2, 2), 0)}"
    small = rng.randint(0, 12)
    return rng.choice(
        [
            f"set {who} {rng.choice(['hp', 'ac', 'speed', 'stealth', 'temp_hp', 'swarm', 'reach'])} {small}",
            f"set {rng.choice(['short_rests', 'minutes', 'round'])} {small}",
            *[f"wander {rng.choice(['half', 'one'])} {rng.randint(1, 3)}"] * 3,
            f"creature 影 12 9 attack +4 damage 1d6 range 30/60 stealth +{small}",
            *[f"place {who} {square}", f"distance {who} {other} {small * 5}"] * 3,
            f"cover {who} {other} {rng.choice(['none', 'half', 'three-quarters', 'total', 'clear'])}",
            f"condition {who} {rng.choice(CONDITIONS)} 2 rounds",
            f"{rng.choice(['reveal', 'conceal', 'swap'])} {who} {other}",
            f"{rng.choice(['damage', 'heal'])} {who} {rng.choice(['9', '2d6'])}",
            f"{rng.choice(OF_ONE_CREATURE)} {who}",
            f"{rng.choice(['move', 'sneak'])} {rng.choice([square, f'toward {who}', f'away {who} 10'])}",
            f"rule {rng.choice([*SETTINGS, 'dice=rolled', 'enemy_turns=gm'])}",
            f"newmap {rng.choice(['rooms 14 12', 'cave 12 12', 'off'])}",
            f"check {who} arcana 10",
            f"light {rng.choice(['', '', square])} {rng.choice(['bright', 'dim', 'dark', 'dark'])}",
            f"torch {who} {rng.choice(['', 'off', 'lantern', 'hood', 'bullseye', square])}",
            f"draw {square} {rng.choice(['wall', 'floor', 'door', 'half'])}",
            *[f"for {who} {rng.choice(['auto', 'flee', f'attack {other}', f'move toward {other}'])}"] * 3,
            *[
                "reveal all",
                "reveal all",
                "flee",
                "sight",
                "map",
                "help",
                "why",
                "copy",
                "status",
                "stance 構える",
            ],
        ]
    )


def stays_sound(table):
    now = table.table.now()
    scene = now.state
    for creature in scene.creatures.values():
        assert creature.hp >= 0
        assert not (creature.dead and creature.hp)
        assert all(slots.left >= 0 for slots in creature.slots)
        assert sum(one.power.concentration for one in creature.ongoing) <= creature.conscious
        is_settled = not now.position.prompt  # a captor at 0 HP holds on while its fate is being asked
        assert not (is_settled and creature.held_by and not scene.creatures[creature.held_by].able)
        assert not (scene.map and creature.here) or grid.fits(scene.map, space.body(creature))
    assert bool(scene.turn) <= bool(scene.initiative)
    for seat in (LEADER, player(scene.party[0].id)):
        assert not re.search(r"\be\d", json.dumps(table.client(seat).state()))
        assert ROUNDS.panel(scene, table.table.content, seat)
        assert not any(re.search(r"\be\d", table.voice(seat)(odds.label)) for odds in now.odds(seat))
    assert all(0 <= odds.chance <= 1 for odds in now.odds(GM))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("terrain", MAPS[:2])
@pytest.mark.parametrize("setting", slow_except([*SETTINGS, "solo"], "dice=typed", "solo"))
def test_under_each_switch(start_table, setting, terrain, seed):
    number = len(setting) + 100 * seed
    options = {"preset": "solo"} if setting == "solo" else {"rules": [setting]}
    party = (PARTIES / "rounds.csv",) if number % 3 == 0 else ()
    table = start_table("rounds", seed=number, party=party, map=terrain and MAPS[1 + number % 2], **options)
    assert "turn.closed" in play_through(
        table.do("rig wander 3; wander half 1"), number, 150, meddle, stays_sound
    )
    assert not re.search(r"\be\d", table.log(LEADER) + table.log(player(scene_of(table).party[0].id)))


def meddle_with_magic(table, rng):
    scene = scene_of(table)
    who, other = rng.choice(list(scene.creatures)), rng.choice(list(scene.creatures))
    spell = rng.choice(
        [known.id for known in scene.actor.spells] if scene.actor and scene.actor.spells else ["bless"]
    )
    square = "{},{}".format(*scene.creatures[other].at or (3, 3))
    return rng.choice(
        [
            f"spawn {rng.choice(sorted(monsters()))}",
            *[f"learn {rng.choice(list(scene.creatures)[:4])} {' '.join(rng.sample(RUN_SPELLS, 3))}"] * 2,
            f"set {who} slots {rng.randint(1, 9)} 2",
            *[f"cast {spell} {rng.choice([who, f'{who} {other}', square, ''])}"] * 4,
            f"ready {rng.choice([spell, ''])} if it moves",
            f"react {who} {rng.choice(['attack', f'cast {spell}', 'move toward'])} {other}",
            f"effect {who} 印 attack -1d4 max_hp +3 speed half {rng.choice(['1 rounds', 'until start'])}",
            f"{rng.choice(['drop', 'include', 'exclude', 'levelup', 'sheet'])} {who}",
            f"order {who} all {rng.choice(['ask', 'always', 'never', 'auto'])}",
            f"bonus {who} 1d6",
            "reveal all",
            meddle(table, rng),
        ]
    )


@pytest.mark.parametrize("seed", slow_except(range(4 * len(SEEDS)), 0))
def test_casters_against_the_srds_monsters(start_table, seed):
    rules = [[], ["enemy_turns=auto"], ["dice=players"]][seed % 3]
    table = start_table("rounds", seed=seed, party=[PARTIES / "casters.csv"], map=MAPS[seed % 2], rules=rules)
    kinds = play_through(
        table.do("spawn mage; spawn goblin 2; reveal all"), seed, 120, meddle_with_magic, stays_sound
    )
    assert "cast.slots_left" in kinds


def play_a_stalk(table, rng, steps):
    """Each player gives their own lines, while the GM plays the hidden monsters."""
    for _ in range(steps):
        scene, prompt = scene_of(table), table.client().prompt()
        who = next(iter(prompt.who), None) if prompt else scene.turn and scene.turn.who
        seat = player(who) if who in table.table.characters else GM
        table.do(legal_line(table, rng, seat if table.client(seat).moves() else GM), seat)
        hidden, (x, y) = rng.choice(scene.monsters).id, scene.party[0].at or (0, 0)
        square = f"{max(x + rng.randint(-6, 6), 0)},{max(y + rng.randint(-6, 6), 0)}"
        with suppress(Refusal):
            lines = table.client().answer_to(f"for {hidden}")[-1].facts["actions"]
            table.client().submit(f"for {hidden} {rng.choice(lines)['line']}")
        with suppress(Refusal):
            table.client(seat).submit(
                f"{rng.choice(['move', 'move toward', 'sneak', 'cast fireball'])} {square}"
            )
        if not scene.turn and len(scene.threats) < 2:
            table.do(f"spawn {rng.choice(['goblin', 'ogre', 'ghoul', 'mage', 'giant-spider'])}")
        stays_sound(table)


@pytest.mark.parametrize("seed", slow_except(range(3 * len(SEEDS)), 1))
def test_players_in_the_dark_against_a_gm_who_stalks_them(start_table, seed):
    table = start_table("rounds", seed=seed, party=[PARTIES / "casters.csv"], map=MAPS[seed % 3], rules=LOBBY)
    play_a_stalk(table.do("light dark; torch p2; spawn goblin 2"), Random(seed), 80)
    assert "aside.left_out" in {entry.kind for entry in table.client().log()}


def shown(table, seat):
    lines = ("help", "status", "sheet", "sight", "map", "attack e2", "attack B", "move toward e2 5")
    return all_that_is_shown(table, seat, lines, ("attack ", "move toward ", "sheet "))


@pytest.mark.parametrize("seed", slow_except(range(3 * len(SEEDS)), 0))
@pytest.mark.parametrize("terrain", slow_except(MAPS, None, "rooms"))
def test_a_creature_that_stays_undiscovered_and_idle_changes_nothing_that_a_player_sees(
    start_table, terrain, seed
):
    """R10 has the nearest creature mask those behind it, so the visible one is found before this comes."""
    plain, haunted = (
        start_table("rounds", seed=seed, map=terrain).do("wander one 1; set e1 hp 150") for _ in range(2)
    )
    rng, scene = Random(seed), scene_of(plain)
    for table in (plain, haunted):
        if terrain:
            table.do("place e1 {},{}".format(*scene.party[-1].at))
        table.do("; ".join(f"cover {hero.id} e1 none; reveal {hero.id} e1" for hero in scene.party))
    haunted.do(
        "creature 幽霊 10 10 passive_stealth 99" + (" at {},{}".format(*scene.party[0].at) if terrain else "")
    )
    # It watches nobody, or it would discover an attacker (R12).
    haunted.do("; ".join(f"cover e2 {hero.id} total" for hero in scene.party))
    seats = (player(scene.party[1].id), LEADER)
    for step in range(120):
        line = legal_line(plain, rng, GM)
        # These would bring another monster, or let the built-in player look for this one.
        if line.split()[0] in ("wander", "flee", "auto"):
            continue
        plain.do(line)
        haunted.do(line)
        while haunted.state["turn"] == "e2":
            haunted.do("end")
        for seat in seats if step % 8 == 7 else ():
            assert shown(haunted, seat) == shown(plain, seat), line
    assert haunted.rolls("initiative") != plain.rolls("initiative")
    assert "幽霊" not in haunted.log(LEADER)
