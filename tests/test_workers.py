import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice

import psutil
import pytest

from semgraph import workers
from semgraph.errors import InputError, UnavailableError
from semgraph.text.sentences import parse_texts
from semgraph.workers import Workers

SCRIPT = """
import os, time
from semgraph.workers import Workers
print(*Workers(2).map(lambda _: os.getpid(), range(8)), flush=True)
time.sleep(60)
"""


@pytest.mark.parametrize("processes", [1, 2])
def test_results_come_in_order_and_input_is_read_only_a_little_ahead(processes):
    numbers = count()
    assert list(islice(Workers(processes).map(partial(pow, exp=2), numbers), 20)) == [n * n for n in range(20)]
    assert next(numbers) <= 20 + processes * workers.BATCHES_IN_FLIGHT_PER_WORKER


def test_a_daemon_process_does_the_work_itself(monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    assert set(Workers(2).map(lambda _: os.getpid(), range(4))) == {os.getpid()}


def test_an_error_in_a_worker_comes_back_as_itself():
    with pytest.raises(InputError, match="at least 1"):
        list(Workers(2).map(Workers, [1, 0]))


def test_a_killed_worker_is_replaced(tmp_path):
    def die_once(number):
        if number == 5 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return number

    assert list(Workers(2).map(die_once, range(20))) == list(range(20))
    assert (tmp_path / "died").exists()


def test_workers_that_keep_dying_are_reported():
    with pytest.raises(UnavailableError, match="keep dying"):
        list(Workers(2).map(os._exit, [1, 1]))


def test_a_script_needs_no_main_guard_and_its_workers_end_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE) as script:
        children = [psutil.Process(int(pid)) for pid in set(script.stdout.readline().split())]
        script.kill()
    assert children and script.pid not in [child.pid for child in children]
    deadline = time.monotonic() + 10
    while any(map(is_working, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_cluster_gives_the_same_parses_though_a_worker_is_killed(dask_cluster):
    batches = [[f"We bought {number} apples. Please don't send more."] for number in range(30)]
    results = Workers(scheduler=dask_cluster.address).map(parse_texts, batches)
    first = list(islice(results, 3))
    dask_cluster.workers[0].kill()
    assert first + list(results) == list(Workers(1).map(parse_texts, batches))


def test_a_scheduler_that_is_gone_is_named(dask_cluster, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    dask_cluster.stop()
    with pytest.raises(UnavailableError, match="No Dask scheduler answers"):
        list(Workers(scheduler=dask_cluster.address).map(abs, [1]))
