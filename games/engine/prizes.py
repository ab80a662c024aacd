"""Paying out a pool by places."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from games.engine.events import KITTY, Entry, PlayerId


def kitty_share(pool: int, kitty: int) -> int:
    return pool * kitty // 100


def first_prize(pool: int, kitty: int, prizes: Sequence[int], seats: int) -> int:
    """The prize of a sole winner, if `seats` players all finish in different places."""
    places = {str(place): place for place in range(1, max(min(seats, len(prizes)), 1) + 1)}
    return sum(entry.amount for entry in payout(pool, kitty, prizes, places) if entry.player == "1")


def payout(
    pool: int,
    kitty: int,
    prizes: Sequence[int],
    places: Mapping[PlayerId, int],
    dropped: Collection[PlayerId] = (),
) -> tuple[Entry, ...]:
    """A pool's entries: the kitty's share, then the prizes. Odd units go to the best placed, in order."""
    taken = kitty_share(pool, kitty)
    pool -= taken
    percents = _percents(prizes, places, dropped)
    amounts = {seat: pool * percent // 100 for seat, percent in percents.items()}
    odd = pool - sum(amounts.values())
    won = {seat: amount + (rank < odd) for rank, (seat, amount) in enumerate(amounts.items())}
    return tuple(Entry("win", seat, amount) for seat, amount in {KITTY: taken, **won}.items() if amount)


def _percents(
    prizes: Sequence[int], places: Mapping[PlayerId, int], dropped: Collection[PlayerId]
) -> dict[PlayerId, Fraction]:
    """Each prize winner's percentage, the best placed first. What nobody else takes goes to first place."""
    sharing = Counter(places.values())
    others = {
        seat: Fraction(sum(prizes[place - 1 : place - 1 + sharing[place]]), sharing[place])
        for seat, place in sorted(places.items(), key=lambda item: item[1])
        if 1 < place <= len(prizes) and seat not in dropped
    }
    first = Fraction(100 - sum(others.values()), sharing[1])
    return {seat: first for seat, place in places.items() if place == 1} | others
