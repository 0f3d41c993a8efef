"""Each of the SRD's monsters uses all that it has, and then fights. The docs say how much of them is run."""

import re
from collections import Counter
from pathlib import Path

import pytest
from rounds.scripts import ALICE, FIELD, MONSTER_FIRST
from tiers import slow_except

from tansaku._games.rounds.abilities.powers import Teleport
from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.monsters import monster_key, monsters, ruling_on
from tansaku._games.rounds.content.stat_blocks import block_faults, creature_of
from tansaku._games.rounds.rules import repertoire
from tansaku._wording import Text, spellings

EVERY_MONSTER = slow_except(monsters(), "behir", "young-brass-dragon")
HARDY = "set p1 max_hp 999; set p1 hp 999; set p2 max_hp 999; set p2 hp 999"
NEXT_ROUND = f"end; end; end; {MONSTER_FIRST}"
# What must happen before a power with such a clause can be used.
PRELUDES = {
    "other:held": "set p1 held_by e1",
    "other:prone": "set p1 conditions prone",
    "other:frightened": "set p1 conditions frightened",
    "other:down": "set p1 hp 0",
    "moved>=15": "distance p1 e1 25; move toward p1",
    "took-attack": "rig attack 1; attack p1",
    "mine:charm": f"rig save 1; use charm p1; {NEXT_ROUND}",
    "mine:enslave": f"rig save 1; use enslave p1; {NEXT_ROUND}",
    "self:roared": f"use roar; {NEXT_ROUND}",
    "self:roared-twice": f"use roar; {NEXT_ROUND}; use second-roar; {NEXT_ROUND}",
}
# Words that a Japanese log has in any case.
NOT_ENGLISH = re.compile(r"\b(?:CR|AC|HP|DC|GM|PC|TE|XP|e\d|\d*D\d+\w*|\d*d\d+)|ft|[A-Z]#?\d*")


def scene_for(rounds, key, name):
    table = rounds(name=name).do(f"{HARDY}; spawn {key}; order e1 all never; reveal all")
    return table.do(f"distance p1 e1 5; distance p2 e1 5; {MONSTER_FIRST}")


def can_be_used_in_a_fight(power):
    is_choosy = power.is_spell and (power.when or power.aims_at == "dead" or power.minutes)
    return not is_choosy and (not power.triggers or power.action == "legendary")


def line_for(power):
    jumps = any(isinstance(effect, Teleport) for effect in (*power.own, *power.effects))
    whom = "" if power.self_only or jumps else ALICE if power.hostile or power.area else "e1"
    use = f"use {power.key} {whom}"
    return f"end; react e1 {use}" if power.action == "legendary" else use


@pytest.mark.parametrize("key", EVERY_MONSTER)
def test_a_monster_uses_each_of_its_powers(rounds, key):
    for number, power in enumerate(
        filter(can_be_used_in_a_fight, repertoire.powers(creature_of(monsters()[key])))
    ):
        table = scene_for(rounds, key, f"t{number}")
        needs = (clause.text.partition("|")[0] for clause in power.when)
        table.do("; ".join(PRELUDES.get(need, "") for need in needs))
        before = len(table.log())
        said = table.do(line_for(power)).log()[before:]
        assert power.name.ja in said or power.id == "cantrip", power.key
        assert not re.search("[a-z]{2}", NOT_ENGLISH.sub("", said)), said
        table.close()


@pytest.mark.parametrize("key", EVERY_MONSTER)
@pytest.mark.parametrize("rows", [None, pytest.param(FIELD, marks=pytest.mark.slow)], ids=["open", "map"])
def test_a_monster_fights(rounds, key, rows):
    table = rounds(rows=rows).do(
        f"{HARDY}; spawn {key}{' at 8,8' * bool(rows)}; set e1 max_hp 999; set e1 hp 999"
    )
    table.do("reveal all" if rows else "reveal all; distance p1 e1 5; distance p2 e1 5")
    table.do("round; auto round; " * 3)
    log, block = table.log(), monsters()[key]
    assert not re.search("[a-z]{2}", NOT_ENGLISH.sub("", log))
    armed = [power for power in repertoire.listed(creature_of(block)) if power.hostile and not power.narrated]
    assert rows or not armed or any(f"の{power.name.ja}" in log for power in armed)


def test_every_monster_is_sound_and_named_in_both_languages():
    assert len(monsters()) == 334
    for key, block in monsters().items():
        assert not list(block_faults(block)), key
        assert all(isinstance(name, Text) for name in (block.name, *(power.name for power in block.powers)))
        assert {monster_key(name) for name in (key, *spellings(block.name), *block.also)} == {key}


@pytest.mark.slow
def test_every_name_can_be_typed(rounds):
    table = rounds()
    for key, block in monsters().items():
        for name in (*spellings(block.name), *block.also):
            assert table.do(f"bestiary {name}").reply.reply[0].rows[0][0].text == key


def test_all_that_the_reader_left_has_a_ruling_and_no_ruling_is_idle():
    rulings, taken = written("monster_list/rulings.toml"), figures("monsters")
    parts = {
        key: {*one.get("unread", ()), *(p["id"] for p in one.get("powers", ()))} for key, one in taken.items()
    }
    for key, entry in taken.items():
        assert [one for one in entry.get("unread", ()) if ruling_on(key, one) is None] == [], key
    for key, own in rulings.items():
        known = set().union(*parts.values()) if key == "every" else parts[key] | {"block"}
        assert [one for one, ruling in own.items() if one not in known and "name" not in ruling] == [], key


def census():
    """How much of each kind of thing is run, and how many monsters leave nothing for a fight."""
    counts, whole = Counter(), 0
    for key, block in monsters().items():
        found = []
        for power in block.powers:
            kind = {"legendary": "Legendary actions", "free": "Traits and reactions"}.get(
                power.action, "Actions"
            )
            repeated = ruling_on(key, power.repeats) if power.repeats else None
            found.append((kind, not power.narrated, "left" in (repeated or ruling_on(key, power.key) or {})))
        if block.multiattack:
            found.append(("Actions", True, "left" in (ruling_on(key, "multiattack") or {})))
        for trait in creature_of(block).traits:
            feature = trait.feature
            found.append(
                ("Traits and reactions", bool(feature.modifiers or feature.powers), bool(feature.by_hand))
            )
        counts.update(found)
        whole += not any(left for _, _, left in found) and "left" not in (
            ruling_on(key, "spellcasting") or {}
        )
    return counts, whole


def test_the_docs_say_how_much_is_run():
    page = (Path(__file__).parents[2] / "docs" / "monsters.md").read_text("utf-8")
    counts, whole = census()
    for kind in ("Actions", "Legendary actions", "Traits and reactions"):
        row = [
            counts[kind, runs, left]
            for runs, left in ((True, False), (True, True), (False, True), (False, False))
        ]
        assert f"| {kind} | {' | '.join(map(str, row))} |" in page
    assert f"Spells aside, {whole} of the 334" in page
