"""Luck and choices for the standings, worked out in the background once somebody reads the book."""

import asyncio
import logging
import threading

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet

from games import solving
from games.engine.errors import Refusal
from games.models import Game, Seat
from games.solver.results import Account
from games.storage import records

logger = logging.getLogger(__name__)

MOST_TABLES = 32  # Waiting at once. One that finds no room asks again when it is next read.
GAMES_AT_A_TIME = 25
MOST_COMMANDS = 20_000  # Reading the log of a longer game would take the server's time from play.


def pending(table_id: str) -> QuerySet[Game]:
    return Game.objects.filter(
        table=table_id,
        reviewed=False,
        real_dice=False,
        last_version__lte=F("first_version") + MOST_COMMANDS,
    )


def catch_up(table_id: str) -> None:
    """Review the newest games that lack it. Two servers that both do so store the same figures."""
    for game in pending(table_id).order_by("-number")[:GAMES_AT_A_TIME]:
        try:
            _store(game, _accounts(game))
        except Refusal as refusal:  # The solver is busy, or the table has gone.
            logger.info("Game %s was not reviewed: %s", game.id, refusal)


def _accounts(game: Game) -> tuple[Account, ...]:
    if not game.seats.exists():
        return ()
    record = records.record(game.table_id, game.number)
    review = asyncio.run(solving.review(record.settings, record.events))
    return () if review.measure == "score" else review.accounts  # Points cannot be added to wins.


def _store(game: Game, accounts: tuple[Account, ...]) -> None:
    by_ref = {account.player: account for account in accounts}
    seats = list(game.seats.filter(player__ref__in=by_ref).select_related("player"))
    for seat in seats:
        seat.luck, seat.choices = by_ref[seat.player.ref].luck, by_ref[seat.player.ref].choices
    with transaction.atomic():
        Seat.objects.bulk_update(seats, ["luck", "choices"])
        Game.objects.filter(pk=game.pk).update(reviewed=True)


class Backlog:
    """Tables that wait their turn. One thread serves them, and ends when there are none."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tables: list[str] = []

    @property
    def idle(self) -> bool:
        return not self._tables

    def ask(self, table_id: str) -> int:
        """Have a table's games reviewed soon, and say how many are still to do."""
        count = pending(table_id).count()
        with self._lock:
            if count and table_id not in self._tables and len(self._tables) < MOST_TABLES:
                self._tables.append(table_id)
                if len(self._tables) == 1:
                    threading.Thread(target=self._serve, name="book-reviews", daemon=True).start()
        return count

    def _serve(self) -> None:
        while True:
            try:
                catch_up(self._tables[0])
            except DatabaseError as error:
                logger.warning("Reviews must wait for the database: %s", error)
            except Exception:
                logger.exception("Reviewing the games of table %s failed.", self._tables[0])
            connection.close()
            with self._lock:
                del self._tables[0]
                if self.idle:
                    return


backlog = Backlog()
