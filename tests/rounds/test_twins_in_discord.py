"""The bot sends the channel and a player the same from two tables that differ only in a secret."""

from contextlib import closing

import pytest
from rounds.test_twins import STORIES
from rounds.twins import STARTS, Leak, Twins
from simulated_discord import controls_of, labels_of
from tiers import slow_except

from tansaku._discord import posts
from tansaku._engine.seats import GM, ONLOOKER, Audience
from tansaku._games.rounds.rules.time import turn_lines
from tansaku._games.rounds.views import map_image
from tansaku._store.channels import Channels


class TwinsInDiscord(Twins):
    """Has a user in each watched seat, who plays by `/play`. The GM is a member too, and is not compared."""

    def __init__(self, story, seed, folder, open_world):
        super().__init__(story, seed, folder)
        self.seats = [seat for seat in story.watched if seat != ONLOOKER]
        self.worlds, self.users = [open_world(database=table.database) for table in self.tables], []
        for table, world in zip(self.tables, self.worlds, strict=True):
            table.do("deadline 24h")
            channels, users = (
                Channels(table.database),
                {seat: world.user(f"u{n}") for n, seat in enumerate((*self.seats, GM))},
            )
            with table.database.transaction():
                channel = channels.join(table.table.id, "bot", str(world.channel.id), "ja", 0)
                for seat, user in users.items():
                    channels.seat(channel, user.id, seat)
            self.users.append(users)
        self._compare_updates()

    def _submit(self, seat, line):
        if seat not in self.seats or self.story.unseen_actor:
            return super()._submit(seat, line)
        return [users[seat].play(line) for users in self.users]

    def _compare_updates(self):
        for world in self.worlds:
            world.settle()
        self._same_for("the notifications", self.seats[0], lambda user: user.world.pinged())
        for seat in self.seats:
            self._same_for("the channel", seat, self._channel)
            self._same_for("the direct messages", seat, lambda user: _as_sent(user.world, user.direct()))

    def _channel(self, user):
        if self.story.unseen_actor:  # the order stops for it, which parts one step's message in two
            return "\n".join(message.content for message in user.seen())
        return _as_sent(user.world, user.seen())

    def _ask(self, seat):
        if seat not in self.seats:
            return
        self._same_for("completion", seat, lambda user: [user.completions(start) for start in STARTS])
        self._same_for("the exports", seat, lambda user: user.completions("", "table export", "what"))
        for line in (None, "recap", self.random.choice(self.story.questions)):
            self._same_for(f"/play {line}", seat, lambda user, line=line: user.play(line))
        self._same_for("the form", seat, lambda user: (user.press(_form_button(user)), user.form))
        self._same_for("the log", seat, lambda user: user.slash("table export"))
        self._compare_updates()

    def _same_for(self, what, seat, read):
        got = [repr(read(users[seat])) for users in self.users]
        if got[0] != got[1]:
            self._fail(what, seat, got)


def _form_button(user):
    panel = user.with_label("更新")
    return next(label for label in labels_of(panel) if "入力" in label)


def _as_sent(world, messages):
    return [
        (
            message.content,
            [one.to_dict() for one in controls_of(message)],
            message.attachments and hash(world.file_of(message)),
        )
        for message in messages
    ]


@pytest.fixture(autouse=True)
def _stopped_clocks(monkeypatch):
    for module in ("table", "deadlines"):
        monkeypatch.setattr(f"tansaku._tables.{module}.time", lambda: 1_800_000_000)


@pytest.fixture
def play(tmp_path, open_world):
    def played(name, seed, steps):
        with closing(TwinsInDiscord(STORIES[name], seed, tmp_path, open_world)) as twins:
            try:
                twins.play(steps)
            finally:
                for world in twins.worlds:
                    world.close()
            return twins

    return played


@pytest.mark.parametrize("name", slow_except(STORIES, "a monster that only a friend has found"))
def test_twin_channels_read_the_same(play, name):
    assert len(play(name, 0, 12).history) >= 12


def _as_the_gm(_scene, _seat, draw=map_image.in_view_of):
    return draw(_scene, GM)


LEAKS = {
    "the channel has the party's lines": (
        "a monster that only a friend has found",
        posts,
        "shared_seat",
        lambda _: ONLOOKER,
    ),
    "a TE line leaves the channel": (
        "a monster that only a friend has found",
        turn_lines,
        "Audience",
        lambda *who, is_shared=False, **more: Audience(*who, **more),
    ),
    "the picture shows a stalker": ("a stalker by torchlight", map_image, "in_view_of", _as_the_gm),
}


@pytest.mark.slow
@pytest.mark.parametrize("leak", LEAKS)
def test_twin_channels_catch_a_leak_when_its_mending_is_taken_out(play, leak, monkeypatch):
    name, *patch = LEAKS[leak]
    monkeypatch.setattr(*patch)
    with pytest.raises(Leak):
        play(name, 0, 12)
