"""A seat gets the same bytes from two tables that differ only in what it cannot know (R7, R22, R23)."""

from contextlib import closing
from functools import partial

import pytest
from rounds.scripts import ALICE, OGRE, initiative
from rounds.twins import LOBBY, QUESTIONS, Leak, Story, Twins
from tables import PARTIES, player

from tansaku._engine.display import Pasted
from tansaku._engine.seats import EVERYONE, ONLOOKER, Audience
from tansaku._games.rounds.rules import secrets
from tansaku._games.rounds.rules.exploration import memory, movement, pursuit
from tansaku._games.rounds.rules.time import asides, clock, turn_lines
from tansaku._tables import questions, stamps, undoing

PAIR, CASTERS = PARTIES / "rounds.csv", PARTIES / "casters.csv"
GHOST = "creature 幽霊 10 900 attack +5 damage 1d4 passive_stealth 40 passive_perception 30 darkvision 60"
# Resting flushes a stalker out (R2), which is a fair way to learn of it.
RESTS = ("rest",)
HALL = [
    "..........##########",
    "..........#........#",
    "...##.....#.##..#..#",
    "...##.....#.##.....#",
    "..........+........#",
    "..........##########",
]
CORRIDOR = [
    "......" + "#" * 24,
    "." * 29 + "#",
    "......" + "#" * 22 + ".#",
    "#" * 28 + ".#",
    "#" + "." * 28 + "#",
]
CORRIDOR += ["#." + "#" * 28]
WINGS = (
    [*CORRIDOR, *["#" + "." * 28 + "#"] * 5, "#" * 30],
    [*CORRIDOR, "#" + "." * 28 + "#", *["#.o~" + "#" * 26] * 4, "#." + "#" * 28],
)
WALKS = (
    "move {square}",
    "move toward {square}",
    "move away {square}",
    "sneak {square}",
    "place アリス {square}",
)
BLASTS = ("aim fireball {square}", "cast fireball {square}", "cast misty-step {square}", "cast web {square}")


def stalks(who, random, _state):
    lines = (
        "search",
        "search active",
        "sneak",
        "move toward p1",
        "move toward p2",
        "sneak toward p1",
        "tell",
    )
    lines += ("move away p1 10", "dash", "dodge", "stance 潜む", "attack p1; for {who} clear")
    return f"for {who} {random.choice(lines).format(who=who)}"


def takes_back(random, _state):
    step = random.choice((GHOST, "wander", "rig attack 20", "rule hidden_turns=wait"))
    return f"{step}; undo; redo; undo"


def redraws(random, _state):
    """Draw inside the room, whose door is locked to these players."""
    square = f"{random.randrange(12, 18)},{random.randrange(1, 5)}"
    return random.choice(
        (f"draw {square} wall", f"draw {square} half", f"draw {square} floor", f"light {square} dark")
    )


def draws_inside(random, _state):
    return (
        f"draw {random.randrange(13, 16)},{random.randrange(2, 5)} {random.choice(('wall', 'half', 'door'))}"
    )


def nothing(_random, _state):
    return ""


ROOM = " ".join(f"{x},{y}" for x in range(12, 17) for y in range(1, 6) if x in (12, 16) or y in (1, 5))
SEALED = [row.replace("+", "#") for row in HALL]
STORIES = {
    "a stalker with no map": Story(
        PAIR,
        partial(stalks, "e2"),
        f"{OGRE}; set e1 hp 900; reveal all; set p1 hp 500; set p2 hp 500",
        f"{GHOST}; distance p1 e2 5; distance p2 e2 5; reveal e2 p1; reveal e2 p2",
        left_out=RESTS,
    ),
    "a stalker and nobody else": Story(
        CASTERS,
        partial(stalks, "e1"),
        "",
        f"{GHOST}; distance p1 e1 5; reveal e1 p1",
        left_out=RESTS,
        typed=("cast bless p1 p2", "flee"),
    ),
    "a stalker by torchlight": Story(
        CASTERS,
        partial(stalks, "e2"),
        # No search finds the ogre again: by R10, a stalker that was nearer would screen it.
        f"light dark; torch p2; {OGRE} passive_stealth 40 at 6,1; set e1 hp 900; reveal all",
        f"{GHOST} at 7,4",
        maps=(SEALED, SEALED),
        left_out=RESTS,
        typed=(*WALKS, *BLASTS),
    ),
    "a stalker among real dice": Story(
        PAIR, partial(stalks, "e1"), "", GHOST, rules=(*LOBBY, "dice=typed", "auto_search=on"), left_out=RESTS
    ),
    "a monster that only a fugitive had found": Story(
        PAIR,
        lambda random, _: f"place e1 {random.randrange(1, 10)},0",
        f"place p1 0,5; place p2 9,5; {GHOST} at 0,0; reveal p1 e1; {initiative(20, 10, 5)}; flee",
        maps=(SEALED, SEALED),
        left_out=(*RESTS, "flee"),
    ),
    "a monster that only a friend has found": Story(
        PAIR,
        nothing,
        "",
        f"{GHOST}; distance p2 e1 500; reveal p2 e1",
        watched=(player(ALICE),),
        left_out=(*RESTS, "flee"),
        # The order does stop for it, and that parts the steps which `copy` and `why` go by.
        questions=QUESTIONS[3:],
        unseen_actor="e1",
    ),
    "a body that only a friend has found": Story(
        PAIR,
        lambda random, _: f"set e1 ac {random.randrange(20)}",
        "",
        f"{GHOST}; reveal p2 e1; set e1 hp 0",
        watched=(player(ALICE),),
    ),
    "unseen terrain": Story(
        CASTERS,
        nothing,
        "place p1 4,1; place p2 3,1; place p3 2,1; place p4 1,1; learn p1 misty-step dimension-door",
        maps=WINGS,
        left_out=RESTS,
        typed=(*WALKS, *BLASTS, "aim dimension-door {square}"),
    ),
    "a room redrawn out of sight": Story(
        PAIR,
        redraws,
        "place p1 15,1; place p1 12,4; place p1 18,4; place p1 1,1",
        maps=(SEALED, SEALED),
        typed=WALKS,
    ),
    "a closed room on a blank map": Story(PAIR, draws_inside, f"newmap blank 20 10; draw {ROOM} wall"),
    "secret steps undone": Story(PAIR, takes_back, f"{OGRE}; reveal all"),
}


def play(name, seed, folder, steps):
    with closing(Twins(STORIES[name], seed, folder)) as twins:
        twins.play(steps)
        return twins.history


@pytest.mark.parametrize("name", STORIES)
def test_r23_twin_tables_read_the_same(name, tmp_path):
    history = play(name, 0, tmp_path, 20)
    assert STORIES[name].secret is nothing or any(line.startswith("(secret)") for line in history)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", STORIES)
def test_twin_tables_read_the_same_for_longer(name, seed, tmp_path):
    assert len(play(name, seed, tmp_path, 60)) >= 60


def _every_finder_counts(scene, *involved):
    monsters = {creature.id for creature in involved if not creature.is_player}
    knowing = tuple(hero.id for hero in scene.party if monsters.issubset(hero.discovered))
    return Audience(knowing, party=bool(knowing)) if monsters else EVERYONE


def _copy_by_the_partys_steps(self, context):
    step = next(questions._steps_seen(context.journal, ONLOOKER))
    return [Pasted([event for event in step if context.seat.sees(event.audience)], None)]


def _stamp_by_ids(present, seat):
    log = present.journal.events_backwards()
    return str(next(number for number, event in log if seat.sees(event.audience)))


# Each leak: the story that shows it, and what to put in place of its mending.
LEAKS = {
    "the order stops": ("a stalker and nobody else", asides, "is_left_out", lambda *_: False),
    "stepping away freezes": ("a stalker with no map", movement, "is_played_between", lambda _: False),
    "a TE line is secret": (
        "a monster that only a friend has found",
        turn_lines,
        "Audience",
        lambda *who, is_open=False, **more: Audience(*who, **more),
    ),
    "a copy is empty": (
        "a body that only a friend has found",
        questions.Copy,
        "apply",
        _copy_by_the_partys_steps,
    ),
    "an undo is announced": ("secret steps undone", undoing, "_knowing", lambda *_: EVERYONE),
    "refusals draw the map": ("unseen terrain", memory, "as_expected", lambda scene, *_, **__: scene),
    "a fugitive keeps watching": (
        "a monster that only a fugitive had found",
        secrets.witnesses,
        "__code__",
        _every_finder_counts.__code__,
    ),
    "drawing shows out of sight": (
        "a room redrawn out of sight",
        memory,
        "redraw",
        lambda scene, terrain, _: setattr(scene, "map", terrain),
    ),
    "a closed room is open to view": (
        "a closed room on a blank map",
        memory,
        "redraw",
        lambda scene, terrain, _: setattr(scene, "map", terrain),
    ),
    "a fugitive stays away": ("a stalker and nobody else", pursuit, "is_secret", lambda *_: False),
    "a spell outlasts the round": ("a stalker and nobody else", clock, "is_played_between", lambda _: False),
    "stamps count hidden steps": ("a stalker with no map", stamps, "of_view", _stamp_by_ids),
}


@pytest.mark.slow
@pytest.mark.parametrize("leak", LEAKS)
def test_the_twins_catch_a_leak_when_its_mending_is_taken_out(leak, monkeypatch, tmp_path):
    name, *patch = LEAKS[leak]
    monkeypatch.setattr(*patch)
    with pytest.raises(Leak):
        for seed in (1, 2):
            play(name, seed, tmp_path, 60)
