"""The backups that are made by themselves, and bringing one table back from one."""

import shutil
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tansaku._store import files, rotation
from tansaku._store.backups import back_up, last_sound_backup, listed_backups, opened_backup
from tansaku._store.database import Database
from tansaku._store.saves import Saves
from tansaku._tables.restoring import restore_table
from tansaku._wording import Refusal

EVENING = datetime(2030, 3, 1, 20)


@pytest.fixture
def look_at(home, monkeypatch):
    """`look_at(minutes=10)` runs the rotation that long after EVENING, and gives the backups' times."""

    def look(**later):
        class Then(datetime):
            @classmethod
            def now(cls):
                return EVENING + timedelta(**later)

        for module in (files, rotation):
            monkeypatch.setattr(module, "datetime", Then)
        rotation.back_up_if_due(home)
        return [f"{one.kind} {one.made_at:%d %H:%M}" for one in listed_backups(home)]

    return look


def test_a_backup_is_due_only_after_play_and_ten_minutes(start_table, home, look_at):
    Database(home).close()
    assert look_at() == []
    table = start_table("tower")
    assert look_at() == ["auto 01 20:00"]
    assert look_at(minutes=30) == ["auto 01 20:00"]
    table.do("say こんばんは")
    assert look_at(minutes=9) == ["auto 01 20:00"]
    assert look_at(minutes=10) == ["auto 01 20:10", "auto 01 20:00"]


def test_a_long_evening_does_not_push_out_earlier_days_or_a_backup_made_by_hand(start_table, home, look_at):
    table = start_table("tower")
    look_at()
    back_up(home, None)
    for day in (0, 2, 7, 14, 21, 28):
        for minutes in range(0, 60, 10):
            table.do("say 進みます")
            kept = look_at(days=day, minutes=minutes)
    latest = ["auto 29 20:50", "auto 29 20:40", "auto 29 20:30"]
    earlier = ["auto 22 20:50", "auto 15 20:50", "auto 08 20:50", "auto 03 20:50"]
    assert kept == [*latest, *earlier, "tansaku 01 20:00"]


def test_a_clock_that_was_put_back_does_not_stop_them(start_table, look_at):
    table = start_table("tower")
    look_at(days=20)
    table.do("say 時計を直した")
    assert look_at() == ["auto 21 20:00", "auto 01 20:00"]
    table.do("say もう一言")
    assert look_at(minutes=1) == ["auto 21 20:00", "auto 01 20:00"]


def test_copies_with_a_damaged_table_never_push_out_the_sound_ones(start_table, look_at):
    spoilt, other = start_table("tower", name="壊れる卓").do("next"), start_table("rounds", name="別の卓")
    look_at()
    with spoilt.database.transaction():
        spoilt.database.sql.execute("UPDATE lines SET position = x'00' WHERE table_id = ?", [spoilt.table.id])
    for minutes in range(10, 60, 10):
        other.do("say 続けます")
        kept = look_at(minutes=minutes)
    assert kept == ["damaged 01 20:50", "damaged 01 20:40", "damaged 01 20:30", "auto 01 20:00"]


def test_an_old_backup_that_cannot_be_deleted_yet_goes_the_next_time(start_table, look_at, monkeypatch):
    def held_open(path):
        raise PermissionError

    table = start_table("tower")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", held_open)
        for minutes in range(0, 40, 10):
            table.do("say 進みます")
            kept = look_at(minutes=minutes)
    assert len(kept) == 4
    table.do("say 進みます")
    assert look_at(minutes=40) == ["auto 01 20:40", "auto 01 20:30", "auto 01 20:20"]


def test_the_backup_to_fall_back_on_is_the_latest_that_opens(start_table, home, look_at):
    table = start_table("tower")
    look_at()
    table.do("next")
    look_at(minutes=10)
    newest, older = listed_backups(home)
    assert last_sound_backup(home) == newest
    newest.path.write_bytes(bytes(4096))
    assert last_sound_backup(home) == older
    older.path.write_bytes(b"")
    assert last_sound_backup(home) is None


def test_a_table_comes_back_from_a_backup_of_each_format_which_stays_as_it_was(home):
    (home / files.BACKUPS).mkdir(parents=True)
    kept = sorted((Path(__file__).parent / "kept").rglob("*.sqlite3"))
    assert len(kept) >= 7
    with closing(Database(home)) as database:
        saves = Saves(database)
        for number, file in enumerate(kept, 1):
            shutil.copy(file, files.dated_name(home / files.BACKUPS, "format1"))
            backup = listed_backups(home)[0]
            with opened_backup(backup) as earlier:
                wanted = earlier.all()[0]
            restore_table(saves, backup, wanted.name)
            assert (len(saves.all()), saves.all()[0].lines) == (number, wanted.lines)
            assert backup.path.read_bytes() == file.read_bytes()
    assert len(list((home / files.BACKUPS).iterdir())) == len(kept)


def test_a_damaged_backup_is_refused_by_name(home):
    (home / files.BACKUPS).mkdir(parents=True)
    files.dated_name(home / files.BACKUPS, "auto").write_bytes(b"not a save" * 100)
    with pytest.raises(Refusal) as refused, opened_backup(listed_backups(home)[0]):
        pass
    assert refused.value.reason.key == "backup.unsound"
