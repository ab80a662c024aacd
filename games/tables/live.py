"""A table in memory, and the way of one command: decide, store, and only then tell anyone."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from games import database, metrics, models
from games.engine.errors import Refusal
from games.engine.errors import gettext_noop as _
from games.engine.table.state import Table
from games.limits.budget import Payer, payer
from games.protocol.errors import Unavailable, UnknownTable
from games.storage import changes, store
from games.storage.changes import Change, Decision
from games.storage.store import Commit, Receipt, Stored
from games.storage.writer import Conflict, Writer

logger = logging.getLogger(__name__)

Decide = Callable[[Stored], Decision]

ATTEMPTS = 20
MOST_TOGETHER = 16


class Audience(Protocol):
    def committed(self, commit: Commit, *, ours: bool) -> None:
        """The table has advanced by this commit. It is `ours` if this process stored it."""

    def deleted(self) -> None: ...


@dataclass(slots=True, eq=False)
class _Request:
    decide: Decide
    command: str | None
    payer: Payer
    called: asyncio.Future[None] | None = None
    receipt: Receipt | None = None

    def call(self) -> None:
        if self.called and not self.called.done():
            self.called.set_result(None)


class LiveTable:
    """A cache of the database. It may be behind, and finds out when a write conflicts."""

    def __init__(self, table_id: str, stored: Stored, writer: Writer, audience: Audience) -> None:
        self.id = table_id
        self.stored = stored
        self._writer = writer
        self._audience = audience
        self._queue: deque[_Request] = deque()  # Only the first is being carried out.

    @property
    def table(self) -> Table:
        return self.stored.table

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    async def submit(self, decide: Decide, command: str | None = None) -> Receipt:
        """Store what `decide` makes of the newest state. A `command` that is already stored is not repeated.

        `decide` may be called more than once. A decision with no events stores nothing.
        """
        request = _Request(decide, command, payer.get())
        self._queue.append(request)
        try:
            if len(self._queue) > 1:
                request.called = asyncio.get_running_loop().create_future()
                await request.called
            return request.receipt or await self._carry_out(request)
        finally:
            self._leave(request)

    def _leave(self, request: _Request) -> None:
        if request in self._queue:
            self._queue.remove(request)
            if self._queue:
                self._queue[0].call()

    async def _carry_out(self, request: _Request) -> Receipt:
        for attempt in range(ATTEMPTS):
            judged = self.stored
            outcome: Decision | Refusal
            try:
                outcome = UnknownTable() if judged.table.access.closed else request.decide(judged)
            except Refusal as refusal:
                outcome = refusal
            if isinstance(outcome, Decision) and outcome.events:
                await self._store(judged, request, outcome, alone=attempt > 0)
            # No conflict, refusal or empty decision stands until the database has been asked.
            if receipt := request.receipt or await self.catch_up(request.command):
                return receipt
            if self.stored is judged and isinstance(outcome, Refusal):
                raise outcome
            if self.stored is judged and isinstance(outcome, Decision) and not outcome.events:
                return Receipt(judged.version, outcome.reply)
        logger.error("Table %s could not store a command in %s attempts.", self.id, ATTEMPTS)
        raise Unavailable(_("The table is too busy just now. Try again."))

    async def _store(self, judged: Stored, first: _Request, decision: Decision, *, alone: bool) -> None:
        """Waiting commands go in the same write, or a crowd would queue for one sync to disk each."""
        change = changes.prepare(self.id, judged, decision, first.command)
        group, rows = [(first, decision.reply, change)], change.rows
        for request in () if alone else islice(self._queue, 1, MOST_TOGETHER):
            if (following := self._after(change, request)) is None:
                break
            reply, change = following
            group.append((request, reply, change))
            rows = rows + change.rows
        try:
            await self._writer.write(rows, change.edits)
        except Conflict:
            metrics.CONFLICTS.inc()
            return
        for request, reply, made in group:
            request.receipt = Receipt(made.commit.version, reply)
            request.payer.charge(made.size)
            if request is not first:
                self._leave(request)
                request.call()
        for _request, _reply, made in group:
            if made.commit.version == self.stored.version + 1:  # Unless a catch-up read it back first.
                self.stored = made.after
                self._audience.committed(made.commit, ours=True)

    def _after(self, last: Change, request: _Request) -> tuple[object, Change] | None:
        """A waiting request's reply and change, if it can safely follow `last` into the same write."""
        # With a `command`, it finds its own receipt if the write's outcome is never learnt.
        if request.command is None or len(last.rows) > 1 or last.edits:
            return None
        try:
            decision = request.decide(last.after)
            if decision.events:
                return decision.reply, changes.prepare(self.id, last.after, decision, request.command)
        except Exception:  # noqa: S110 (it is raised again in the request's own turn)
            pass
        return None

    async def catch_up(self, command: str | None = None) -> Receipt | None:
        """Take in what other processes have stored, and give the command's receipt if it has one."""
        news = await database.run(_news, self.id, self.stored.version, command, share=self.id)
        if news is None:
            self._audience.deleted()
            raise UnknownTable
        receipt, commits = news
        for commit in commits:
            self.take_in(commit)
        return receipt

    def take_in(self, commit: Commit) -> None:
        """A commit that is known to be stored. Any but the next is ignored."""
        if commit.version == self.stored.version + 1:
            self.stored = self.stored.after(commit)
            self._audience.committed(commit, ours=False)


def _news(table_id: str, version: int, command: str | None) -> tuple[Receipt | None, list[Commit]] | None:
    # The receipt is read first, so that the commits reach at least as far as it does.
    receipt = store.receipt(table_id, command) if command else None
    commits = list(store.commits_after(table_id, version))
    if not (receipt or commits or models.Table.objects.filter(pk=table_id).exists()):
        return None
    return receipt, commits
