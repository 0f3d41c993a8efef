"""A table or a guild as one file: what arrives, what is left alone, and what is refused."""

import random
import shutil
import time
import zlib
from contextlib import closing

import msgspec
import pytest
import zstandard
from msgspec.msgpack import Ext
from saves import FILE, execute, refused, to_format_6
from tables import PlayedTable, player

from tansaku._engine.seats import GM
from tansaku._formats.files.text_files import Upload
from tansaku._store import archive_files, batches, migrations
from tansaku._store.archive_files import MAGIC
from tansaku._store.database import Database
from tansaku._store.ledger import latest_records
from tansaku._store.links import Links
from tansaku._store.packing import pack_event
from tansaku._store.saves import Saves
from tansaku._tables.transfer_writing import guild_file, table_file
from tansaku._tables.transfers import is_transfer, take_in
from tansaku._wording import Catalogue, Refusal, Voice

GUILD = "銀の翼"
QUIET = "rig event 3; next"
BODY = len(MAGIC) + 2
PICTURE = b"\x89PNG a picture"

pytestmark = pytest.mark.usefixtures("home")


class Machine:
    def __init__(self, home):
        self.home, self.database, self.opened = home, Database(home), []

    def take(self, data, name=None):
        said = take_in(Saves(self.database), Upload("卓.tansaku", data), name)
        return Voice(Catalogue(), "en")(said)

    def start_table(self, name, game="tower", **options):
        self.opened.append(PlayedTable(self.home, game, name, **options))
        return self.opened[-1]

    def refusal(self, data, name=None):
        before = list(self.database.sql.iterdump())
        with pytest.raises(Refusal) as raised:
            self.take(data, name)
        assert list(self.database.sql.iterdump()) == before
        return raised.value.reason.key

    def close(self):
        for one in (*self.opened, self.database):
            one.close()


@pytest.fixture
def here(home):
    with closing(Machine(home)) as machine:
        yield machine


@pytest.fixture
def there(tmp_path):
    """It has a table already, so that ids differ from the first machine's."""
    with closing(Machine(tmp_path / "there")) as machine:
        machine.start_table("先客")
        yield machine


def edited(data, edit):
    dump = msgspec.msgpack.decode(zlib.decompress(data[BODY:]))
    edit(dump["rows"])
    return data[:BODY] + zlib.compress(msgspec.msgpack.encode(dump))


@pytest.mark.parametrize(("game", "options"), [("tower", {"guild": GUILD}), ("rounds", {"map": "cave"})])
def test_a_table_plays_on_with_the_same_dice_and_history(start_table, there, game, options):
    first = start_table(game, "金曜卓🐉", **options).do(
        "auto; 2D6 運試し; secret 1D100;" + "auto;" * 25 + "undo; undo"
    )
    there.take(table_file(first.table))
    second = there.start_table("金曜卓🐉", game)
    someone = player(first.table.characters[0])
    for script in ("", "redo; redo", "undo;" * 20, "auto;" * 40 + "3D6"):
        for seat in (GM, someone):
            assert second.do(script if seat is GM else "").report(seat) == (
                first.do(script if seat is GM else "").report(seat)
            )


def test_it_reopens_at_a_half_answered_prompt(tower, there):
    first = tower("fate=ask", name="卓").do(QUIET)
    first.do("rig intrusion 6 6 6; intrude; choose 1; chart encounter 2; choose hide; choose 1 クロエ")
    there.take(table_file(first.table))
    second = there.start_table("卓")
    assert second.pending["who"] == ["アリス", "ボリス", "ダン"]
    assert second.do("auto").report() == first.do("auto").report()


def test_the_picture_goes_and_links_stay(start_table, there):
    first = start_table("rounds", "卓")
    first.table.journal.keep_picture(PICTURE)
    token = Links(first.database).token(first.table.journal.table_id)
    data = table_file(first.table)
    assert token.encode() not in zlib.decompress(data[BODY:])
    there.take(data)
    assert there.start_table("卓", "rounds").table.journal.picture() == PICTURE


def test_the_claim_follows_its_table_to_its_new_id(tower, there):
    there.take(table_file(tower(name="遠征", guild=GUILD).do(f"set gold 700; {QUIET}").table), "続き")
    assert "続き" in there.start_table("留守番", guild=GUILD).log()
    there.start_table("続き").do("set gold 900; return")
    assert there.start_table("次回", guild=GUILD).state["gold"] == 900


def test_the_claim_of_a_table_left_behind_is_freed(tower, there):
    waiting = tower(name="留守番", guild=GUILD).do("set gold 700")
    tower(name="遠征", guild=GUILD).do(f"{QUIET}; set gold 5")
    assert "遠征" in waiting.refusal("next")
    there.take(table_file(waiting.table))
    assert there.start_table("留守番").do(QUIET).state["gold"] == 700


def test_another_tables_undone_records_stay_behind(tower, there):
    first = tower(name="一", guild=GUILD).do("set gold 100")
    tower(name="二", guild=GUILD).do("set gold 200; set gold 300; undo")
    there.take(table_file(first.table))
    assert there.start_table("三", guild=GUILD).state["gold"] == 200
    assert "records" in there.start_table("一").refusal("undo")


def test_a_table_taken_back_stands_beside_its_old_self(tower, here, there):
    old = tower("fate=ask", name="卓", guild=GUILD).do(f"set gold 700; {QUIET}")
    there.take(table_file(old.table))
    away = there.start_table("卓").do("set gold 900; rig intrusion 6 6 6; intrude")
    before = old.report()
    said = here.take(table_file(away.table))
    assert '"卓-2"' in said and f'"{GUILD}-2"' in said
    back = here.start_table("卓-2")
    assert back.pending == away.pending is not None
    back.do("undo; return")
    assert here.start_table("新", guild=f"{GUILD}-2").state["gold"] == 900
    assert old.report() == before
    assert here.start_table("旧", guild=GUILD).table.now().state.detached
    assert old.do("return").state["gold"] == 700


def test_a_guild_goes_with_all_its_tables(tower, here, there):
    tower(name="留守番", guild=GUILD), tower(name="よそ", guild="ほか")
    tower(name="先客", guild=GUILD).do(QUIET)
    there.take(guild_file(Saves(here.database), GUILD), "金の翼")
    assert {saved.name for saved in Saves(there.database).all()} == {"先客", "先客-2", "留守番"}
    assert list(latest_records(there.database, "holdings")) == ["金の翼"]
    assert "先客-2" in there.start_table("留守番").refusal("next")


def test_a_guild_with_no_table_left_still_goes(tower, here, there):
    tower(name="卓", guild=GUILD).do("set gold 700")
    Saves(here.database).delete("卓")
    there.take(guild_file(Saves(here.database), GUILD))
    assert there.start_table("新", guild=GUILD).state["gold"] == 700


def test_a_name_that_was_asked_for_and_is_taken_is_refused(tower, here):
    table = tower(name="卓", guild=GUILD)
    assert here.refusal(table_file(table.table), " 卓") == "store.name_taken"
    assert here.refusal(guild_file(Saves(here.database), GUILD), GUILD) == "transfer.guild_taken"


def test_an_old_file_is_migrated_and_a_newer_one_refused(tower, there, monkeypatch):
    table = tower(name="卓")
    old = table_file(table.table)
    with monkeypatch.context() as later:
        rename = lambda sql: sql.execute("UPDATE tables SET name = name || '改'")  # noqa: E731
        later.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, rename))
        assert '"卓改"' in there.take(old)
        new = table_file(table.table)
        assert '"卓"' in there.take(new)
    assert there.refusal(new) == "transfer.newer"


def test_a_file_cut_short_or_changed_is_refused(tower, there):
    data = table_file(tower(guild=GUILD).do(QUIET).table)
    places = [*range(len(MAGIC), 20), *random.Random(1).sample(range(len(data)), 20), len(data) - 1]
    for at in places:
        assert there.refusal(data[:at]).startswith("transfer.")
        assert there.refusal(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]).startswith("transfer.")
    assert there.refusal(data + b"\0") == "transfer.damaged"
    assert there.refusal(b"PK\3\4") == "transfer.not_ours"


def packed(data):
    return Ext(0, zlib.compress(data))


@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("tables", "head", 99),
        ("tables", "head", "x"),
        ("tables", "name", None),
        ("tables", "seed", Ext(0, b"1")),
        ("tables", "content", packed(b"{}")),
        ("tables", "no such column", 1),
        ("lines", "number", 7),
        ("lines", "table_id", 9),
        ("lines", "position", Ext(0, zstandard.compress(b'{"state": {}}'))),
        ("lines", "position", Ext(0, zstandard.compress(b'{"state": ' + b"[" * 100_000))),
        ("lines", "base", 99),
        ("bases", "parent", 1),
        ("bases", "data", Ext(0, zstandard.compress(b"{}"))),
        ("lines", "position", "text"),
        ("events", "event", Ext(0, pack_event(b'{"what": {"type": "phrase", "key": "no.such"}}'))),
        ("events", "event", Ext(0, b"{}")),
        ("events", "line", [1]),
        ("ledger", "value", "{}"),
        ("ledger", "value", Ext(0, zstandard.compress(b"{}"))),
        ("ledger", "line", 2**64 - 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_rows_that_do_not_read_are_refused_whole(tower, there, table, column, value):
    def edit(rows):
        rows[table].setdefault(column, [0])[0] = value

    data = edited(table_file(tower(guild=GUILD).do(QUIET).table), edit)
    assert there.refusal(data) == "transfer.damaged"


def test_content_that_a_pack_could_not_hold_is_refused(tower, there):
    def edit(rows):
        content = msgspec.json.decode(zlib.decompress(rows["tables"]["content"][0].data))
        del content["charts"]["encounter"]
        rows["tables"]["content"] = [packed(msgspec.json.encode(content))]

    assert there.refusal(edited(table_file(tower().table), edit)) == "transfer.damaged"


def test_what_unpacks_too_large_is_refused(tower, there):
    data, zeros = table_file(tower().do(QUIET).table), bytes(129 * 2**20)
    assert there.refusal(data[:BODY] + zlib.compress(zeros)) == "transfer.unpacks_too_large"
    large, many = (Ext(0, zstandard.compress(zeros[: size * 2**20])) for size in (33, 30))
    for blobs in ([large], [many] * 600):
        inner = edited(data, lambda rows, blobs=blobs: rows["lines"].update(position=blobs))
        assert there.refusal(inner) == "transfer.unpacks_too_large"
    assert there.refusal(data + bytes(128 * 2**20)) == "file.too_large"


def test_a_transfer_is_told_by_its_content(tower, tmp_path):
    (tmp_path / "a.zip").write_bytes(table_file(tower().table))
    (tmp_path / "b.tansaku").write_bytes(b"PK\3\4")
    found = [is_transfer(tmp_path / name) for name in ("a.zip", "b.tansaku", "missing", ".")]
    assert found == [True, False, False, False]


def quiet_on_a_large_map(start_table):
    return start_table("rounds", "広間").do("newmap blank 200 200;" + "set p1 hp 1; set p1 hp 2;" * 400)


def test_a_long_quiet_table_on_a_large_map_opens(start_table, there):
    table = quiet_on_a_large_map(start_table)
    there.take(table_file(table.table))
    assert there.start_table("広間", "rounds").state == table.state


def test_such_a_file_from_before_bases_opens_too(start_table, home, there):
    table = quiet_on_a_large_map(start_table)
    state = table.state
    table.close()
    to_format_6(home)
    rows = {}
    for name in ("tables", "lines", "events"):
        columns = [row[1] for row in execute(home / FILE, f"PRAGMA table_info({name})")]
        values = zip(*execute(home / FILE, f"SELECT * FROM {name}"), strict=True)
        rows[name] = {
            column: [Ext(0, value) if isinstance(value, bytes) else value for value in own]
            for column, own in zip(columns, values, strict=True)
        }
    there.take(MAGIC + (6).to_bytes(2) + zlib.compress(msgspec.msgpack.encode({"guild": None, "rows": rows})))
    assert there.start_table("広間", "rounds").state == state


@pytest.mark.parametrize("limit", ["MOST_ROWS", "_LARGEST_VALUE", "_ALL_VALUES"])
def test_what_import_would_refuse_is_not_written(tower, monkeypatch, limit):
    monkeypatch.setattr(archive_files, limit, 3)
    assert refused(table_file, tower().do(QUIET).table) == "transfer.too_large_to_write"


def test_a_table_with_a_damaged_line_is_not_written(tower, home):
    table = tower().do("set gold 1; set gold 2")
    execute(home / FILE, "UPDATE lines SET position = x'00' WHERE number = 1")
    assert refused(table_file, table.table) == "store.damaged_table"


def test_nor_is_a_guild_with_a_damaged_record_from_a_deleted_table(tower, here, home):
    tower(name="卓", guild=GUILD).do("set gold 1; set gold 2")
    Saves(here.database).delete("卓")
    execute(home / FILE, "UPDATE ledger SET value = x'00' WHERE id = 1")
    assert refused(guild_file, Saves(here.database), GUILD) == "transfer.damaged_guild"


@pytest.fixture
def between_batches(monkeypatch):
    """`between_batches(action)` has it run once, when an import to a file has written some of its rows."""

    def arrange(action):
        insert, actions = batches.insert_slowly, [action]

        def interrupted(database, *rows):
            insert(database, *rows)
            if actions and database.path.exists():
                actions.pop()()

        monkeypatch.setattr(batches, "insert_slowly", interrupted)
        monkeypatch.setattr(batches, "ROWS_A_BATCH", 3)

    return arrange


def rows_in(machine):
    return [machine.database.value(f"SELECT count(*) FROM {name}") for name in ("lines", "events", "bases")]


def test_others_play_and_make_tables_while_one_arrives_unseen(tower, there, between_batches):
    table = tower(name="卓", guild=GUILD).do("auto;" * 12)

    def meanwhile():
        assert not Saves(there.database).find("卓")
        there.start_table("先客").do("auto;" * 12)
        there.start_table("消える")
        Saves(there.database).delete("消える")

    between_batches(meanwhile)
    there.take(table_file(table.table))
    assert there.start_table("卓").do("undo;" * 12 + "redo;" * 12).state == table.state
    assert there.start_table("先客").do("undo;" * 12).state["phase"] == "town"


@pytest.mark.parametrize(
    ("first", "key"),
    [({"name": "卓"}, "store.name_taken"), ({"name": "別", "guild": GUILD}, "transfer.guild_taken")],
)
def test_a_name_that_is_taken_meanwhile_refuses_the_file_whole(tower, there, between_batches, first, key):
    data = table_file(tower(name="卓", guild=GUILD).do(QUIET).table)
    before = rows_in(there)
    between_batches(lambda: there.start_table(**first))
    assert refused(there.take, data) == key
    Saves(there.database).delete(first["name"])
    assert rows_in(there)[:2] == before[:2]


def test_what_a_killed_import_left_is_swept_away_a_day_later(tower, there, between_batches, monkeypatch):
    data = table_file(tower(name="卓").do(QUIET).table)
    before = rows_in(there)
    between_batches(lambda: shutil.copytree(there.home, there.home.with_name("killed")))
    there.take(data)
    with closing(Machine(there.home.with_name("killed"))) as killed:
        batches.sweep(killed.database)
        assert (Saves(killed.database).find("卓"), rows_in(killed) == before) == (None, False)
        monkeypatch.setattr(time, "time", lambda now=time.time(): now + 24 * 3600)  # noqa: B008
        batches.sweep(killed.database)
        assert rows_in(killed) == before
