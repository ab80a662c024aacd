"""Accuracy, and the lesson that is drawn from a game."""

from itertools import pairwise

import pytest

from games.book import accuracy
from games.engine import play
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.solver.results import Move
from games.solver.review.appraisal import appraise
from games.solver.review.puzzles import Effort
from games.templatetags.accuracy import accuracy_cell
from tests.solver.tables import Table

LEVELS = ("beginner", "easy", "medium", "hard", "expert")
EIGHT, NO_WAY = (4, 4), (1, 1)


def appraised(table, player="p0"):
    return appraise(table.settings, table.events)[1][player]


def season(level, games, trial):
    """The accuracy and the wins of a level against Medium, leading every other game."""
    effort, wins = Effort(), 0
    for number in range(games):
        seat, levels = f"p{number % 2}", (level, "medium")[:: -1 if number % 2 else 1]
        table = Table(Settings(), 2, seed=f"{trial} {level} {number}").play_out(*levels)
        effort += appraise(table.settings, table.events)[1][seat][0]
        wins += (seat in table.game.winners) / len(table.game.winners)
    return effort.accuracy, wins


def in_order(figures):
    return all(lower < higher for lower, higher in pairwise(figures))


@pytest.mark.slow
def test_accuracy_ranks_the_levels_on_fewer_games_than_their_wins_need():
    trials = [zip(*(season(level, 20, trial) for level in LEVELS), strict=True) for trial in range(3)]
    by_accuracy, by_wins = zip(*(map(in_order, trial) for trial in trials), strict=True)
    assert all(by_accuracy)
    assert not any(by_wins)


def opening_eight(**settings):
    return Table(Settings(**settings), 1, script=[EIGHT, NO_WAY]).roll()


def test_a_lesson_holds_the_costliest_move_and_the_rolls_that_each_answer_keeps():
    effort, lesson = appraised(opening_eight().shut(1, 2, 5).roll())
    mistake = lesson.mistake
    assert (mistake.open, mistake.roll, mistake.tempting) == (Rules().box, EIGHT, Move((1, 2, 5)))
    best, played = mistake.answers[0], next(each for each in mistake.answers if each.move == mistake.tempting)
    assert (best.move, best.grade, best.outlook.safe) == (Move((8,)), "best", pytest.approx(1))
    assert (played.grade, played.outlook.payable) == ("costly", (3, 4, 6, 7, 8, 9, 10, 11, 12))
    assert played.outlook.safe == pytest.approx(31 / 36)
    assert effort.decisions == 1
    assert effort.given_up == pytest.approx(best.value - played.value) == pytest.approx(lesson.cost)
    assert lesson.luck < 0


def test_accuracy_does_not_depend_on_how_the_dice_fell_afterwards():
    tables = [Table(Settings(), 1, script=[EIGHT, *rolls]) for rolls in ([NO_WAY], [(1, 2), NO_WAY])]
    unlucky, luckier = (table.roll().shut(1, 2, 5).play_out("hard") for table in tables)
    assert unlucky.game.totals != luckier.game.totals
    assert appraised(unlucky)[0] == appraised(luckier)[0]


def test_a_hinted_move_is_left_out_even_if_it_is_taken_back_and_played_again():
    table = opening_eight()
    table.add(play.hint(table.game)).shut(8).add(play.undo(table.game)).shut(1, 2, 5).roll()
    assert appraised(table)[0] == Effort()


def test_the_stand_ins_moves_are_neither_counted_nor_taught():
    table = opening_eight()
    effort, lesson = appraised(table.add(play.stand_in(table.game)).shut(1, 2, 5).roll())
    assert (effort, lesson.mistake) == (Effort(), None)


def test_good_luck_is_above_zero_also_where_a_low_score_is_the_goal():
    _, lesson = appraised(opening_eight(solo_goal="mean").shut(1, 2, 5).roll())
    assert lesson.luck < 0 < lesson.cost


def test_the_size_of_the_stakes_does_not_weigh_on_accuracy():
    tables = (Table(Settings(stakes=Stakes(round=ante)), 2).play_out("beginner") for ante in (1, 500))
    small, large = (appraised(table)[0] for table in tables)
    assert small.at_stake == pytest.approx(large.at_stake)
    assert small.at_stake > 0


@pytest.mark.parametrize(
    "settings",
    [
        Settings(format=Format("tug")),
        Settings(format=Format("cup", play="together", tie_break=True)),
        Settings(Rules(pay="jackpot"), Format("knockout", limit=30)),
        Settings(Rules(first=2, unlucky=7, scoring="digital"), Format("totals", rounds=2)),
    ],
    ids=lambda settings: settings.format.kind,
)
def test_expert_is_flawless_and_a_beginners_lesson_can_be_played_in_any_format(settings):
    table = Table(settings, 2, seed=3).play_out("expert", "beginner")
    players = appraise(settings, table.events)[1]
    assert (players["p0"][0].given_up, players["p0"][1].mistake) == (0, None)
    puzzle = players["p1"][1].mistake
    grades = {answer.move: answer.grade for answer in puzzle.answers}
    assert grades[puzzle.tempting] != "best" == puzzle.answers[0].grade
    flipped = {tile for move in grades for tile in move.tiles or ()}
    assert flipped.isdisjoint(puzzle.open) if puzzle.aim.reopening else flipped <= set(puzzle.open)


def games(count, share):
    return [Effort(4, 1, 1 - share)] * count


def test_accuracy_waits_for_enough_decisions_and_its_trend_for_twice_as_many():
    assert accuracy.lately(games(4, 0.8)) is None
    assert accuracy.lately(games(5, 0.75)) == accuracy.Accuracy(0.75, 20, None, None)
    assert accuracy.lately(games(5, 1) + games(5, 0.5)) == accuracy.Accuracy(1, 20, "up", 0.5)


@pytest.mark.parametrize(("share", "trend"), [(0.95, "up"), (0.78, "steady"), (0.5, "down")])
def test_a_trend_needs_more_of_a_change_than_chance_would_bring(share, trend):
    found = accuracy.lately(games(25, share) + games(25, 0.75) + games(50, 0))
    assert (found.share, found.trend, found.before) == (pytest.approx(share), trend, 0.75)


def test_only_flawless_play_is_written_as_the_whole():
    cells = [accuracy_cell(accuracy.lately(games(5, share))) for share in (1, 0.999)]
    assert cells == ["100%", "99%"]
