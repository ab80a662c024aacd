"""How a job in a worker process can end."""

import asyncio

import pytest

from games import workers
from games.engine.errors import Invalid

pytestmark = pytest.mark.slow  # Every test starts processes.


@pytest.fixture
def run():
    pools = {}

    def run(task, *arguments, seconds=120):
        pool = pools.setdefault(seconds, workers.WorkerPool(workers=1, seconds=seconds, megabytes=150))
        return asyncio.run(pool.run(task, *arguments))

    yield run
    for pool in pools.values():
        pool.close()


def test_a_refusal_or_a_fault_leaves_the_worker_to_serve_the_next_job(run):
    worker = run("os:getpid")
    with pytest.raises(Invalid):
        run("games.engine.names:clean_name", "")
    with pytest.raises(workers.Crashed, match="ZeroDivisionError"):
        run("operator:truediv", 1, 0)
    with pytest.raises(workers.Crashed, match="cannot pickle"):
        run("threading:Lock")
    assert run("builtins:print", "stray output") is None
    assert run("os:getpid") == worker


def test_a_job_that_runs_too_long_is_killed(run):
    with pytest.raises(workers.TimedOut):
        run("time:sleep", 600, seconds=0.2)


def test_a_job_that_grows_too_large_is_killed_and_the_next_is_served(run):
    with pytest.raises(workers.OutOfMemory):
        run("builtins:exec", "import time; held = b'x' * (200 << 20); time.sleep(600)")
    assert run("operator:add", 1, 2) == 3


def test_a_process_that_dies_is_a_crash_and_not_a_limit(run):
    with pytest.raises(workers.Crashed, match="died"):
        run("os:_exit", 3)
    assert run("operator:add", 1, 2) == 3
