"""Finished games' reviews. Each is solved once: when it is opened, or in the background for the book.

What the book and a person's records need is stored. The steps are large, name nobody and follow from the
log, so they are only kept in memory.
"""

import asyncio
from dataclasses import asdict
from threading import Lock
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.db import transaction

from games import database
from games.models import Appraisal, Game, Seat
from games.reviews import recorded
from games.solver.review.puzzles import Appraised, SeatReview
from games.workers import solving

KEPT_BYTES = 16 << 20
ENTRY_BYTES = 500

_kept: LRUCache[str, bytes] = LRUCache(KEPT_BYTES, lambda review: len(review) + ENTRY_BYTES)
_kept_lock = Lock()
_solving: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def review(game: Game) -> bytes:
    """A game's review, as gzipped JSON. A table solves one at a time, so concurrent callers share it."""
    if kept := _recall(game):
        return kept
    async with _solving.setdefault(game.table_id, asyncio.Lock()):
        if kept := _recall(game):
            return kept
        record, key = (await recorded.record(game)).gzipped(), recorded.key_of(game)
        task = "games.workers.solving.appraising:appraise_record"
        appraised: Appraised = await solving.study(task, record, asker=game.table_id, key=key)
        if not game.reviewed:
            await database.run_long(store, game, appraised.seats, share=game.table_id)
        with _kept_lock:
            _kept[key] = appraised.review
        return appraised.review


def _recall(game: Game) -> bytes | None:
    with _kept_lock:
        return _kept.get(recorded.key_of(game))


def store(game: Game, reviews: dict[str, SeatReview]) -> None:
    """Mark a game as reviewed, with each seat's figures. It is safe for two servers to do so at once."""
    seats, appraisals = list(game.seats.filter(player__ref__in=reviews).select_related("player")), []
    for seat in seats:
        own = reviews[seat.player.ref]
        if own.account:
            seat.luck, seat.choices = own.account.luck, own.account.choices
        lesson = None if seat.player.level else own.lesson
        appraisals.append(Appraisal(id=seat.id, seat=seat, lesson=lesson, **asdict(own.effort)))
    with transaction.atomic():
        # A compare-and-swap: only one of two servers goes on, and neither if the game has been purged.
        if Game.objects.filter(pk=game.pk, reviewed=False).update(reviewed=True):
            # An upsert, since `bulk_update` would hold the write lock for 100 ms on a crowd's seats.
            Seat.objects.bulk_create(
                seats, update_conflicts=True, unique_fields=["id"], update_fields=["luck", "choices"]
            )
            Appraisal.objects.bulk_create(appraisals)
