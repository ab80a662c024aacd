"""A search of the whole game tree in exact fractions. It shares nothing with the solver but the rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from operator import mul

from games.engine.rules import without


def mix(outcomes):
    """The mean of equally likely tuples. Most are one and the same object, and fractions are slow to add."""
    counts, distinct = Counter(map(id, outcomes)), {id(outcome): outcome for outcome in outcomes}
    weights = [Fraction(counts[key], len(outcomes)) for key in distinct]
    return tuple(sum(map(mul, weights, values)) for values in zip(*distinct.values(), strict=True))


def shares(results):
    return tuple(Fraction(result == min(results), results.count(min(results))) for result in results)


class Search:
    """Turns are taken in `order`. `judge(scores)` is None until the end, then a tuple with each seat's
    payoff first, and after those anything else whose mean is wanted."""

    def __init__(self, rules, order, judge):
        self.rules, self.order, self.judge = rules, order, judge
        for name in ("after_turn", "before_roll", "with_roll", "options", "mean", "mean_after"):
            setattr(self, name, cache(getattr(self, name)))

    def after_turn(self, scores):
        return self.judge(scores) or self.before_roll(scores, self.rules.box)

    def before_roll(self, scores, tiles):
        return self.best(scores, tiles, None)[1] if tiles else self.after_turn((*scores, 0))

    def with_roll(self, scores, tiles, roll):
        if self.rules.ways(tiles, roll):
            return self.best(scores, tiles, roll)[1]
        return self.after_turn((*scores, self.rules.score(tiles)))

    def options(self, scores, tiles, roll):
        """Each move's outcome: by tiles, or with no roll by number of dice."""
        if roll:
            return {
                way: self.before_roll(scores, without(tiles, way)) for way in self.rules.ways(tiles, roll)
            }
        return {
            dice: mix([self.with_roll(scores, tiles, roll) for roll in rolls(dice)])
            for dice in self.rules.dice(tiles)[::-1]
        }

    def best(self, scores, tiles, roll):
        mover = self.order[len(scores)]
        options = self.options(scores, tiles, roll).items()
        return max(options, key=lambda option: (option[1][mover], -self.mean_after(tiles, option[0])))

    def mean(self, tiles):
        return min(self.mean_after(tiles, dice) for dice in self.rules.dice(tiles)) if tiles else 0

    def mean_after(self, tiles, move):
        if isinstance(move, tuple):
            return self.mean(without(tiles, move))
        stuck = self.rules.score(tiles)
        means = [
            min((self.mean(without(tiles, way)) for way in self.rules.ways(tiles, roll)), default=stuck)
            for roll in rolls(move)
        ]
        return Fraction(sum(means), len(means))


@cache
def rolls(dice):
    return [tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice)]


def round_judge(seats, equal_turns, ante=0, carried=0, draw_carries=False):
    """Payoffs, then shares of the win."""

    def judge(scores):
        shut = 0 in scores
        if len(scores) < seats and (equal_turns or not shut):
            return None
        won = shares(scores) + (0,) * (seats - len(scores))
        if not ante:
            return won + won
        paid = [2 * ante if shut and not share else ante for share in won]
        parts = [Fraction(1, seats)] * seats if draw_carries and not shut and max(won) < 1 else won
        return tuple((sum(paid) + carried) * part - own for part, own in zip(parts, paid, strict=True)) + won

    return judge


def totals_judge(order, totals):
    def judge(scores):
        if len(scores) < len(order):
            return None
        final = list(totals)
        for seat, score in zip(order, scores, strict=True):
            final[seat] += score
        return shares(final) * 2

    return judge


def settle(values, keys, update):
    """Plain repetition. A side that needs one rare roll takes thousands of passes."""
    for _ in range(100_000):
        moved = 0
        for key in keys:
            value = update(*key)
            moved, values[key] = max(moved, abs(value - values[key])), value
        if moved < 1e-14:
            return
    raise AssertionError("The values do not settle.")


def tug_values(rules):
    """The mover's chance before a roll, by tiles to flip and spare."""
    states = [
        tuple(tile for tile, up in zip(rules.box, ups, strict=True) if up)
        for ups in product((0, 1), repeat=len(rules.box))
    ]
    wins = {(tiles, spare): 0.5 if tiles else 1.0 for tiles in states for spare in (False, True)}
    left = cache(without)

    @cache
    def kinds(tiles, dice):
        return Counter((rules.ways(tiles, roll), len(set(roll)) < dice) for roll in rolls(dice)).items()

    def with_roll(tiles, spare, ways):
        if ways:
            return max(wins[left(tiles, way), spare] for way in ways)
        return wins[tiles, False] if spare else 1 - wins[left(rules.box, tiles), False]

    def before_roll(tiles, spare):
        return max(
            sum(
                count * with_roll(tiles, spare or double, ways)
                for (ways, double), count in kinds(tiles, dice)
            )
            / 6**dice
            for dice in rules.dice(tiles)
        )

    settle(wins, [(tiles, spare) for tiles, spare in wins if tiles], before_roll)
    return wins


def race_values(rules, limit):
    """The share of the seat that leads the next round, by its total and the other's."""
    kinds = cache(lambda tiles, dice: Counter(rules.ways(tiles, roll) for roll in rolls(dice)).items())

    def turn(payoff):
        @cache
        def value(tiles):
            stuck = payoff(rules.score(tiles))
            if not tiles:
                return stuck
            return max(
                sum(
                    count * max((value(without(tiles, way)) for way in ways), default=stuck)
                    for ways, count in kinds(tiles, dice)
                )
                / 6**dice
                for dice in rules.dice(tiles)
            )

        return value(rules.box)

    def after_round(leader, other):
        return float(shares((leader, other))[0]) if max(leader, other) >= limit else 1 - wins[other, leader]

    def reply(leader, other):
        return turn(lambda score: 1 - after_round(leader, other + score))

    def lead(own, other):  # Only a shut box leads back to totals that are not yet settled.
        return turn(lambda score: 1 - (settled_reply if score else reply)(own + score, other))

    settled_reply, wins = cache(reply), dict.fromkeys(product(range(limit), repeat=2), 0.5)
    for own, other in sorted(wins, key=sum, reverse=True):
        if own <= other:
            settle(wins, [(own, other), (other, own)], lead)
    return after_round
