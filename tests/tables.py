"""A table to play at in tests, through the same door as the terminal."""

from pathlib import Path

import pytest

from tansaku._engine.codec import encode
from tansaku._engine.seats import GM, Seat
from tansaku._store.database import Database, MemoryDatabase
from tansaku._store.saves import Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.opening import TableOptions, open_table
from tansaku._tables.report import _pending, _roll, report
from tansaku._wording import Refusal

GAMES = ("tower", "rounds")
PARTIES = Path(__file__).parent / "parties"


def player(name):
    return Seat("player", name)


def table_options(**options):
    """As `tansaku.new_table` takes them: the game's own stand beside the others."""
    common = {key: options.pop(key) for key in TableOptions.__dataclass_fields__ if key in options}
    return TableOptions(**common, own=options)


class PlayedTable:
    """One open table. Scripts are lines parted by `;`.

    `home` is a data folder, an open database that tables share, or None for a memory of its own.
    """

    def __init__(self, home, game, name=None, **options):
        self.home, self.game = home, game
        self.database = home if isinstance(home, Database) else Database(home) if home else MemoryDatabase()
        self.database.sql.execute("PRAGMA synchronous = OFF")
        with self.database.transaction():
            self.table = open_table(Saves(self.database), game, name, table_options(**options))

    def reopened(self):
        return PlayedTable(self.home or self.database, self.game, self.table.name)

    def close(self):
        if self.database is not self.home:
            self.database.close()

    def client(self, seat=GM, language="ja"):
        return SeatClient(self.table, seat, language)

    def do(self, script, seat=GM):
        """Every line must be accepted. `reply` is the last one's, in English."""
        client = self.client(seat, "en")
        for line in filter(None, map(str.strip, script.split(";"))):
            try:
                self.reply = client.submit(line)
            except Refusal as refusal:
                pytest.fail(f"{line!r} was refused: {refusal}")
        return self

    def refusal(self, line, seat=GM):
        """The line must be refused and change nothing. Gives the message, in English."""
        before = self._saved()
        with pytest.raises(Refusal) as raised:
            self.client(seat, "en").submit(line)
        assert self._saved() == before
        self.voice(seat, "ja")(raised.value.reason)
        return str(raised.value)

    def _saved(self):
        """All that any seat's view and log are made from."""
        journal = self.table.journal
        return journal.version()._replace(rollbacks=0), encode(journal.position()), journal.events()

    def completions(self, text, seat=GM):
        """The words that could follow `text`, in Japanese."""
        return [spellings[0] for spellings in self.client(seat).completions(text)]

    def voice(self, seat=GM, language="ja"):
        return self.client(seat, language).voice

    def report(self, seat=GM, language="ja"):
        return report(self.table.name, self.client(seat, language))

    @property
    def state(self):
        return self.client().state()

    @property
    def pending(self):
        """The report's `pending`."""
        prompt = self.client().prompt()
        return prompt and _pending(prompt)

    def log(self, seat=GM, language="ja"):
        return "\n".join(entry.text for entry in self.client(seat, language).log())

    def rolls(self, roll_id, field="total", seat=GM):
        """One field of each of the report's `rolls` that has this id."""
        log = self.client(seat).log()
        return [_roll(entry)[field] for entry in log if entry.roll and entry.roll.id == roll_id]
