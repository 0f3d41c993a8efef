"""The interactive terminal, driven by keystrokes."""

import asyncio

from programs import run
from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import to_plain_text
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tansaku._cli.completion import NextWord
from tansaku._cli.terminal import Terminal
from tansaku._engine.seats import GM, LEADER


def press(table, keys, seat=GM):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys + "quit\r")
        Terminal(table.table, seat, "ja").run()


def test_an_empty_room_is_one_key(tower):
    table = tower().do("rig event 3; rig event 3")
    press(table, "\r\r")
    assert table.state["area"] == 2


def test_enter_does_not_make_a_real_choice(tower):
    table = tower().do("rig event 1; rig encounter 1 1")
    press(table, "\r\r\r")
    assert table.pending["id"] == "foe"


def test_a_mistake_and_ctrl_c_leave_the_table_open(tower, capsys):
    table = tower()
    press(table, "nxet\rhalf a line\x03set gold 3\r")
    assert "「進む」でしょうか" in capsys.readouterr().out
    assert table.state["gold"] == 3


def test_a_leader_sees_no_trap_until_taking_the_gms_seat(tower, capsys):
    table = tower().do("rig event 4; rig prize 6")
    press(table, "\rlog\r", LEADER)
    assert "罠の有無" not in capsys.readouterr().out
    press(table, "seat gm\rlog\r", LEADER)
    assert capsys.readouterr().out.count("罠の有無") == 1


def test_help_knows_the_terminals_own_commands_typed_or_piped(tower, capsys):
    press(tower(), "help seat\r")
    assert "席 名前：" in capsys.readouterr().out
    piped = run("play", "tower", script="ヘルプ 席\nhelp quit\n")
    assert (piped.returncode, "--seat" in piped.stdout, "Ctrl-D" in piped.stdout) == (0, True, True)
    assert run("play", "tower", script="help nonsense\n").returncode == 1


def test_a_waiting_terminal_shows_a_line_played_elsewhere(tower, capsys):
    table = tower()
    elsewhere = table.reopened()
    terminal = Terminal(table.table, LEADER, "ja")

    class Waiting(PromptSession):
        """No key is pressed: the other seat plays once the terminal is waiting."""

        def prompt(self, *args, pre_run, **options):
            def play():
                pre_run()
                elsewhere.do("say 聞こえますか; secret 内緒")
                asyncio.get_running_loop().call_later(30, lambda: self.app.exit(exception=TimeoutError))

            return super().prompt(*args, pre_run=play, **options)

    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        terminal._take_a_line(Waiting())
    elsewhere.close()
    shown = capsys.readouterr().out
    assert (shown.count("聞こえますか"), "内緒" in shown) == (1, False)


def test_a_redone_line_is_shown_once_more(tower, capsys):
    press(tower(), "give 古地図\rundo\r")
    before = capsys.readouterr().out.count("古地図")
    press(tower(), "give 古地図\rundo\rredo\r")
    assert capsys.readouterr().out.count("古地図") == before + 2  # the note of the redo, and the line's event


def test_the_panel_holds_the_floor_the_intrusion_value_and_the_party(tower):
    table = tower(floor=3).do("rig area_count 1 1; rig event 3; next; set ダン hp 7")
    panel = to_plain_text(Terminal(table.table, GM, "ja").panel())
    assert all(
        part in panel for part in ("3階", "エリア 1/5", "乱入変数 1", "HP 7/51", "MP 60/60", "フェイト 5/5")
    )


def test_commands_names_and_aliases_complete(tower):
    completer = NextWord(tower().client(), [])

    def completed(text):
        return [found.text.strip() for found in completer.get_completions(Document(text), CompleteEvent())]

    assert completed("ne") == ["next"]
    assert completed("帰") == ["帰還", "帰る"]
    assert completed("set ク") == ["クロエ"]
    assert completed("set intr") == ["intrusion"]
    assert completed("rule hal") == ["halves=down", "halves=up"]


def test_a_seat_that_comes_back_is_shown_all_that_it_missed(tower, capsys):
    table = tower().do("say またあとで", LEADER).do(";".join(f"say 第{number}報" for number in range(40)))
    press(table, "", LEADER)
    assert "前回の操作からの出来事（40件）\n         GM：第0報" in capsys.readouterr().out
