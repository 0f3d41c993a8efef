"""`tansaku backup` and `tansaku restore`."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from programs import run
from saves import DAMAGE, FILE, execute, history, piped, read_until, refused, said, type_in
from serving import Seated

from tansaku._store import migrations
from tansaku._store.backups import back_up, restore


@pytest.fixture
def backup(tower, home, tmp_path):
    """It has 100 gold, and the save file has gone on to 200."""
    table = tower(name="卓", guild="銀の翼").do("set gold 100")
    written, _ = back_up(home, tmp_path / "控え #1 100%.sqlite3")
    table.do("set gold 200").close()
    return written


def test_a_restore_goes_back_and_can_itself_be_taken_back(tower, home):
    tower(name="卓").do("set gold 100").close()
    first, written = history(home), run("backup")
    [backup] = (home / "backups").iterdir()
    assert written.stdout.strip() == said("backup.written", file=str(backup), count=1)
    tower(name="卓").do("set gold 200").close()
    second, restored = history(home), run("restore", backup)
    [kept] = (home / "backups").glob("replaced-*")
    assert (restored.returncode, str(kept) in restored.stdout, history(home)) == (0, True, first)
    restore(home, kept)
    assert history(home) == second


def test_a_backup_during_play_holds_whole_lines_and_all_that_were_answered(tower, server, home, tmp_path):
    gm = Seated(server, tower(name="卓"))
    gm.do("auto")
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(gm.do, ";".join(["auto"] * 20))
        copies = [back_up(home, tmp_path)[0] for _ in range(4)]
        playing.result()
    _, lines, events, _ = history(home)
    for number, copy in enumerate(copies):
        restore(elsewhere := tmp_path / str(number), copy)
        [(_, head)], *copied, _ = history(elsewhere)
        assert head >= 1
        assert copied == [lines[: head + 1], [event for event in events if event[1] <= head]]


def test_a_backup_replaces_a_file_only_when_forced_and_never_the_save(backup, home, tmp_path):
    before = backup.read_bytes()
    assert refused(back_up, home, backup) == "backup.exists"
    assert refused(back_up, home, home / FILE, force=True) == "backup.beside_the_save"
    assert refused(back_up, home, tmp_path / "no" / "such") == "store_cause.no_folder"
    assert refused(back_up, tmp_path / "unused", None) == "backup.nothing_saved"
    assert backup.read_bytes() == before
    back_up(home, backup, force=True)
    assert backup.read_bytes() != before


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_spoils_no_backup_and_is_kept_by_a_restore(backup, tower, home, kind):
    DAMAGE[kind](home / FILE)
    damaged, good = (home / FILE).read_bytes(), backup.read_bytes()
    assert refused(back_up, home, backup, force=True) == "store_cause.damaged"
    kept, _ = restore(home, backup)
    assert (kept.read_bytes(), backup.read_bytes()) == (damaged, good)
    assert tower(name="卓").state["gold"] == 100


UNFIT = {
    **{kind: (spoil, "backup.unsound") for kind, spoil in DAMAGE.items()},
    "foreign": (lambda path: execute(path, "ALTER TABLE tables RENAME TO songs"), "backup.unsound"),
    "newer": (lambda path: execute(path, "PRAGMA user_version = 99"), "store.newer"),
    "missing": (lambda path: path.unlink(), "backup.no_file"),
}


@pytest.mark.parametrize("kind", UNFIT)
def test_an_unfit_backup_changes_nothing(backup, home, kind):
    spoil, key = UNFIT[kind]
    spoil(backup)
    before = (home / FILE).read_bytes(), sorted(home.iterdir())
    assert refused(restore, home, backup) == key
    assert ((home / FILE).read_bytes(), sorted(home.iterdir())) == before


def test_a_damaged_table_is_named_and_the_rest_is_still_copied(backup, tower, home, tmp_path):
    tower(name="無事")
    execute(home / FILE, "UPDATE lines SET position = x'00' WHERE table_id = 1 AND number = 1")
    assert refused(back_up, home, backup, force=True) == "backup.not_over_a_good_one"
    written = run("backup", tmp_path / "copy")
    assert (written.returncode, written.stderr.strip()) == (1, said("backup.damaged_tables", names=["卓"]))
    assert restore(tmp_path / "elsewhere", tmp_path / "copy") == (None, (["無事"], ["卓"]))


def test_a_restore_is_refused_beside_another_process_and_keeps_what_a_killed_one_saved(backup, tower, home):
    with piped("tower", "--table", "卓") as process:
        type_in(process, "set gold 300", "status")
        read_until(process, "> status")
        assert refused(restore, home, backup) == "backup.in_use"
    kept, _ = restore(home, backup)
    table = tower(name="卓")
    assert table.state["gold"] == 100
    table.close()
    restore(home, kept)
    assert tower(name="卓").state["gold"] == 300


def test_a_backup_that_is_copied_into_place_by_hand_plays_too(backup, tower, home):
    shutil.copy(backup, home / FILE)
    table = tower(name="卓")
    assert (table.state["gold"], table.database.value("PRAGMA journal_mode")) == (100, "wal")


def test_an_older_backup_is_migrated_and_itself_left_alone(backup, home, monkeypatch):
    before = backup.read_bytes()
    later = (*migrations.MIGRATIONS, lambda sql: sql.execute("UPDATE tables SET name = '新'"))
    monkeypatch.setattr(migrations, "MIGRATIONS", later)
    assert restore(home, backup)[1].sound == ["新"]
    assert (execute(home / FILE, "PRAGMA user_version"), backup.read_bytes()) == ([(len(later),)], before)
