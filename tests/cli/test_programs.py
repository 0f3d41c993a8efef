import json
import re

import pytest
from programs import run, run_process
from rich.cells import cell_len
from tables import PARTIES

TOWER = ("play", "tower", "--party", PARTIES / "tower.csv", "--seed", "1")


def test_roll():
    assert re.fullmatch(r"\(2D6\+3\) ＞ \d+\[\d,\d\]\+3 ＞ \d+\n", run_process("roll", "２Ｄ６＋３").stdout)
    assert run("roll", "-1D1", "memo").stdout.startswith("(-1D1)")
    assert run("roll", "AT+2", "--system", "DungeonsAndDragons5").stdout.startswith("(AT+2)")


def test_a_refused_line_does_not_stop_the_rest():
    done = run_process(*TOWER, "--json", script="\ufeffnxet\r\n\n# a note\nset gold 5\n")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (1, "")
    assert (result["state"]["gold"], [refused["line"] for refused in result["refused"]]) == (5, ["nxet"])


def test_a_later_rule_wins_over_an_earlier_one_and_the_preset():
    options = ("--preset", "literal", "--rule", "threshold=exact", "--rule", "ｔｈｒｅｓｈｏｌｄ＝ｃｒｏｓｓ")
    rules = json.loads(run(*TOWER, *options, "--floor", "３", "--json").stdout)["state"]["rules"]
    assert (rules["threshold"], rules["intrusion_step"]) == ("cross", "floor")


@pytest.mark.parametrize("form", [["--json"], []])
def test_a_seat_is_given_no_secret(form):
    script = (
        "enemy add 刺客 9\nenemy remove 刺客X\nrig event 4\nrig prize 6\nrig trap 1\nnext\nundo\nredo\nlog\n"
    )
    secrets = ("刺客", "罠の有無", "この宝箱の罠")
    assert all(secret in run(*TOWER, *form, script=script).stdout for secret in secrets)
    printed = run(*TOWER, *form, "--seat", "アリス", script=script).stdout
    assert "宝箱" in printed
    assert not any(secret in printed for secret in secrets)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["roll", "2d6+"], "2d6+"),
        (["play", "chess"], "tower"),
        (["play", "tower", "--preset", "hard"], "standard"),
        (["play", "tower", "--rule", "boss_days=soon"], "number of days"),
        (["play", "tower", "--floor", "0"], "from 1"),
        (["play", "tower", "--party", "nowhere.csv"], "nowhere.csv"),
        (["play", "tower", "--seat", "Nobody"], "Gald"),
        (["tables", "delete", "nothing"], "no table"),
    ],
)
def test_bad_options_get_a_message_and_leave_no_table(arguments, said):
    done = run(*arguments, TANSAKU_LANG="en")
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert "Traceback" not in done.stderr
    assert "No table" in run("tables", TANSAKU_LANG="en").stdout


def test_tables_are_listed_renamed_and_deleted():
    run(*TOWER, "--table", "金曜卓", script="set gold 5")
    run(*TOWER)
    assert run("tables", "rename", "金曜卓", "[b]土曜卓").returncode == 0
    assert run("tables", "delete", "tower-1").returncode == 0
    assert [line.split()[:3] for line in run("tables").stdout.splitlines()[1:]] == [
        ["[b]土曜卓", "tower", "1"]
    ]


def test_columns_line_up_with_full_width_names(tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("名前,レベル,HP\nBob,1,30\n長い名前の戦士,1,30\n[/b]ｱｲ,1,30\n", "utf-8")
    rows = run("play", "tower", "--party", sheet, script="status").stdout.splitlines()[-3:]
    assert len({cell_len(row.partition("HP")[0]) for row in rows}) == 1
    assert "[/b]ｱｲ" in rows[2]


def test_pipes_are_utf8_in_any_locale():
    done = run_process(*TOWER, "--json", script="say 🐉こんにちは", PYTHONIOENCODING="cp932")
    assert json.loads(done.stdout)["log"][-1] == "GM：🐉こんにちは"


def test_the_command_line_adds_its_flag_to_a_refusal_that_the_browser_shares(tmp_path):
    (pack := tmp_path / "house.toml").write_text('[charts.event]\nname = "表"\n', "utf-8")
    said = run("play", "tower", "--party", pack).stderr.splitlines()
    assert ["--pack" in line for line in said] == [False, True]
