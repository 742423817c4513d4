import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gibble_speech.errors import SpeechError
from gibble_speech.worker import Worker

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


class Tally:
    def __init__(self, total=0):
        if total < 0:
            raise SpeechError("A tally cannot start below zero.")
        self.total = total

    def add(self, amount):
        print("Engines print.", flush=True)
        self.total += amount
        return self.total

    def refuse(self):
        raise SpeechError("Not that.")

    def crash(self):
        os._exit(3)

    def hang(self, sign=None):
        if sign:
            Path(sign).touch()
        time.sleep(60)


@pytest.fixture
def worker():
    worker = Worker(Tally, 10, timeout=30)
    yield worker
    worker.close()


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def test_each_thread_gets_its_own_answer_from_one_silent_object(worker, capfd):
    with ThreadPoolExecutor(4) as pool:
        totals = list(pool.map(lambda _: worker.call(Tally.add, 1), range(100)))
    assert sorted(totals) == list(range(11, 111))
    assert worker.pid != os.getpid()
    assert capfd.readouterr().out == ""


def test_an_error_is_one_sentence_and_the_object_lives_on(worker):
    worker.call(Tally.add, amount=1)
    with pytest.raises(SpeechError, match=r"^Not that\.$"):
        worker.call(Tally.refuse)
    with pytest.raises(SpeechError, match="failed: unsupported operand"):
        worker.call(Tally.add, "one")
    assert worker.call(Tally.add, 1) == 12


def test_start_raises_the_factorys_error_and_leaves_no_child():
    worker = Worker(Tally, -1, timeout=30)
    with pytest.raises(SpeechError, match="below zero"):
        worker.start()
    assert worker.pid is None


def test_a_crash_fails_one_job_and_the_child_comes_back_unasked(worker):
    worker.call(Tally.add, 5)
    first = worker.pid
    with pytest.raises(SpeechError, match="stopped unexpectedly"):
        worker.call(Tally.crash)
    assert soon(lambda: worker.pid not in (None, first))
    assert worker.call(Tally.add, 1) == 11


def test_a_hang_fails_one_job():
    worker = Worker(Tally, timeout=1.5)
    with pytest.raises(SpeechError, match=r"no answer in 1\.5 seconds"):
        worker.call(Tally.hang)
    assert worker.call(Tally.add, 1) == 1
    worker.close()


@posix_only
def test_the_child_ignores_ctrl_c_and_its_death_while_idle_costs_no_job(worker):
    worker.call(Tally.add, 1)
    os.kill(worker.pid, signal.SIGINT)
    assert worker.call(Tally.add, 1) == 12
    os.kill(worker.pid, signal.SIGKILL)
    assert soon(lambda: worker.pid is None)
    assert worker.call(Tally.add, 1) == 11


def test_close_does_not_wait_for_a_job_and_is_final(worker, tmp_path):
    closer = threading.Thread(target=lambda: soon((tmp_path / "hanging").exists) and worker.close())
    closer.start()
    with pytest.raises(SpeechError, match="stopped"):
        worker.call(Tally.hang, tmp_path / "hanging")
    closer.join()
    with pytest.raises(SpeechError, match="shut down"):
        worker.call(Tally.add, 1)
    assert worker.pid is None


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_hanging_child_dies_with_a_parent_that_was_killed(tmp_path, pytestconfig):
    program = (
        "import sys; from tests.speech.test_worker import Tally, Worker\n"
        "worker = Worker(Tally, timeout=60); worker.start(); print(worker.pid, flush=True)\n"
        "worker.call(Tally.hang, sys.argv[1])"
    )
    command = [sys.executable, "-c", program, tmp_path / "hanging"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as parent:
        child = int(parent.stdout.readline())

        def running():
            try:
                return "zombie" not in Path(f"/proc/{child}/status").read_text()
            except OSError:
                return False

        assert soon((tmp_path / "hanging").exists)
        assert running()
        parent.kill()
    assert soon(lambda: not running())
