"""A line stores what it changed, and what no line rests on any longer is freed."""

import random
from contextlib import closing

import drawn_maps
import pytest
from hypothesis import given
from hypothesis import strategies as st
from saves import FILE, execute, refused

from tansaku._store.database import MemoryDatabase
from tansaku._store.packing import DEEPEST, Bases, pack_event, unpack_event
from tansaku._store.saves import Saves
from tansaku._tables.guilds import delete_guild

TRIP = "rig event 3; next; return;"


def stored(home):
    """The bytes of every position, record and base."""
    columns = (("lines", "position"), ("ledger", "value"), ("bases", "data"))
    return sum(execute(home / FILE, f"SELECT total(length({c})) FROM {table}")[0][0] for table, c in columns)


def growth(home, table, script):
    before = stored(home)
    table.do(script)
    return stored(home) - before


def count(home, table):
    return execute(home / FILE, f"SELECT count(*) FROM {table}")[0][0]


@given(st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 2000), st.integers(0, 900)), max_size=40))
def test_every_value_comes_back_as_it_was_packed(edits):
    generator, value, near, kept = random.Random(1), b"", None, []
    with closing(MemoryDatabase()) as database:
        for place, cut, added in edits:
            value = value[:place] + generator.randbytes(added) + value[place + cut :]
            kept.append((value, packed := Bases(database.rows).pack(value, near)))
            near = packed.base
        assert [Bases(database.rows).unpack(packed) for _, packed in kept] == [value for value, _ in kept]


def test_ever_smaller_changes_still_rest_on_few_bases():
    generator, value, near = random.Random(1), b"", None
    with closing(MemoryDatabase()) as database:
        for size in range(3000, 400, -50):
            value += generator.randbytes(size)
            near = (packed := Bases(database.rows).pack(value, near)).base
            assert Bases(database.rows).unpack(packed) == value
        parents, depth = dict(database.rows("SELECT id, parent FROM bases")), 0
    while near:
        near, depth = parents[near], depth + 1
    assert 1 < depth <= DEEPEST


def test_an_event_that_a_release_packed_still_unpacks():
    event = b'{"what":{"type":"phrase","key":"a.b"},"mark":["T9","sheet"],"at":1798788879}'
    assert unpack_event(bytes.fromhex("23645da25e9212b20996401954179b5b5a985b5858985bd60200")) == event
    assert len(pack_event(event)) < len(event) / 2


def test_an_unchanged_map_is_stored_once(start_table, home, tmp_path):
    generator = random.Random(1)
    spots = [(generator.uniform(0, 4), generator.uniform(0, 4)) for _ in range(1500)]
    rubble = [[{"x": x + 5.5, "y": y}, {"x": x + 5.51, "y": y}] for x, y in spots]
    plain = start_table("rounds", map=drawn_maps.saved(drawn_maps.two_rooms(), tmp_path))
    empty = stored(home)
    drawn = drawn_maps.saved(drawn_maps.two_rooms(objects_line_of_sight=rubble), tmp_path)
    detailed = start_table("rounds", map=drawn)
    assert stored(home) - 2 * empty > 5_000
    script = "".join(f"set p1 hp {1 + number % 7}; creature 蜂{number} 10 5;" for number in range(30))
    assert growth(home, detailed, script) < 1.25 * growth(home, plain, script)


def test_a_guilds_later_expeditions_take_no_more_room_than_its_earlier(tower, home):
    table = tower(guild="銀の翼")
    first, *_, last = (growth(home, table, TRIP * 30) for _ in range(4))
    assert last < 1.3 * first


def test_undone_lines_and_deleted_tables_leave_no_bases(tower, home):
    other = tower(name="残る").do("next")
    before = count(home, "bases")
    table = tower(name="卓", guild="銀の翼").do("set gold 1")
    opened = count(home, "bases")
    table.do("auto;" * 30)
    assert count(home, "bases") > opened
    table.do("undo;" * 30 + "set gold 2")
    assert count(home, "bases") == opened
    Saves(table.database).delete("卓")
    assert tower(guild="銀の翼", name="次").state["gold"] == 2
    Saves(table.database).delete("次")
    delete_guild(Saves(table.database), "銀の翼")
    assert (count(home, "bases"), count(home, "loose")) == (before, 0)
    assert other.reopened().state["area"] == 1


def test_a_base_that_was_rolled_back_is_not_taken_for_the_next_with_its_id(tower):
    table = tower().do("rig event 3")

    def fail():
        with table.database.transaction():
            table.do("next; enemy add 番犬 5 3; fight")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    table.do("next; enemy add 大蛇 9 1; fight; auto; auto")
    assert table.reopened().state == table.state


def test_a_damaged_base_is_reported_at_its_own_table(tower, home):
    tower(name="壊").do("next").close()
    tower(name="無事").do("set gold 7").close()
    execute(home / FILE, "UPDATE bases SET data = substr(data, 1, 99) WHERE id = 1")
    assert refused(lambda: tower(name="壊").state) == "store.damaged_table"
    assert tower(name="無事").state["gold"] == 7
