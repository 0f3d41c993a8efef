"""A table of exploration rounds that is played the same way in the baseline and in today's code.

A benchmark runs itself once under each release, with `measured`, and prints what those runs report.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from releases import Release

from tansaku._engine.seats import GM, Seat
from tansaku._store.database import Database

IS_BASELINE = find_spec("tansaku._tables") is None  # which has no light, spells or SRD monsters
RULES = ["auto_search=on"]


class _Today:
    def __init__(self, database: Database, seed: int, map: str | None, party: list[Path]) -> None:
        from tansaku._store.saves import Saves
        from tansaku._tables.client import SeatClient
        from tansaku._tables.opening import TableOptions, open_table

        options = TableOptions(seed=seed, rules=RULES, party=party, own={"map": map} if map else {})
        with database.transaction():
            self.table = open_table(Saves(database), "rounds", None, options)
        self._clients = [SeatClient(self.table, seat, "ja") for seat in _seats(self.table)]
        self.submit, self.prompt = self._clients[0].submit, self._clients[0].prompt

    def draw_for_the_gm(self) -> None:
        self._clients[0].panel()
        self._clients[0].text_picture()

    def build_frames(self) -> None:
        for client in self._clients:
            client.updates()

    def mask_the_picture(self) -> None:
        assert self._clients[1].picture()()


class _Baseline:
    def __init__(self, database: Database, seed: int, map: str | None, party: list[Path]) -> None:
        from tansaku._session.games import TableOptions
        from tansaku._session.opening import open_table
        from tansaku._store.shelf import Shelf

        options = TableOptions(seed=seed, rules=RULES, party=party, map=map)
        with database.transaction():
            self.table = open_table(Shelf(database), "rounds", None, options)
        self.submit, self._seats = self.table.submit, _seats(self.table)

    def prompt(self) -> object:
        return self.table.prompt_for(GM)

    def draw_for_the_gm(self) -> None:
        table, scene = self.table, self.table.now().state
        table.game.panel(scene, table.content, GM)
        table.game.picture(scene, GM)

    def build_frames(self) -> None:
        from tansaku._web.frames import frame

        now = self.table.now()
        for seat in self._seats:
            frame(self.table, seat, "ja", now)

    def mask_the_picture(self) -> None:
        from tansaku._formats.maps.pictures import shown_picture
        from tansaku._web.picture_api import map_as_known

        scene = self.table.now().state
        _, seen = map_as_known(scene, scene.map, self._seats[1])
        assert shown_picture(self.table.journal.picture(), scene.map, seen)


Played = _Baseline if IS_BASELINE else _Today


def _seats(table) -> list[Seat]:
    """The GM, the players and a spectator."""
    return [GM, *(Seat("player", hero.id) for hero in table.now().state.party), Seat("party")]


def toughen(played: Played) -> None:
    """Give everyone enough HP to last the whole run."""
    for who in played.table.now().state.creatures:
        played.submit(f"set {who} max_hp 5000")
        played.submit(f"set {who} hp 5000")


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    """Processor time, which leaves out waiting for the disk and for other programs."""
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def measured(release: Release, script: str, *arguments: object) -> Any:
    """Run a script under a release, with a data folder and these arguments, and read its JSON."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, script, home, *map(str, arguments)]
        return json.loads(subprocess.check_output(command, env=release.environment(Path(home))))
