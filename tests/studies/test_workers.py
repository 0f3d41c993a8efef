"""Worker processes: what they answer, and that they end cleanly whatever they are doing."""

import os
import signal
import subprocess
import sys
import threading
import time
from multiprocessing import active_children

import pytest

from tansaku import Refusal
from tansaku._studies.studies import require_within
from tansaku._studies.workers import WorkerLost, Workers

MORE_THAN_A_PIPE_HOLDS = 1_000_000


def running():
    return {*threading.enumerate(), *active_children()}


def test_each_call_gets_its_own_answer():
    with Workers(2) as workers:
        squares = [workers.submit(pow, number, 2) for number in range(50)]
        assert [square.result() for square in squares] == [number**2 for number in range(50)]


def test_an_error_comes_back_with_its_traceback_and_the_worker_goes_on():
    with Workers(1) as workers:
        error = workers.submit(int, "x").exception()
        assert workers.submit(int, "7").result() == 7
    assert isinstance(error, ValueError)
    assert "Traceback" in error.__notes__[0]


def test_a_refusal_comes_back_with_its_reason():
    with pytest.raises(Refusal) as here:
        require_within("jobs", 0, 1, 2)
    with Workers(1) as workers, pytest.raises(Refusal) as there:
        workers.submit(require_within, "jobs", 0, 1, 2).result()
    assert there.value.reason == here.value.reason


def test_a_worker_that_dies_fails_its_call_and_those_after_it():
    with Workers(1) as workers:
        calls = [workers.submit(os._exit, 1), workers.submit(int, "7")]
        assert [type(call.exception()) for call in calls] == [WorkerLost, WorkerLost]


def test_a_worker_that_dies_as_it_starts_fails_its_call():
    before = set(active_children())
    with Workers(1) as workers:
        [worker] = set(active_children()) - before
        worker.kill()
        assert isinstance(workers.submit(len, bytes(MORE_THAN_A_PIPE_HOLDS)).exception(), WorkerLost)


@pytest.mark.parametrize(
    ("call", "awaited"),
    [
        pytest.param((int,), 100, id="idle"),
        pytest.param((time.sleep, 3600), 0, id="starting"),
        pytest.param((len, bytes(MORE_THAN_A_PIPE_HOLDS)), 10, id="being sent a call"),
        pytest.param((bytes, MORE_THAN_A_PIPE_HOLDS), 10, id="sending a result"),
    ],
)
def test_leaving_the_pool_leaves_nothing_running(call, awaited):
    before = running()
    with Workers(2) as workers:
        calls = [workers.submit(*call) for _ in range(100)]
        for one in calls[:awaited]:
            one.result()
    assert running() <= before
    assert all(one.done() for one in calls)


def run_script(body):
    """Run it in a Python of its own, and wait for every process that shares its output."""
    script = f"import os, time\nfrom tansaku._studies.workers import Workers\n{body}"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(sys.platform == "win32", reason="holds back a signal")
def test_the_first_worker_lives_through_a_ctrl_c_as_it_starts():
    done = run_script(
        "from multiprocessing import active_children\n"
        "with Workers(1) as workers:\n"
        f"    os.kill(active_children()[0].pid, {signal.SIGINT:d})\n"
        "    print(workers.submit(int, '7').result())"
    )
    assert (done.stdout, done.stderr) == ("7\n", "")


def test_a_busy_worker_ends_quietly_with_a_parent_that_is_cut_off():
    done = run_script(
        "workers = Workers(1)\n"
        "workers.submit(int).result()\n"
        "workers.submit(time.sleep, 3600)\n"
        "time.sleep(0.2)\n"
        "os._exit(9)"
    )
    assert (done.returncode, done.stderr) == (9, "")
