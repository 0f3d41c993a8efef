import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from programs import run, run_process
from tables import PARTIES

AREAS = ("simulate", "tower", "--floor", 3, "--areas", 5)


def test_the_json_has_the_contracts_fields_and_a_seed_that_repeats_it(home):
    options = (*AREAS, "--party", PARTIES / "tower.csv", "--runs", "１５００", "--json")
    first = run_process(*options)
    assert (first.returncode, first.stderr) == (0, "")
    report = json.loads(first.stdout)
    assert report["runs"] == 1_500
    assert 1_500 * 4 < report["areas"] < 1_500 * 5
    assert report["foe"] == pytest.approx(0.3665, abs=0.07)
    assert run(*options, "--seed", report["seed"], "--jobs", 1).stdout == first.stdout
    assert not home.exists()


def test_it_saves_both_files_and_prints_the_table(tmp_path):
    files = ("--csv", tmp_path / "a.csv", "--html", tmp_path / "a.html")
    done = run_process(*AREAS, "--runs", 50, "--seed", 7, *files, TANSAKU_LANG="en")
    assert "Seed: 7" in done.stdout
    assert done.stderr.count("Saved") == len(done.stderr.splitlines()) - ("font cache" in done.stderr) == 2
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfSection,")
    assert "<svg" in (tmp_path / "a.html").read_text("utf-8")


def test_a_bad_file_is_refused_before_the_runs_and_nothing_is_lost(tmp_path):
    sheet, new = tmp_path / "party.csv", tmp_path / "new"
    sheet.write_bytes(before := (PARTIES / "tower.csv").read_bytes())
    for options, said in (
        (("--csv", sheet), "同じファイル"),
        (("--csv", new, "--html", new), "同じファイル"),
        (("--csv", new, "--html", tmp_path / "missing" / "a.html"), "書き込めません"),
        (("--jobs", 0), "プロセス数は 1〜61"),
    ):
        refused = run(*AREAS, "--party", sheet, "--runs", 10**8, *options)
        assert (refused.returncode, refused.stdout) == (2, "")
        assert said in refused.stderr
    assert sheet.read_bytes() == before
    assert not new.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_gives_the_results_so_far():
    import pty

    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "tansaku", *map(str, AREAS), "--runs=100000000", "--jobs=1", "--json"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "120", "NO_COLOR": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"000/100000000" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert report["stopped"]
    assert report["variants"][0]["figures"][0]["n"] == report["runs"] > 0
    assert "途中で止めました" in report["warnings"][0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("cause", ["ctrl-c", "lost"])
def test_trouble_while_the_workers_start_ends_it_cleanly(cause):
    command = [sys.executable, "-m", "tansaku", "simulate", "tower", "--runs=100000000", "--jobs=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            while len(started := children.read_text().split()) < 3 and process.poll() is None:
                time.sleep(0.005)  # until there are two workers, and Python's resource tracker
            if cause == "ctrl-c":
                os.killpg(process.pid, signal.SIGINT)
            else:
                os.kill(int(started[1]), signal.SIGKILL)
            printed, complaint = process.communicate(timeout=60)
        finally:
            process.kill()
    if cause == "ctrl-c":
        assert (process.returncode, complaint) == (130, "")
        assert "途中で止めました" in printed
    else:
        assert process.returncode == 2
        assert "計算用のプロセスが途中で終了しました" in complaint


@pytest.mark.parametrize("party", [(), ("--party", PARTIES / "tower.csv")], ids=["sample", "no skills"])
def test_only_a_party_with_no_skills_is_told_that_it_is_underrated(party):
    done = run("simulate", "tower", *party, "--runs", 1, "--jobs", 1, "--json", TANSAKU_LANG="en")
    assert any("underrate" in warning for warning in json.loads(done.stdout)["warnings"]) == bool(party)


def test_within_ends_well_and_a_bad_margin_is_explained():
    done = run(*AREAS, "--within", "５％", "--seed", 1, "--jobs", 1)
    assert done.returncode == 0
    assert "1,000回で、割合の誤差がすべて±5%以内になりました。" in done.stdout
    refused = run(*AREAS, "--within", "0.02")
    assert refused.returncode == 2
    assert "0.1〜50%" in refused.stderr
    assert "--within 2%" in refused.stderr
