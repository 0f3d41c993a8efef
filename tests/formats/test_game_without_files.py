"""A game that registers no formats is refused files in words, and still exports its log and its table."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from formats.outside import CHARACTERS, upload
from tables import PlayedTable

from tansaku._cli.app import app
from tansaku._tables import games
from tansaku._tables.imports import ImportedFiles
from tansaku._tables.packs import load_packs, starter
from tansaku._web.lobby.party import File, preview, source_of
from tansaku._wording import Refusal, Voice


@pytest.fixture
def plain(monkeypatch):
    game = replace(games.find_game("rounds"), id="plain", formats=None)
    installed = games._entry_points() | {"plain": SimpleNamespace(name="plain", load=lambda: game)}
    monkeypatch.setattr(games, "_entry_points", lambda: installed)
    games.installed_games.cache_clear()
    yield game
    games.installed_games.cache_clear()


@pytest.mark.parametrize(
    "arguments",
    [
        ["import", CHARACTERS / "hokanjo.json", "--game", "plain"],
        ["pack", "new", "plain"],
        ["pack", "show", "plain"],
        ["pack", "check", CHARACTERS / "hokanjo.json", "--game", "plain"],
    ],
)
def test_the_command_line_refuses(plain, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "plain" in result.stderr


def test_the_lobby_refuses(plain):
    for attempt in (
        lambda: preview(plain, None, Voice(plain.catalogue, "en")),
        lambda: source_of(File("party.csv", b""), plain),
        lambda: load_packs(plain, []),
        lambda: starter(plain, "en"),
    ):
        with pytest.raises(Refusal, match="no_files"):
            attempt()


def test_the_other_games_still_read_theirs(plain):
    assert ImportedFiles([upload("name,level,HP,Fate\nAnn,1,9,5")]).game.id == "tower"


def test_its_log_and_its_table_are_exported(plain):
    with closing(PlayedTable(None, "plain")) as table, table.client().exports() as exports:
        assert exports.kinds == ["log", "table"]
        assert all(exports.write(one, name).data for one in exports.available for name in one.writers)
