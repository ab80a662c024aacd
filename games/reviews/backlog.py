"""Games that nobody has opened are reviewed in the background, when their figures are wanted."""

import asyncio
import contextvars
import logging
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from asgiref.sync import async_to_sync
from django.db.models import Exists, F, OuterRef, QuerySet

from games import database
from games.engine.errors import Refusal
from games.models import Game, Player, Seat
from games.reviews import solved

logger = logging.getLogger(__name__)

# The most tables queued at once. One that finds the queue full is queued when it is next read.
MOST_TABLES = 32
GAMES_AT_A_TIME = 25
MOST_COMMANDS = 20_000  # Reading the log of a longer game would take the server's time from play.
TABLES_A_VISIT = 4

# One task for each table. Each waits for the earlier ones, so they run in order.
_waiting: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[str, asyncio.Task[None]]] = WeakKeyDictionary()


def pending() -> QuerySet[Game]:
    return Game.objects.filter(
        reviewed=False, real_dice=False, last_version__lte=F("first_version") + MOST_COMMANDS
    )


def ask(table_id: str) -> int:
    """Queue a table's games for review, and return how many are pending. For sync views."""
    if count := pending().filter(table=table_id).count():
        async_to_sync(_enqueue)(table_id)
    return count


def ask_for(players: Iterable[Player]) -> int:
    """Like `ask`, for these players' latest games."""
    games = pending().filter(seats__player__in=players).order_by("-ended_at")
    tables = list(games.values_list("table", flat=True)[: TABLES_A_VISIT * GAMES_AT_A_TIME])
    for table_id in list(dict.fromkeys(tables))[:TABLES_A_VISIT]:
        async_to_sync(_enqueue)(table_id)
    return len(tables)


async def catch_up(table_id: str) -> None:
    """Review a table's newest unreviewed games."""
    seated = Exists(Seat.objects.filter(game=OuterRef("pk")))
    newest = pending().filter(table=table_id).annotate(seated=seated).order_by("-number")[:GAMES_AT_A_TIME]
    for game in await database.run(lambda: list(newest), share=table_id):
        try:
            if game.seated:
                await solved.review(game)
            else:
                await database.run(solved.store, game, {}, share=table_id)
        except Refusal as refusal:  # The solver is busy, the database is away, or the table has gone.
            logger.info("Game %s was not reviewed: %s", game.id, refusal)


async def _enqueue(table_id: str) -> None:
    tasks = _waiting.setdefault(asyncio.get_running_loop(), {})
    if table_id not in tasks and len(tasks) < MOST_TABLES:
        # A fresh context, so that the task does not keep alive the request that started it.
        task = asyncio.create_task(_in_turn(table_id, [*tasks.values()]), context=contextvars.Context())
        tasks[table_id] = task
        task.add_done_callback(lambda _task: tasks.pop(table_id))


async def _in_turn(table_id: str, ahead: list[asyncio.Task[None]]) -> None:
    if ahead:
        await asyncio.wait(ahead)
    try:
        await catch_up(table_id)
    except Refusal as refusal:
        logger.info("The games of table %s were not reviewed: %s", table_id, refusal)
    except Exception:
        logger.exception("Reviewing the games of table %s failed.", table_id)
