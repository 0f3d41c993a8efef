"""`tansaku export`, as a user runs it."""

import shlex

import pytest
from programs import run

from tansaku._tables.transfers import is_transfer


@pytest.fixture
def folder(tower, tmp_path, monkeypatch):
    tower(name="金曜 卓", guild="銀の翼").do("rig event 3; next; secret 内緒の話")
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def test_each_example_in_the_list_works(folder):
    listed = run("export", "金曜 卓").stdout
    examples = [
        line.partition("tansaku export ")[2] for line in listed.splitlines() if "tansaku export" in line
    ]
    assert len(examples) >= 5
    for example in examples:
        done = run("export", *shlex.split(example))
        assert (done.returncode, done.stderr) == (0, ""), example
    assert is_transfer(folder / "金曜 卓.tansaku") and is_transfer(folder / "銀の翼-guild.tansaku")
    replay = (folder / "replay.html").read_text("utf-8")
    assert replay.startswith("<!doctype html>") and "内緒の話" not in replay


def test_text_goes_to_standard_output_as_that_seat_saw_it(folder):
    assert "内緒の話" in run("export", "金曜 卓", "ログ").stdout
    players = run("export", "金曜 卓", "log", "--seat", "アリス", "--format", "ＭＤ").stdout
    assert players.startswith("# 金曜 卓\n") and "内緒の話" not in players
    assert not list(folder.iterdir())


def test_a_file_is_overwritten_only_when_forced(folder):
    (folder / "xp.CSV").write_text("mine")
    refused = run("export", "金曜 卓", "-o", "xp.CSV")
    assert (refused.returncode, (folder / "xp.CSV").read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    run("export", "金曜 卓", "-o", "xp.CSV", "--force")
    assert (folder / "xp.CSV").read_bytes().startswith("\ufeff卓,名前".encode())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--guild"),
        (["--guild", "なし"], "「なし」というギルド"),
        (["金曜 卓", "logs"], "log、afterplay"),
        (["金曜 卓", "log", "html"], "--format"),
        (["金曜 卓", "log", "-o", "a.pdf"], "text、html、markdown"),
        (["金曜 卓", "log", "-o", "no/such.txt"], "書き込めません"),
        (["金曜 卓", "character", "-f", "ccfolia"], "どのキャラクターか"),
        (["金曜 卓", "enemy", "苔オオカメ"], "苔オオカミ"),
        (["金曜 卓", "enemy", "苔オオカミ", "--level", "0"], "レベルは1〜"),
        (["金曜 卓", "table", "--seat", "アリス"], "この席では"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(folder, arguments, cause):
    refused = run("export", *arguments)
    assert (refused.returncode, refused.stdout, list(folder.iterdir())) == (2, "", [])
    assert cause in refused.stderr
