"""The socket that sends only what has changed, and the bounds on what anyone must download."""

import json
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from serving import Seated, changed, heard
from tables import player

from tansaku._engine.codec import encode, plain
from tansaku._engine.seats import GM, ONLOOKER
from tansaku._web.frame_changes import changes

LONG_ROLL = "x100 200D10000"
SCALARS = st.sampled_from([None, True, False, 0, 1, 1.5, "", "あ" * 150])
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner)
)


@given(VALUES, VALUES)
def test_changes_turn_any_value_into_any_other(before, after):
    assert changed(before, plain(changes(before, after))) == after


def test_changes_name_only_what_differs_and_keep_the_order_of_keys():
    before = {"party": {"a": 1, "b": 2}, "cards": [{"hp": 5, "ac": 12}, {"hp": 7}], "rows": [*"abcd"]}
    after = {"party": {"b": 2, "a": 1}, "cards": [{"hp": 4, "ac": 12}, {"hp": 7}], "rows": [*"abxd"]}
    assert changes(before, after) == [
        (("party",), after["party"]),
        (("cards", 0, "hp"), 4),
        (("rows", 2), "x"),
    ]


class Follower:
    """Keeps a frame and a log from a socket."""

    def __init__(self, socket):
        self.socket, self.size = socket, 0
        self.hear()

    def hear(self):
        self.size += len(text := self.socket.recv(30))
        self.last = update = json.loads(text)
        self.frame = update.get("frame") or changed(self.frame, update["changes"])
        self.log = update["log"] if update["reset"] else self.log + update["log"]

    def until(self, said):
        while not self.log[-1]["text"].endswith(said):
            self.hear()
        return encode(self.frame), self.log[-40:]


@pytest.mark.parametrize(("game", "options"), [("tower", {}), ("rounds", {"map": "rooms"})])
def test_a_page_has_the_same_frames_as_a_bot_for_less(server, start_table, game, options):
    table = start_table(game, preset="solo", **options).do("say 開始")
    with ExitStack() as stack:
        pairs = [
            [
                Follower(stack.enter_context(Seated(server, table, seat).socket(q)))
                for q in ("", "?changes=true")
            ]
            for seat in (GM, player(table.table.characters[0]), ONLOOKER)
        ]
        for number, line in enumerate([*["auto"] * 25, "undo", "undo", "redo"]):
            Seated(server, table).do(f"{line}; say 合図{number}")
            for bot, page in pairs:
                assert page.until(f"合図{number}") == bot.until(f"合図{number}")
                assert [*bot.last] == ["frame", "log", "reset"]
    assert all(page.size < bot.size / 2 for bot, page in pairs)


def test_chat_on_a_large_map_sends_a_page_only_its_line(server, start_table):
    seated = Seated(server, start_table("rounds").do("newmap rooms 200 200"))
    with seated.socket("?changes=true") as socket:
        assert len(socket.recv(30)) > 40_000
        seated.do("say やあ")
        update = heard(socket)
    assert (update["changes"], len(update["log"])) == ([], 1)


@pytest.mark.parametrize(
    ("seat", "line"),
    [(ONLOOKER, LONG_ROLL), (GM, LONG_ROLL), (ONLOOKER, f"x100 choice[{'あ' * 400},{'い' * 400}]")],
)
def test_long_rolls_keep_joining_small(server, tower, seat, line):
    table = tower().do(f"{line};" * 50, seat)
    with Seated(server, table, player("アリス")).socket("?changes=true") as socket:
        text = socket.recv(30)
    update = json.loads(text)
    assert len(text.encode()) < 450_000
    assert update["has_earlier"]
    assert update["log"] == plain(table.client(player("アリス")).log(len(update["log"])))


def test_a_long_roll_keeps_every_total_and_an_ordinary_one_every_die(tower):
    table = tower()
    [long], [usual] = (table.do(line).reply.log for line in (LONG_ROLL, "x100 3D6+2>=10"))
    assert (long.text.count("(200D10000) ＞ "), long.text.count("["), "…" in long.text) == (100, 0, False)
    assert long.text.endswith("(shortened)")
    assert usual.text.count("[") == 100
