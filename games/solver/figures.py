"""Figures for a set of rules, with no game in play: for the command line and the strategy page."""

from functools import lru_cache

import numpy as np

from games.engine.rules import Rules, Throw
from games.solver.ladder import ladder
from games.solver.plans.contest import by_seat
from games.solver.plans.match import solve_match
from games.solver.plans.problems import Contest, Match, Pool, Race, Tug, most_room
from games.solver.plans.race import solve_race
from games.solver.plans.tug import solve_tug
from games.solver.results import Odds, Opening, SeatOdds, Strategy
from games.solver.sweep.box import box_of
from games.solver.sweep.turn import SolvedTurn, Spot, mean_score, throws

TABLE_SIZES = (2, 3, 4, 6, 8)
# The work allowed offline, where no table waits. Twelve tiles at their usual limit fit.
_PATIENT_RACE = 330**2 << 12


@lru_cache(maxsize=8)
def to_shut(rules: Rules) -> SolvedTurn:
    box = box_of(rules)
    return SolvedTurn(box, (box.score == 0).astype(np.float64))


@lru_cache(maxsize=8)
def to_score(rules: Rules) -> SolvedTurn:
    box = box_of(rules)
    return SolvedTurn(box, np.zeros(box.size))


def to_beat(rules: Rules, score: int) -> SolvedTurn:
    """The solved turn of the last seat, against one leader with this score."""
    box = box_of(rules)
    return SolvedTurn(box, (box.score < score) + (box.score == score) / 2)


def odds(rules: Rules) -> Odds:
    """The chance of a shut box and the mean score, each under play that aims for it."""
    start = Spot(rules.box)
    return Odds(to_shut(rules).value(start), mean_score(box_of(rules), start))


def win_shares(rules: Rules, seats: int) -> tuple[tuple[float, ...], bool]:
    """Each seat's share of one round's win, by order of play, and whether that is exact."""
    shares, exact = by_seat(Contest(rules, seats))
    # An approximate solve's shares do not quite sum to one.
    return tuple((shares / shares.sum()).tolist()), exact


def seat_odds(rules: Rules, seats: int) -> SeatOdds:
    shares, exact = win_shares(rules, seats)
    stakes, _ = by_seat(Contest(rules, seats, pool=Pool()))
    return SeatOdds(shares, tuple((stakes - stakes.mean()).tolist()), exact)


def opening_seat_wins(rules: Rules, rounds: int) -> tuple[float, bool]:
    """The opening seat's share of a two-seat `totals` game, and whether that is exact."""
    plan = solve_match(Match(rules, rounds))
    return float(plan.wins(2 * rounds, np.zeros(1))[0]), plan.is_exact(2 * rounds)


def race_leader_wins(rules: Rules, limit: int, totals: tuple[int, int]) -> float | None:
    """In a race or knockout for two, the share of the seat that leads the next round, if it can be solved."""
    own, other = (limit - total for total in totals)
    if max(own, other) > most_room(rules, _PATIENT_RACE):
        return None
    return float(solve_race(Race(rules, max(own, other))).leads[own, other])


def shutter_wins(rules: Rules) -> tuple[float, bool]:
    plan = solve_tug(Tug(rules))
    return float(plan.wins[-1, 0]), plan.exact


def openings(rules: Rules) -> tuple[Opening, ...]:
    shutting, scoring, by_faces = to_shut(rules), to_score(rules), rules.pay == "jackpot"
    rolls: list[Throw] = sorted((roll for roll, _ in throws(2)), key=sum)
    found = []
    for roll in rolls if by_faces else {sum(roll): roll for roll in rolls}.values():
        spot = Spot(rules.box, roll)
        if rules.ways(spot.tiles, roll):
            shut, score = shutting.options(spot)[0], scoring.options(spot)[0]
            found.append(
                Opening(
                    total=sum(roll),
                    dice=roll if by_faces else None,
                    to_shut=shut.move.tiles or (),
                    shut_chance=shut.value,
                    to_score=score.move.tiles or (),
                    mean_score=mean_score(scoring.box, spot),
                )
            )
    return tuple(found)


def strategy(rules: Rules) -> Strategy:
    seats = tuple(seat_odds(rules, seats) for seats in TABLE_SIZES)
    return Strategy(odds(rules), seats, ladder(rules), openings(rules))
