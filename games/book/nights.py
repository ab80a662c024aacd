"""A table's nights. The server knows nobody's time zone, so a night is a run of rounds with no long break."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.book import memo
from games.models import Round

BREAK = timedelta(hours=6)


class Night(NamedTuple):
    first_at: datetime  # When its first round ended.
    last_at: datetime
    first_game: int
    last_game: int

    @property
    def is_tonight(self) -> bool:
        return timezone.now() - self.last_at < BREAK


@dataclass(frozen=True, slots=True)
class Span:
    """The latest night, or all that came before it."""

    since: datetime | None = None
    until: datetime | None = None
    first_game: int = 1  # A lower bound on game numbers, which spares the database a scan.

    def covers(self, time: str, game: str) -> Q:
        """A filter for rows in this span, given the lookup paths to a row's time and its game."""
        after = Q(**{f"{time}__gte": self.since}) if self.since else Q(**{f"{time}__isnull": False})
        before = Q(**{f"{time}__lt": self.until}) if self.until else Q()
        return after & before & Q(**{f"{game}__number__gte": self.first_game})


def nights(table_id: str) -> list[Night]:
    """The table's nights, oldest first."""
    found: list[Night] = list(memo.recall(table_id, "nights") or ())
    rounds = Round.objects.filter(game__table=table_id, ended_at__isnull=False)
    if found:
        rounds = rounds.filter(game__number__gte=found[-1].last_game, ended_at__gt=found[-1].last_at)
    for at, game in rounds.order_by("ended_at", "game__number").values_list("ended_at", "game__number"):
        assert at is not None
        if found and at - found[-1].last_at < BREAK:
            found[-1] = Night(found[-1].first_at, at, found[-1].first_game, game)
        else:
            found.append(Night(at, at, game, game))
    memo.remember(table_id, "nights", len(found), lambda: found[:-1])
    return found


def spans(all_nights: Sequence[Night]) -> tuple[Span | None, Span]:
    """Two spans: everything before the latest night (None if nothing), and the latest night."""
    if len(all_nights) < 2:
        return None, Span()
    # Split in the middle of the break, since a pool can be paid a little before its round ends.
    middle = all_nights[-2].last_at + BREAK / 2
    return Span(until=middle), Span(since=middle, first_game=all_nights[-2].last_game)
