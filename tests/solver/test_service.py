"""The solving service, with its real worker processes. A slow solve is played by a stopped worker."""

import asyncio
import subprocess
import sys
from copy import deepcopy

import psutil
import pytest
from pydantic import TypeAdapter

from games.engine.errors import Illegal
from games.engine.rules import Rules
from games.engine.settings import Format, Settings
from games.solver import advice
from games.solver.plans.cache import PlanCache
from games.solver.results import Advice, Review, Strategy
from games.workers import Job, WorkerPool, solving
from tests.solver.tables import Table
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow  # Every test starts processes.

ODDS = "games.solver.figures:odds"
HEAVY = Settings(Rules(tiles=12))


@pytest.fixture(autouse=True)
def fresh_service():
    solving.close()
    wait_until(lambda: not workers())
    yield
    solving.close()


def run(work):
    return asyncio.run(asyncio.wait_for(work, 120))


def is_worker(process):
    try:
        return "games.workers.child" in process.cmdline()
    except psutil.Error:
        return False


def workers(parent=None):
    return set(filter(is_worker, (parent or psutil.Process()).children()))


def stop_new_workers(known, count=1):
    wait_until(lambda: len(workers() - known) >= count)
    new = workers() - known
    for worker in new:
        worker.suspend()
    return new


def test_no_worker_runs_before_it_is_needed_or_after_closing():
    assert not workers()
    assert run(solving.odds(Rules())).shut_chance == pytest.approx(0.0976137162)
    (worker,) = workers()
    assert worker.nice() > psutil.Process().nice() or worker.nice() == 19
    assert worker.num_threads() == 2  # One to solve, and one to listen.
    solving.close()
    assert not workers()


@pytest.mark.parametrize(
    ("settings", "seats"),
    [(Settings(), 2), (Settings(), 6), (Settings(), 14), (Settings(format=Format("tug")), 2)],
)
def test_the_service_answers_as_the_solver_does(settings, seats):
    game = Table(settings, seats).game
    found, expected = run(solving.advise(game)), advice.advise(game, PlanCache())
    assert (found.move, found.value) == (expected.move, pytest.approx(expected.value))
    assert run(solving.chances(game)).round == pytest.approx(advice.chances(game, PlanCache()).round)


def review_of(settings, events, table=None):
    return solving.study("games.solver.review.reviewer:review", settings, tuple(events), asker=table)


def test_the_answers_can_be_described_and_sent_as_json():
    table = Table(Settings(), 2)
    hint = run(solving.advise(table.game))
    review = run(review_of(table.settings, table.play_out("beginner").events))
    strategy = run(solving.strategy(Rules(start=(1, 2, 3, 4))))
    for kind, answer in ((Advice, hint), (Review, review), (Strategy, strategy)):
        adapter = TypeAdapter(kind)
        assert adapter.json_schema()["title"] == kind.__name__
        assert adapter.validate_json(adapter.dump_json(answer)) == answer


def test_a_slow_solve_and_a_slow_review_hold_up_no_other_table():
    async def evening():
        await solving.advise(Table(Settings(), 2).game)
        known = workers()
        slow = [
            asyncio.create_task(solving.advise(Table(HEAVY, 12).game)),
            asyncio.create_task(review_of(HEAVY, Table(HEAVY, 12).play_out("hard").events)),
        ]
        await asyncio.to_thread(stop_new_workers, known, 2)
        for settings, seats in ((Settings(), 3), (Settings(), 8), (HEAVY, 5)):
            assert (await solving.advise(Table(settings, seats).game)).exact
        assert not any(task.done() for task in slow)
        solving.close()
        for task in slow:
            with pytest.raises(solving.Unavailable):
                await task

    run(evening())


def test_tables_that_need_one_plan_share_its_solve_even_if_one_gives_up():
    async def evening():
        solving.prepare(HEAVY, 5)
        (solver,) = await asyncio.to_thread(stop_new_workers, set())
        first, second = (asyncio.create_task(solving.advise(Table(HEAVY, 5).game)) for _ in range(2))
        await asyncio.sleep(0)
        await solving.advise(Table(Settings(), 2).game)  # Behind both, so they have been told to wait.
        first.cancel()
        solver.resume()
        assert (await second).exact
        assert len(workers()) == 2

    run(evening())


def test_a_table_filling_up_prepares_one_plan_at_a_time_and_only_the_latest():
    solving.prepare(HEAVY, 12)
    stop_new_workers(set())
    for seats in range(13, 200):
        solving.prepare(HEAVY, seats)
    assert len(workers()) == 1
    assert [problem.seats for problem in solving._dispatcher._under_way] == [12, 199]


def test_a_worker_that_dies_is_replaced_and_its_work_is_done():
    async def evening():
        game = Table(Settings(), 2).game
        expected = await solving.advise(game)
        (worker,) = await asyncio.to_thread(stop_new_workers, set())
        asked = asyncio.create_task(solving.advise(game))
        await asyncio.sleep(0)
        worker.kill()
        assert await asked == expected

    run(evening())


def test_workers_leave_when_the_server_is_killed_in_the_middle_of_a_solve():
    program = (
        "import sys\n"
        "from games.engine.rules import Rules\n"
        "from games.engine.settings import Settings\n"
        "from games.workers import solving\n"
        "solving.prepare(Settings(Rules(tiles=12)), 12)\n"
        "assert not {'django', 'numpy'} & set(sys.modules)\n"
        "input()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE) as server:
        try:
            wait_until(lambda: workers(psutil.Process(server.pid)))
            (worker,) = workers(psutil.Process(server.pid))
            wait_until(lambda: worker.cpu_times().user > 0.6)
            assert server.poll() is None
        finally:
            server.kill()
    wait_until(lambda: not is_worker(worker))


@pytest.fixture
def held_pool():
    """A pool whose one worker is stopped in the middle of a job for the table "busy"."""
    pool = WorkerPool(workers=1, seconds=120, megabytes=1024, niceness=0, askers=2, each=3)

    def submit(asker):
        pool.submit(job := Job("time:monotonic_ns", (), asker))
        return job.future

    submit("busy").result(60)
    (worker,) = stop_new_workers(set())
    wait_until(submit("busy").running)
    yield submit, worker
    pool.close()


def test_work_past_a_bound_is_refused_and_then_welcome_again(held_pool):
    submit, worker = held_pool
    waiting = [submit("busy") for _ in range(3)]
    with pytest.raises(solving.Busy) as refusal:
        submit("busy")
    assert refusal.value.code == "rate_limited"
    submit("quiet")  # One table's full queue takes no room from another.
    with pytest.raises(solving.Busy):
        submit("one table too many")
    worker.resume()
    assert waiting[-1].result(60) < submit("busy").result(60)


def test_tables_take_turns(held_pool):
    submit, worker = held_pool
    jobs = [(asker, submit(asker)) for asker in ["busy"] * 3 + ["quiet"] * 2]
    worker.resume()
    served = [asker for asker, _ in sorted(jobs, key=lambda job: job[1].result(60))]
    assert served == ["quiet", "busy", "quiet", "busy", "busy"]


def test_one_tables_reviews_leave_a_worker_free_for_another():
    async def evening():
        games = [Table(Settings(), 2, seed).play_out("hard") for seed in range(4)]
        busy = [asyncio.create_task(review_of(each.settings, each.events, table=1)) for each in games[1:]]
        await asyncio.to_thread(stop_new_workers, set())
        assert (await review_of(games[0].settings, games[0].events, table=2)).accounts
        assert not any(task.done() for task in busy)

    run(evening())


def test_a_question_asked_many_times_at_once_is_solved_once():
    async def evening():
        game, played = Table(Settings(), 2).game, Table(Settings(), 2).play_out("hard")
        hints = await asyncio.gather(*(solving.advise(game) for _ in range(20)))
        reviews = await asyncio.gather(
            *(review_of(played.settings, deepcopy(played.events), table=1) for _ in range(20))
        )
        assert (len(set(map(id, hints))), len(set(map(id, reviews)))) == (1, 1)

    run(evening())


def test_an_idle_worker_leaves_and_another_comes_when_needed():
    pool = WorkerPool(workers=1, seconds=120, megabytes=1024, niceness=0, askers=1, each=2, idle_s=0.01)
    for _ in range(2):
        pool.submit(job := Job(ODDS, (Rules(),), "a table"))
        assert job.future.result(60).mean_score == pytest.approx(11.0092085932)
        wait_until(lambda: not workers())


def test_a_fault_in_a_worker_is_logged_and_refused(caplog):
    with pytest.raises(solving.Unavailable):
        run(solving.odds("no rules"))
    assert "AttributeError" in caplog.text
    assert run(solving.odds(Rules()))


def test_there_is_no_hint_after_the_game():
    table = Table(Settings(), 2).play_out("hard")
    with pytest.raises(Illegal, match="Nobody is at the box"):
        run(solving.advise(table.game))
