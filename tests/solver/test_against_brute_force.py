"""On small boxes, under any rules, the solver agrees with a search of the whole game tree."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine.rules import OneDie, Pay, Rules, Scoring, without
from games.engine.settings import Format, Settings, Stakes
from games.solver.goals.expert import goal_for
from games.solver.goals.field import low_mean_scores
from games.solver.goals.position import Position
from games.solver.plans.cache import PlanCache
from games.solver.sweep.box import box_of
from games.solver.sweep.turn import Spot
from tests.solver import brute

pytestmark = pytest.mark.slow

NAMES = "ABCD"


def plain_rules(most=4):
    return st.builds(
        Rules,
        tiles=st.just(12),
        start=st.sets(st.integers(1, 6) | st.integers(1, 12), min_size=2, max_size=most)
        .map(sorted)
        .map(tuple),
        pay=st.sampled_from(get_args(Pay)),
        one_die=st.sampled_from(get_args(OneDie)),
        scoring=st.sampled_from(get_args(Scoring)),
    )


@st.composite
def small_rules(draw, most=4):
    rules = draw(plain_rules(most))
    first, unlucky = draw(st.none() | st.sampled_from(rules.box)), draw(st.none() | st.integers(2, 12))
    return replace(rules, first=first, unlucky=unlucky)


def some_tiles(rules, least=0):
    return st.sets(st.sampled_from(rules.box), min_size=least).map(sorted).map(tuple)


def some_scores(data, rules, most, shut=True):
    turns = data.draw(st.lists(some_tiles(rules, least=0 if shut else 1), max_size=most))
    return tuple(map(rules.score, turns))


def spots(rules, tiles):
    rolls = {roll for dice in rules.dice(tiles) for roll in brute.rolls(dice) if rules.ways(tiles, roll)}
    return [Spot(tiles, roll) for roll in (None, *sorted(rolls))]


def agree(data, position, search, scores, exact=True):
    """Every move's value, the choice among them and everyone's chances, at the start and further in."""
    goal, rules = goal_for(position, PlanCache()), position.settings.rules
    mover, seats = search.order[len(scores)], len(position.seats)
    for spot in spots(rules, rules.box) + spots(rules, data.draw(some_tiles(rules, least=1))):
        found = {each.move.tiles or each.move.dice: each.value for each in goal.options(spot)}
        expected = search.options(scores, spot.tiles, spot.roll)
        best, outcome = search.best(scores, spot.tiles, spot.roll)
        chosen = next(iter(found))
        if goal.objective == "mean":
            assert found == pytest.approx({move: search.mean_after(spot.tiles, move) for move in expected})
        else:
            assert found == pytest.approx({move: each[mover] for move, each in expected.items()}, abs=1e-9)
        assert expected[chosen][mover] == outcome[mover]
        assert search.mean_after(spot.tiles, chosen) == search.mean_after(spot.tiles, best)
        assert goal.exact == exact
        if exact:
            assert goal.chances(spot) == pytest.approx(
                dict(zip(NAMES, outcome[seats:], strict=False)), abs=1e-9
            )


@settings(max_examples=80)
@given(
    data=st.data(),
    rules=small_rules(),
    seats=st.integers(2, 4),
    equal_turns=st.booleans(),
    stakes=st.builds(Stakes, round=st.sampled_from([0, 1, 50]), tie=st.sampled_from(["split", "carry"])),
    last=st.booleans(),
)
def test_a_round_is_solved_for_the_win_or_the_stakes(data, rules, seats, equal_turns, stakes, last):
    seats = min(seats, 3) if len(rules.box) > 3 else seats
    scores, names = some_scores(data, rules, seats - 1, shut=equal_turns), tuple(NAMES[:seats])
    carried = data.draw(st.integers(0, 7)) * stakes.round * (stakes.tie == "carry")
    table = Settings(rules, Format(rounds=None, equal_turns=equal_turns), stakes)
    played = dict(zip(names, scores, strict=False))
    position = Position(table, names, names[len(scores) :], played, {}, int(not last), carried=carried)
    judge = brute.round_judge(seats, equal_turns, stakes.round, carried, stakes.tie == "carry" and not last)
    agree(data, position, brute.Search(rules, range(seats), judge), scores)


def totals_position(rules, rounds, order, before, scores, rounds_after):
    names = tuple(NAMES[seat] for seat in order)
    played = dict(zip(names, scores, strict=False))
    totals = {name: total + played.get(name, 0) for name, total in zip(NAMES, before, strict=False)}
    table = Settings(rules, Format("totals", rounds))
    return Position(table, names, names[len(scores) :], played, totals, rounds_after)


@settings(max_examples=30)
@given(data=st.data(), rules=small_rules(3), seats=st.integers(2, 4))
def test_the_last_round_of_totals_is_solved_for_the_game(data, rules, seats):
    before = [sum(some_scores(data, rules, 2)) for _ in range(seats)]
    order, scores = data.draw(st.permutations(range(seats))), some_scores(data, rules, seats - 1)
    search = brute.Search(rules, order, brute.totals_judge(order, before))
    agree(data, totals_position(rules, 3, order, before, scores, 0), search, scores)


@settings(max_examples=15)
@given(data=st.data(), rules=small_rules(3), rounds=st.integers(2, 3))
def test_two_seat_totals_is_solved_for_the_game(data, rules, rounds):
    before = [0, 0]
    if rounds == 3:  # Join it after one round.
        before = [rules.score(data.draw(some_tiles(rules))) for _ in range(2)]
    order, scores = (0, 1, 1, 0), some_scores(data, rules, 1)
    search = brute.Search(rules, order, brute.totals_judge(order, before))
    agree(data, totals_position(rules, rounds, order[:2], before, scores, 1), search, scores)


@settings(max_examples=40)
@given(data=st.data(), rules=small_rules(5), goal=st.sampled_from(["shut", "mean"]))
def test_a_turn_alone_is_solved_for_the_players_goal(data, rules, goal):
    def judge(scores):
        return (
            (int(scores == (0,)) if goal == "shut" else -scores[0], int(scores == (0,))) if scores else None
        )

    position = Position(Settings(rules, solo_goal=goal), ("A",), ("A",), {}, {"A": 0})
    agree(data, position, brute.Search(rules, [0], judge), ())


@settings(max_examples=25)
@given(
    data=st.data(), rules=small_rules(3), kind=st.sampled_from(["knockout", "race"]), limit=st.integers(1, 9)
)
def test_a_race_or_knockout_for_two_is_solved_for_the_game(data, rules, kind, limit):
    after_round, scores = brute.race_values(rules, limit), some_scores(data, rules, 1)
    before = data.draw(st.tuples(*[st.integers(0, limit - 1)] * 2))

    def judge(scores):
        if len(scores) < 2:
            return None
        share = Fraction(round(after_round(before[0] + scores[0], before[1] + scores[1]), 13))
        return (share, 1 - share) * 2

    position = totals_position(rules, 1, (0, 1), before, scores, 0)
    position = replace(position, settings=Settings(rules, Format(kind, limit=limit)), limit=limit)
    agree(data, position, brute.Search(rules, (0, 1), judge), scores)


def low_mean_chances(rules, spot):
    """The solver's own, since equal means may be had in several ways. But the mean must be the lowest."""
    chances = dict(zip(box_of(rules).scores.tolist(), low_mean_scores(rules, spot).tolist(), strict=True))
    search = brute.Search(rules, [0], lambda scores: (-scores[0],) if scores else None)
    (lowest,) = search.best((), spot.tiles, spot.roll)[1]
    assert sum(score * chance for score, chance in chances.items()) == pytest.approx(-lowest)
    return [(score, Fraction(chance).limit_denominator(36**4)) for score, chance in chances.items() if chance]


@settings(max_examples=60)
@given(
    data=st.data(),
    rules=small_rules(3),
    seats=st.integers(2, 4),
    kind=st.sampled_from(["rounds", "rounds", "totals"]),
    stakes=st.builds(Stakes, round=st.sampled_from([0, 50]), tie=st.sampled_from(["split", "carry"])),
)
def test_a_round_played_together_is_solved_against_seats_that_play_for_a_low_mean(
    data, rules, seats, kind, stakes
):
    names, finished = tuple(NAMES[:seats]), some_scores(data, rules, seats - 1)
    played, to_play = dict(zip(names[1:], finished, strict=False)), ("A", *names[1 + len(finished) :])
    boxes = [data.draw(st.sampled_from(spots(rules, data.draw(some_tiles(rules, 1))))) for _ in to_play]
    before = [sum(some_scores(data, rules, 2)) for _ in names]
    totals = {name: total + played.get(name, 0) for name, total in zip(names, before, strict=True)}
    table, carried = Settings(rules, Format(kind, 3, play="together"), stakes), stakes.round * 3
    position = Position(
        table, names, to_play, played, totals, int(kind == "rounds"), 0, carried, tuple(boxes)
    )
    judge = brute.round_judge(seats, True, stakes.round, carried, stakes.tie == "carry")
    if kind == "totals":
        judge = brute.totals_judge(range(seats), before)
    others = list(product(*(low_mean_chances(rules, spot) for spot in boxes[1:])))

    def on_average(own):
        outcomes = [
            (prod(chance for _, chance in ends), judge((*own, *finished, *(score for score, _ in ends))))
            for ends in others
        ]
        return tuple(sum(chance * outcome[n] for chance, outcome in outcomes) for n in range(2 * seats))

    search = brute.Search(rules, [0], lambda own: on_average(own) if own else None)
    agree(data, position, search, (), exact=len(to_play) == 1)


@pytest.mark.parametrize("rules", [Rules(first=2), Rules(first=9, unlucky=7), Rules(first=3, pay="jackpot")])
def test_a_whole_box_has_the_lowest_mean_from_every_state(rules):
    search, box = brute.Search(rules, [0], None), box_of(rules)
    assert box.mean.tolist() == pytest.approx([search.mean(tiles) for tiles in box.tiles])


@settings(max_examples=30)
@given(rules=plain_rules())
@example(rules=Rules(start=(1, 2), one_die="never"))  # One side is stuck, and the other needs a double one.
def test_the_tug_is_solved_for_both_sides(rules):
    table = Settings(rules, Format("tug"))
    goal = goal_for(Position(table, ("A", "B"), ("B",), {}, {}), PlanCache())
    wins = brute.tug_values(rules)
    assert goal.exact
    for (tiles, spare), chance in wins.items():
        assert goal.chances(Spot(tiles, spare=spare)) == pytest.approx(
            {"A": 1 - chance, "B": chance}, abs=1e-9
        )
        for spot in spots(rules, tiles) if tiles else []:
            best = goal.options(Spot(tiles, spot.roll, spare=spare))[0]
            ways = rules.ways(tiles, spot.roll) if spot.roll else [()]
            assert best.value == pytest.approx(
                max(wins[without(tiles, way), spare] for way in ways), abs=1e-9
            )
