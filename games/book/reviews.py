"""Finished games' reviews. Each is solved once: when it is opened, or in the background for the book.

What the book and a person's records need is stored. The steps are large, name nobody and follow from the
log, so they are only kept in memory.
"""

import asyncio
import logging
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet

from games import limits, solving
from games.engine.errors import Refusal
from games.models import Appraisal, Game, Player, Seat
from games.solver.review.puzzles import Appraised, SeatReview
from games.storage import records
from games.storage.readers import outage_as_refusal
from games.storage.slices import charged, gzipped, in_slices

logger = logging.getLogger(__name__)

KEPT_BYTES = 16 << 20
ENTRY_BYTES = 500
MOST_TABLES = 32  # Waiting at once. One that finds no room asks again when it is next read.
GAMES_AT_A_TIME = 25
MOST_COMMANDS = 20_000  # Reading the log of a longer game would take the server's time from play.
TABLES_A_VISIT = 4

_kept: LRUCache[str, bytes] = LRUCache(KEPT_BYTES, lambda review: len(review) + ENTRY_BYTES)
_kept_lock = threading.Lock()
_in_hand: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def review(game: Game, address: str) -> bytes:
    """As gzipped JSON. A table has one solved at a time, so phones that ask together find it kept."""
    if kept := _recall(game):
        return kept
    async with _in_hand.setdefault(game.table_id, asyncio.Lock()):
        if kept := _recall(game):
            return kept
        limits.SOLVES.spend(address)
        limits.DOWNLOADED_BYTES.check(address)
        chunks = gzipped(charged(address, records.chunks(game.table_id, game.number)), zlib.Z_BEST_SPEED)
        record = [chunk async for chunk in in_slices(game.table_id, chunks)]
        appraised = await _solve(game, b"".join(record))
        await asyncio.to_thread(_keep_and_hang_up, game, appraised)
        return appraised.review


def pending() -> QuerySet[Game]:
    return Game.objects.filter(
        reviewed=False, real_dice=False, last_version__lte=F("first_version") + MOST_COMMANDS
    )


def catch_up(table_id: str) -> None:
    """Review the newest games that lack it. It is safe for two servers to do so at once."""
    for game in pending().filter(table=table_id).order_by("-number")[:GAMES_AT_A_TIME]:
        try:
            if game.seats.exists() and not _recall(game):
                _keep(game, asyncio.run(_solve(game, b"".join(_at_leisure(game)))))
            else:  # Nobody played, or someone has just opened its review.
                _store(game, {})
        except Refusal as refusal:  # The solver is busy, or the table has gone.
            logger.info("Game %s was not reviewed: %s", game.id, refusal)


def ask_for(players: Iterable[Player]) -> int:
    """Have these players' latest games reviewed soon, and say how many are still to do."""
    games = pending().filter(seats__player__in=players).order_by("-ended_at")
    tables = list(games.values_list("table", flat=True)[: TABLES_A_VISIT * GAMES_AT_A_TIME])
    for table_id in list(dict.fromkeys(tables))[:TABLES_A_VISIT]:
        backlog.ask(table_id)
    return len(tables)


def _recall(game: Game) -> bytes | None:
    with _kept_lock:
        return _kept.get(_key(game))


def _key(game: Game) -> str:
    """A restore can give a game's number to another game, but never its last moment."""
    return f"{game.id} {game.ended_at}"


def _at_leisure(game: Game) -> Iterator[bytes]:
    """This thread shares the interpreter with play, so it rests for as long as it works."""
    began = time.thread_time()
    for chunk in gzipped(records.chunks(game.table_id, game.number), zlib.Z_BEST_SPEED):
        time.sleep(time.thread_time() - began)
        began = time.thread_time()
        yield chunk


async def _solve(game: Game, record: bytes) -> Appraised:
    task = "games.solving.appraising:appraise_record"
    appraised: Appraised = await solving.study(task, record, asker=game.table_id, key=_key(game))
    return appraised


def _keep_and_hang_up(game: Game, appraised: Appraised) -> None:
    try:
        with outage_as_refusal():
            _keep(game, appraised)
    finally:
        connection.close()


def _keep(game: Game, appraised: Appraised) -> None:
    if not game.reviewed:
        _store(game, appraised.seats)
    with _kept_lock:
        _kept[_key(game)] = appraised.review


def _store(game: Game, reviews: dict[str, SeatReview]) -> None:
    seats, appraisals = list(game.seats.filter(player__ref__in=reviews).select_related("player")), []
    for seat in seats:
        own = reviews[seat.player.ref]
        if own.account:
            seat.luck, seat.choices = own.account.luck, own.account.choices
        lesson = None if seat.player.level else own.lesson
        appraisals.append(Appraisal(id=seat.id, seat=seat, lesson=lesson, **asdict(own.effort)))
    with transaction.atomic():
        # First, so that of two servers only one goes on, and neither if the game has been purged.
        if Game.objects.filter(pk=game.pk, reviewed=False).update(reviewed=True):
            Seat.objects.bulk_update(seats, ["luck", "choices"])
            Appraisal.objects.bulk_create(appraisals)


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
        count = pending().filter(table=table_id).count()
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
