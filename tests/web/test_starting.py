"""`tansaku start`, which a double click on the download runs."""

import os
import re
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest
from programs import PROGRAM, run

from tansaku._store.backups import back_up
from tansaku._web import listening


@pytest.fixture
def start(home):
    with ExitStack() as started:

        def begin(stdin=subprocess.DEVNULL):
            command = [*PROGRAM, "start", "--no-browser"]
            process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, encoding="utf-8")
            started.enter_context(process)
            started.callback(process.kill)
            return process

        yield begin


def link_of(process):
    return next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))


def test_two_starts_at_once_give_one_lobby_and_a_start_after_a_crash_gives_it_again(start):
    both = [start(), start()]
    [link] = set(map(link_of, both))
    assert httpx.get(link, trust_env=False, timeout=60).status_code == 200
    ended = ["開いたまま" not in process.stdout.readline() + process.stdout.readline() for process in both]
    assert sorted(ended) == [False, True]
    assert both[ended.index(True)].wait() == 0
    for process in both:
        process.kill()
        process.wait()
    again = link_of(start())
    assert again.rpartition("/")[2] == link.rpartition("/")[2]
    assert httpx.get(again, trust_env=False, timeout=60).status_code == 200


def test_it_opens_the_lobby_of_a_server_on_any_port(serve, monkeypatch):
    server, opened = serve(), []
    monkeypatch.setattr("webbrowser.open", opened.append)
    done = run("start")
    assert (done.returncode, opened) == (0, [server.host_link])
    assert "すでに起動しています" in done.stdout


def test_a_taken_port_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listening.listen_on_a_free_port("127.0.0.1", port) as listener:
            assert port < listener.getsockname()[1] < port + 10


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="it types at a terminal")
@pytest.mark.parametrize("answer", ["y", "n"])
def test_a_damaged_save_file_is_replaced_by_the_last_backup_if_the_host_agrees(start, home, answer):
    run("play", "tower", "--table", "金曜卓")
    back_up(home, None)
    (home / "tansaku.sqlite3").write_bytes(spoilt := b"spoilt" * 1000)
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    process = start(terminal)
    if answer == "y":
        link_of(process)
        assert "金曜卓" in run("tables").stdout
    else:
        assert process.wait() == 2
        assert (home / "tansaku.sqlite3").read_bytes() == spoilt
    os.close(keyboard)
    os.close(terminal)
