"""A crowd's hints, worked out together, are those that each would have had alone."""

import asyncio

import pytest

from games.engine.errors import Illegal
from games.engine.settings import Format, Settings, Stakes
from games.solver import advice
from games.workers import WorkerPool, solving
from tests.solver.tables import PLANS, Table

KINDS = {
    "rounds": Settings(format=Format(play="together")),
    "staked": Settings(format=Format(rounds=3, play="together"), stakes=Stakes(round=5, tie="carry")),
    "totals": Settings(format=Format("totals", rounds=3, play="together")),
    "knockout": Settings(format=Format("knockout", limit=45, play="together")),
    "cup": Settings(format=Format("cup", rounds=2, play="together")),
}


def part_played(settings, seats, moves):
    table = Table(settings, seats, seed=3)
    for _ in range(moves):
        table.move("hard")
    return table


def assert_alike(found, expected):
    values = {option.move: option.value for option in expected.options}
    assert {option.move: option.value for option in found.options} == pytest.approx(values, abs=1e-4)
    assert (found.objective, found.exact) == (expected.objective, expected.exact)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("moves", [0, 30, 75])
def test_one_field_gives_each_seat_the_advice_of_its_own(kind, moves):
    game = part_played(KINDS[kind], 12, moves).game
    seats = list(game.turns)
    for seat, found in zip(seats, advice.advise_each(game, PLANS, seats), strict=True):
        assert_alike(found, advice.advise(game, PLANS, seat))


@pytest.mark.slow
def test_a_crowd_shares_a_job_and_a_seat_that_has_moved_on_keeps_the_hint_that_it_asked_for(monkeypatch):
    table, jobs, submit = part_played(KINDS["rounds"], 30, 20), [], WorkerPool.submit
    monkeypatch.setattr(WorkerPool, "submit", lambda pool, job: jobs.append(job) or submit(pool, job))
    seats = list(table.game.turns)
    asked = [(table.game, seat) for seat in seats[:-1]]
    asked.append((table.move("hard", seats[0]).game, seats[-1]))

    async def ask():
        asking = (solving.advise(game, seat) for game, seat in [(table.game, "nobody"), *asked])
        return await asyncio.gather(*asking, return_exceptions=True)

    try:
        refused, *found = asyncio.run(ask())
    finally:
        solving.close()
    assert isinstance(refused, Illegal)
    assert len(jobs) == 2
    for hint, (game, seat) in zip(found, asked, strict=True):
        assert_alike(hint, advice.advise(game, PLANS, seat))
