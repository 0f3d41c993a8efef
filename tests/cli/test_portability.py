"""What Japanese Windows, and any locale that is not UTF-8, would do differently."""

import ast
import json
import locale
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from programs import PROGRAM, run, run_process
from tables import PARTIES

import tansaku
from tansaku._cli.shell import quoted
from tansaku._wording import preferred_language

SCRIPT = "# メモ\r\n\r\nsay 表ソ能①\r\nｓｅｔ gold 5\r\nsay charset=cp932 と書く\r\n"
NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def piped(data):
    done = subprocess.run([*PROGRAM, "play", "tower", "--json"], input=data, capture_output=True, timeout=120)
    return done.returncode, json.loads(done.stdout)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_a_script_plays_however_it_was_saved(encoding):
    status, result = piped(SCRIPT.encode(encoding))
    assert (status, result["state"]["gold"]) == (0, 5)
    assert [line for line in result["log"] if line.startswith("GM：")] == [
        "GM：表ソ能①",
        "GM：charset=cp932 と書く",
    ]


def test_a_line_that_is_not_text_is_refused_and_the_rest_run():
    status, result = piped(b"say \x81\x20\nset gold 5\n")
    assert (status, result["state"]["gold"], len(result["refused"])) == (1, 5, 1)
    assert "Shift_JIS" in str(result["refused"][0])


def test_a_piped_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*PROGRAM, "play", "tower"], **pipes) as process:
        print("say やあ", file=process.stdin, flush=True)
        assert any("GM：やあ" in line for line in process.stdout)
        process.stdin.close()
        process.stdout.read()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_without_emoji_is_shown_the_rest():
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb", 0) as screen, os.fdopen(theirs, "wb", 0) as terminal:
        environment = {**os.environ, "PYTHONIOENCODING": "cp932"}
        subprocess.run([*PROGRAM, "roll", "choice[🐉竜,🐉竜]"], stdout=terminal, env=environment, check=True)
        assert screen.read(1000).decode("cp932").strip().endswith("＞ ?竜")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_file_name_that_the_locale_cannot_spell_is_refused(start_table, tmp_path):
    start_table("tower", "t")
    done = run_process("export", "t", "log", "-f", "html", "-o", tmp_path, **NO_UTF8)
    assert (done.returncode, "書き込めません" in done.stderr) == (2, True)


def test_wildcards_and_the_home_folder_are_expanded_in_file_names_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("アリス", "ボブ"):
        Path(f"[卓] {name}.csv").write_text(f"名前,レベル,HP\n{name},1,30\n", "utf-8")
    done = run("import", "~/[卓] *.csv", "--json", HOME=str(tmp_path), USERPROFILE=str(tmp_path))
    assert [one["name"] for one in json.loads(done.stdout)["characters"]] == ["アリス", "ボブ"]
    assert "*.xlsx" in run("import", "*.xlsx").stderr
    done = run("play", "tower", "--party", PARTIES / "tower.csv", "--table", "*", "--json")
    assert json.loads(done.stdout)["table"] == "*"


@pytest.mark.parametrize(
    ("word", "on_windows"),
    [
        ("金曜卓-2", "金曜卓-2"),
        ("Bob's table", '"Bob\'s table"'),
        ("$gold", "'$gold'"),
        ("“Bob’s” it's", "'“Bob’’s” it''s'"),
    ],
)
def test_a_suggested_command_quotes_for_the_shell(monkeypatch, word, on_windows):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(quoted(word)) == [word]
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(word) == on_windows


@pytest.mark.parametrize(("name", "language"), [("Japanese_Japan", "ja"), ("English_United States", "en")])
def test_the_language_follows_a_windows_locale(monkeypatch, name, language):
    for variable in ("TANSAKU_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(locale, "getlocale", lambda: (name, "932"))
    assert preferred_language() == language


def test_no_file_is_read_or_written_in_the_locales_encoding():
    before_encoding = {"read_text": 0, "write_text": 1}
    calls = [
        (f"{file.name}:{node.lineno}", len(node.args + node.keywords) - before_encoding[node.func.attr])
        for file in Path(tansaku.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in before_encoding
    ]
    assert calls
    assert [where for where, further_arguments in calls if not further_arguments] == []
