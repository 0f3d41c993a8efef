"""A move is a value: tapes hold it, completion only reads, and the built-in player picks legal ones."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace
from tables import GAMES, PlayedTable, player

from tansaku._engine.codec import plain
from tansaku._engine.moves import Move
from tansaku._engine.referee import Referee
from tansaku._engine.seats import GM
from tansaku._games.tower.commands.actions import Action
from tansaku._wording import LANGUAGES, Refusal


@pytest.fixture
def table():
    with closing(PlayedTable(None, "tower", seed=1, language="en")) as table:
        yield table


def test_a_waiting_step_and_its_overrides_are_never_read_again(table, monkeypatch):
    table.do("enemy add 案山子 5 2; fight; choose quick; pay Gald hp 15; set Mina hp 30; pay Mina hp 5")
    for command in ("fight", "pay", "set"):
        monkeypatch.setattr(table.table.commands.by_name[command], "read", None)
    party = table.do("choose confirm").state["party"]
    assert (party["Gald"]["hp"], party["Mina"]["hp"]) == (69 - 15, 30 - 5)


@pytest.mark.parametrize("game", GAMES)
def test_each_move_that_a_line_makes_comes_back_from_a_save(game):
    """Lines are made of the manual's examples, and of whatever completion offers."""
    rng, read = Random(1), set()
    with closing(PlayedTable(None, game, seed=1)) as table:
        tower = "give 牙 2 30; give 護符; request 依頼 1 1; enemy add 案山子 3 2"
        rounds = (
            "newmap blank 10 10; creature 番犬 10 40; reveal all; creature 影 10 9; rule hidden_turns=between"
        )
        table.do(tower if game == "tower" else f"{rounds}; round")
        commands, client = table.table.commands, table.client()
        for name in [*commands.by_name] * 4:
            lines = [
                table.voice(GM, language)(commands.example(name, "p1") or name) for language in LANGUAGES
            ]
            for _ in range(6):
                following = [word for word, *_ in client.completions(f"{name} ")]
                lines.append(name := f"{name} {rng.choice([*following, '2', '2D6+1', '3,3'])}")
            referee = table.table.now()
            for line in lines:
                words = referee.situation(GM).reader(line)
                if (command := commands.take(words)) not in table.table.game.moves:
                    continue
                try:
                    move = referee.read(command, words)
                except Refusal:
                    continue
                assert plain(commands.restore(plain(move))) == plain(move), line
                read.add(type(move))
        assert len(read) > 0.6 * len(table.table.game.moves)


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_move_is_registered(game):
    def kinds(base):
        return [kind for child in base.__subclasses__() for kind in (child, *kinds(child))]

    with closing(PlayedTable(None, game)) as table:
        own = {kind for kind in kinds(Move) if f".{game}." in kind.__module__}
        assert {kind for kind in own if not kind.__subclasses__()} <= set(table.table.game.moves) <= own


def test_completion_runs_no_rule(table, monkeypatch):
    table.do("set Mina initiative 99; enemy add 案山子 5 2; fight event")
    for name in ("apply", "inquire"):
        monkeypatch.setattr(Referee, name, None)
    for kind in table.table.game.moves:
        monkeypatch.setattr(kind, "apply", None)
    offered = [word for word, *_ in table.client(player("Mina"), "en").completions("skill ")]
    assert offered[0] == "Double Thrust"  # the one that is legal comes first
    assert [word for word, *_ in table.client().completions("attack ")][:2] == ["案山子A", "案山子B"]
    assert table.client().completions("auto floor ") == []


def test_the_built_in_player_attacks_and_heals_only_by_legal_moves(table):
    game, checked = table.table.game, set()
    for _ in range(150):
        referee = table.table.now()
        move = None if referee.position.prompt else game.autopilot.move(referee.state, referee.content)
        if isinstance(move, Action):
            assert replace(move, fate=None) in referee.legal_moves(GM)
            checked.add((move.command(), bool(referee.state.fight)))
        table.client().submit(
            "choose fight" if table.pending and table.pending["id"] == "encounter" else "auto"
        )
    assert {("attack", True), ("skill", True)} <= checked
    assert any(not in_a_fight for _, in_a_fight in checked)


def test_the_boards_buttons_are_the_legal_moves(table):
    view = table.do("damage all 20; enemy add 案山子 5 2; fight event").client(GM, "en").view()
    buttons = [view.actions[aim["action"]] for power in view.board["powers"] for aim in power["aims"]]
    listed = [move for move in view.actions if move.words[0] in ("attack", "skill", "use")]
    assert len(listed) > 6
    assert sorted(move.id for move in buttons) == sorted(move.id for move in listed)


def test_a_character_who_has_acted_is_not_offered_work_on_a_chest(table):
    table.do("rig event 3; next; act Gald 見張り; chart prize 6")
    assert table.pending["id"] == "chest"
    offered = {
        name: [move.words[1] for move in table.client(player(name), "en").moves()]
        for name in ("Gald", "Mina")
    }
    assert len(offered["Mina"]) == len(offered["Gald"]) + 1 == 3
