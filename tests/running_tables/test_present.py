"""A table is kept in memory while it is unchanged, and its rules run outside the write lock."""

import gc
import weakref

import pytest
from tables import player

from tansaku._engine.codec import encode
from tansaku._engine.referee import Referee
from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._store.saves import Saves
from tansaku._tables.guilds import rename_guild
from tansaku._tables.views import position_view
from tansaku._wording import Refusal

pytestmark = pytest.mark.usefixtures("home")
GUILD = "銀の翼"


@pytest.fixture
def during_the_rules(monkeypatch):
    """`during_the_rules(action)` has it run once, in the middle of the next move."""

    def arrange(action):
        apply, actions = Referee.apply, [action]

        def interrupted(*arguments):
            apply(*arguments)
            if actions:
                actions.pop()()

        monkeypatch.setattr(Referee, "apply", interrupted)

    return arrange


@pytest.mark.parametrize(
    ("game", "options"),
    [("tower", {"guild": GUILD, "rules": ["identify=on"]}), ("rounds", {"map": "rooms", "preset": "solo"})],
)
def test_what_seats_share_is_what_each_would_have_built_alone(start_table, game, options):
    table = start_table(game, **options)
    seats = (GM, LEADER, ONLOOKER, *map(player, table.table.characters))
    for _ in range(60):
        shared = table.table.now()
        for seat in seats:
            voice = table.voice(seat)
            alone = Referee(shared.game, shared.content, table.table.journal.position(), shared.world)
            own = position_view(alone, seat, voice)
            assert encode(position_view(shared, seat, voice)) == encode(own)
            assert own.state == shared.game.view(alone.state, alone.content, seat, voice)
            assert alone.odds(seat) == shared.game.odds(alone._scratch(GM), seat, alone.prompt_for(seat))
            table.client(seat).panel(), table.client(seat).completions("")
        before = encode(shared.position)
        table.do("auto")
        assert (encode(shared.state), encode(shared.position)) == (bytes(shared.position.state), before)


@pytest.mark.parametrize(("game", "options"), [("tower", {}), ("rounds", {"map": "rooms"})])
def test_a_position_that_is_left_needs_no_garbage_collector(start_table, game, options):
    table = start_table(game, preset="solo", **options)
    gc.disable()
    try:
        for _ in range(30):
            table.client().view()
            left = weakref.ref(table.table.now())
            table.do("auto").client().view()
            assert left() is None
    finally:
        gc.enable()


def test_chat_and_other_guilds_leave_the_state_in_memory(tower):
    table, other = tower(guild=GUILD), tower(guild="金の羽")
    referee = table.table.now()
    table.do("say やあ; 2D6"), other.do("set gold 5")
    assert table.table.now() is referee


def test_it_follows_its_own_guild(tower):
    table, other = tower(guild=GUILD), tower(guild=GUILD, name="別")
    assert [other.do(line) and table.state["gold"] for line in ("set gold 5", "set gold 6", "undo")] == [
        5,
        6,
        5,
    ]
    rename_guild(Saves(other.database), GUILD, "金の羽")
    assert table.state["guild"] == "金の羽"


def test_another_table_can_write_while_the_rules_run(tower, during_the_rules):
    table, other = tower(), tower()
    during_the_rules(lambda: other.do("set gold 5"))
    assert (table.do("set gold 7").state["gold"], other.state["gold"]) == (7, 5)


def test_a_line_is_played_again_if_its_table_moved_meanwhile(tower, during_the_rules):
    table, same = tower(name="卓"), tower(name="卓")
    during_the_rules(lambda: same.do("set gold 5"))
    hero = table.do("set アリス hp 3").state["party"]["アリス"]
    assert (hero["hp"], table.state["gold"]) == (3, 5)


def test_a_line_that_is_played_again_still_leaves_the_lock_free(tower, during_the_rules):
    table, same, other = tower(name="卓"), tower(name="卓"), tower()

    def first() -> None:
        same.do("set gold 5")
        during_the_rules(lambda: other.do("set gold 6"))

    during_the_rules(first)
    assert (table.do("set gold 7").state["gold"], other.state["gold"]) == (7, 6)


def test_a_line_is_refused_if_its_guild_set_out_meanwhile(tower, during_the_rules):
    table, other = tower(guild=GUILD), tower(guild=GUILD, name="先客")
    during_the_rules(lambda: other.do("next"))
    with pytest.raises(Refusal, match="先客"):
        table.client().submit("next")
    assert table.state["phase"] == "town"
