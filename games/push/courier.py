"""One process's part in telling phones: it notices news at its tables, and sends whatever is due.

It only reads the tables every few seconds and posts from threads of its own, so no move waits for it.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from games import database
from games.engine.errors import Refusal
from games.push import notices, outbox, services
from games.push.outbox import Letter, Outcome
from games.storage.changes import now_ms
from games.storage.store import TABLES_AT_ONCE, Stored

logger = logging.getLogger(__name__)

AT_ONCE_FOR_A_SERVICE = 4  # So that a slow service delays only its own phones.
SHARE = "push"


class Courier:
    def __init__(self, held: Callable[[], Mapping[str, Stored]]) -> None:
        """`held` gives the tables that this process has in memory, by id."""
        self._held = held
        self._planned: dict[str, notices.Notices] = {}
        self._resumed = False
        self._posting: dict[int, asyncio.Task[None]] = {}
        self._turns = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(AT_ONCE_FOR_A_SERVICE))
        self._threads = ThreadPoolExecutor(AT_ONCE_FOR_A_SERVICE * len(services.BROWSERS_OWN), "shutbox-push")

    async def make_round(self) -> None:
        """Call it every few seconds. What an outage cuts short is done in the next."""
        with suppress(Refusal):
            await self._plan()
            await self._post_what_is_due()

    def close(self) -> None:
        for task in self._posting.values():
            task.cancel()
        self._threads.shutdown(wait=False)

    async def _plan(self) -> None:
        held, now = self._held(), now_ms()
        news = {table_id: notices.of(stored, now) for table_id, stored in held.items()}
        changed = [table_id for table_id in held if news[table_id] != self._planned.get(table_id)]
        for start in range(0, len(changed), TABLES_AT_ONCE):
            some = {table_id: held[table_id] for table_id in changed[start : start + TABLES_AT_ONCE]}
            await database.run(outbox.plan_subscribed, some, now, share=SHARE)
        self._planned = news

    async def _post_what_is_due(self) -> None:
        due = await database.run(outbox.due, now_ms(), share=SHARE)
        tables = {table_id for delivery, table_id in due.items() if delivery not in self._posting}
        if not self._resumed:  # The last process may have stopped between a move and its round.
            tables |= await database.run(outbox.slow_tables, share=SHARE)
        for table_id in tables:
            for letter in await database.run_long(outbox.letters, table_id, now_ms(), share=SHARE):
                if letter.delivery.pk not in self._posting:
                    self._posting[letter.delivery.pk] = asyncio.create_task(self._post(letter))
        self._resumed = True

    async def _post(self, letter: Letter) -> None:
        try:
            # Checked again here, since the row may come from a backup, or the setting may have changed.
            if (service := services.service_of(letter.subscription.endpoint)) is None:
                await database.run(outbox.drop, letter.subscription, share=SHARE)
                return
            async with self._turns[service]:
                if await database.run(outbox.claim, letter.delivery, share=SHARE):
                    outcome = await asyncio.get_running_loop().run_in_executor(self._threads, _send, letter)
                    await database.run(outbox.settle, letter, outcome, now_ms(), share=SHARE)
        except Refusal:
            pass  # The database is away, and has said so.
        except Exception:
            logger.exception("A notification could not be sent.")
        finally:
            del self._posting[letter.delivery.pk]


def _send(letter: Letter) -> Outcome:
    from games.push import sending  # noqa: PLC0415 (its libraries are slow to load, and most servers never send)

    return sending.send(letter, now_ms())
