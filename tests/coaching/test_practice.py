"""The day's positions."""

from datetime import date, timedelta

import pytest

from games.solver.levels import simple_move
from games.solver.review.practice import CYCLE_DAYS, positions
from shutbox import best_move
from tests.support.client import call


@pytest.mark.parametrize("seed", "abc")
def test_in_each_position_the_obvious_move_is_not_the_best(seed):
    day = positions(seed, ord(seed))
    assert len({puzzle.open for puzzle in day}) == 5
    for puzzle in day:
        grades = {answer.move: answer.grade for answer in puzzle.answers}
        assert {move.tiles for move in grades} == set(puzzle.rules.ways(puzzle.open, puzzle.roll))
        assert puzzle.tempting == simple_move("hard", puzzle.rules, puzzle.open, puzzle.roll)
        assert grades[puzzle.tempting] != "best"
        if puzzle.aim.objective != "mean":
            hint = best_move(puzzle.open, puzzle.roll, puzzle.rules, puzzle.aim.to_beat)
            assert puzzle.answers[0].value == pytest.approx(hint.value)


@pytest.mark.slow
def test_no_position_comes_back_within_a_month():
    last_seen = {}
    for day in range(CYCLE_DAYS + 8):
        for puzzle in positions(f"seed {day}", day):
            position = (puzzle.open, sum(puzzle.roll))
            assert day - last_seen.get(position, -99) > 31
            last_seen[position] = day


def test_a_day_is_the_same_for_everyone_and_a_wrong_clock_gets_today(server):
    today = call(server, "/practice").json
    day = date.fromisoformat(today["day"])
    same, tomorrow, wrong = (
        call(server, f"/practice?day={day + timedelta(days)}").json for days in (0, 1, 400)
    )
    assert same == wrong == today
    assert tomorrow["positions"] != today["positions"]
    assert call(server, "/practice?day=soon").code == "invalid"
