"""Two tables that differ only in what some seats cannot know, under the same random play.

Every line of the players goes to both. The second table also gets the GM's secret steps. After each line
and each step, all that a watched seat can get from the two must be the same bytes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tables import PlayedTable, player

from tansaku._engine.codec import encode
from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._wording import Refusal

LOBBY = ("hidden_turns=between", "opening=declared", "chase=party")
QUESTIONS = ("copy", "copy 3", "why", "odds", "status", "sheet", "sight", "map all", "help", "rules")
STARTS = ("", "attack ", "move ", "move toward ", "sheet ", "pursue ", "cast ", "torch ", "choose ")


class Leak(AssertionError):
    pass


@dataclass
class Story:
    """Says how two tables differ. `secret` gives the GM's next script for the second. It may be refused."""

    party: Path
    secret: Callable[[Random, dict], str]
    setup: str = ""
    hidden_setup: str = ""
    maps: tuple[list[str], list[str]] | None = None
    rules: tuple[str, ...] = LOBBY
    watched: tuple = (player("アリス"), player("ボリス"), LEADER, ONLOOKER)
    left_out: tuple[str, ...] = ()  # commands by which a seat could fairly find out
    typed: tuple[str, ...] = ()  # lines to try beside the listed moves. `{square}` is any of the map's
    questions: tuple[str, ...] = QUESTIONS
    unseen_actor: str | None = None  # whom another character knows of. The GM ends its turn at once


class Twins:
    def __init__(self, story, seed, folder):
        self.story, self.random, self.folder = story, Random(seed), folder
        self.tables = [self._open(seed, rows) for rows in story.maps or (None, None)]
        for table in self.tables:
            table.do(story.setup)
        self.tables[1].do(story.hidden_setup)
        self.clients = {seat: [table.client(seat) for table in self.tables] for seat in story.watched}
        self.history = []

    def _open(self, seed, rows):
        options = {}
        if rows:
            (path := self.folder / "map.txt").write_text("\n".join(rows), "utf-8")
            options["map"] = str(path)
        rules = list(self.story.rules)
        return PlayedTable(None, "rounds", "卓", party=[self.story.party], seed=seed, rules=rules, **options)

    def close(self):
        for table in self.tables:
            table.close()

    def play(self, steps):
        for _ in range(steps):
            self._secret_step()
            self._players_line()
            self._ask(self.random.choice(self.story.watched))
        for seat in self.story.watched:
            self._same("the exports", seat, _exported)
            self._same("the log", seat, lambda client: client.log())

    def _secret_step(self):
        haunted = self.tables[1]
        for line in filter(None, self.story.secret(self.random, haunted.state).split(";")):
            try:
                haunted.client().submit(line.strip())
            except Refusal:
                break
            self.history.append(f"(secret) {line}")
            self._compare_updates()

    def _players_line(self):
        seat, line = self._next_line()
        self.history.append(f"{seat.character or seat.role}: {line}")
        replies = self._submit(seat, line)
        if self.story.unseen_actor and self.tables[1].state["turn"] == self.story.unseen_actor:
            self.tables[1].do("end")  # what was missing from the reply comes with the update
        elif seat in self.story.watched and replies[0] != replies[1]:
            self._fail("the reply", seat, replies)
        self._compare_updates()

    def _submit(self, seat, line):
        return [_outcome(table.client(seat).submit, line) for table in self.tables]

    def _next_line(self):
        """Pick a line for whoever the first table waits for."""
        plain, random = self.tables[0], self.random
        state, prompt = plain.state, plain.client().prompt()
        who = next(iter(prompt.who), None) if prompt else state["turn"]
        seat = player(who) if who in plain.table.characters else GM if who else LEADER
        client = plain.client(seat, "en")
        lines = [move.line for move in client.moves() if move.words[0] not in ("auto", *self.story.left_out)]
        if seat.character and not prompt and self.story.typed and random.random() < 0.4:
            return seat, random.choice(self.story.typed).format(square=self._square())
        return seat, "end" if "end" in lines and random.random() < 0.25 else random.choice(lines)

    def _square(self):
        rows = self.story.maps[0] if self.story.maps else ["."]
        return f"{self.random.randrange(len(rows[0]))},{self.random.randrange(len(rows))}"

    def _compare_updates(self):
        """An update holds the whole view and the new log. None is what a socket keeps silent for."""
        for seat in self.story.watched:
            self._same("the update", seat, lambda client: client.updates())

    def _ask(self, seat):
        self._same("the moves", seat, lambda client: (client.moves(), client.panel(), client.text_picture()))
        for question in self.story.questions:
            self._same(question, seat, lambda client, question=question: _outcome(client.submit, question))
        self._same("completion", seat, lambda client: [client.completions(start) for start in STARTS])

    def _same(self, what, seat, read):
        got = [encode(read(client)).decode() for client in self.clients[seat]]
        if got[0] != got[1]:
            self._fail(what, seat, got)

    def _fail(self, what, seat, got):
        one, other = map(str, got)
        at = next((n for n, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1), 0)
        around = [text[max(at - 120, 0) : at + 120] for text in (one, other)]
        raise Leak("\n".join([f"{what} differs for {seat}", *around, "after:", *self.history[-12:]]))


def _outcome(submit, line):
    try:
        return encode(submit(line)).decode()
    except Refusal as refusal:
        return f"{refusal.kind}: {refusal}"


def _exported(client):
    with client.exports() as exports:
        return [exports.write(export, kind).data for export in exports.available for kind in export.writers]
