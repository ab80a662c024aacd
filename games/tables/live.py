"""A table in memory, and the way of one command: decide, store, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from games import metrics, models
from games.engine.errors import Refusal
from games.engine.errors import gettext_noop as _
from games.engine.table.state import Table
from games.protocol.errors import Unavailable, UnknownTable
from games.storage import changes, store
from games.storage.changes import Decision
from games.storage.readers import Reader
from games.storage.store import Commit, Receipt, Stored
from games.storage.writer import Conflict, Writer

logger = logging.getLogger(__name__)

Decide = Callable[[Stored], Decision]

ATTEMPTS = 20


class Audience(Protocol):
    def committed(self, commit: Commit, *, here: bool) -> None:
        """The table has advanced by this commit, made in this process or another."""

    def deleted(self) -> None: ...


class LiveTable:
    """A cache of the database. It may be behind, and finds out when a write conflicts."""

    def __init__(
        self, table_id: str, stored: Stored, reader: Reader, writer: Writer, audience: Audience
    ) -> None:
        self.id = table_id
        self.stored = stored
        self._reader = reader
        self._writer = writer
        self._audience = audience
        self._lock = asyncio.Lock()

    @property
    def table(self) -> Table:
        return self.stored.table

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    async def submit(self, decide: Decide, command: str | None = None) -> Receipt:
        """Store what `decide` makes of the newest state. A `command` that is already stored is not repeated.

        A decision with no events stores nothing.
        """
        async with self._lock:
            for _attempt in range(ATTEMPTS):
                judged = self.stored
                outcome: Decision | Refusal
                try:
                    outcome = decide(judged)
                except Refusal as refusal:
                    outcome = refusal
                if isinstance(outcome, Decision) and (receipt := await self._store(judged, outcome, command)):
                    return receipt
                # No conflict, refusal or empty decision stands until the database has been asked.
                if receipt := await self.catch_up(command):
                    return receipt
                if self.stored is judged and isinstance(outcome, Refusal):
                    raise outcome
                if self.stored is judged and isinstance(outcome, Decision) and not outcome.events:
                    return Receipt(judged.version, outcome.reply)
        logger.error("Table %s could not store a command in %s attempts.", self.id, ATTEMPTS)
        raise Unavailable(_("The table is too busy just now. Try again."))

    async def _store(self, judged: Stored, decision: Decision, command: str | None) -> Receipt | None:
        if not decision.events:
            return None
        change = changes.prepare(self.id, judged, decision, command)
        try:
            await self._writer.write(change.rows, change.edits)
        except Conflict:
            metrics.CONFLICTS.inc()
            return None
        if self.stored is judged:  # Unless a catch-up read it back first.
            self.stored = change.after
            self._audience.committed(change.commit, here=True)
        return Receipt(change.commit.version, decision.reply)

    async def catch_up(self, command: str | None = None) -> Receipt | None:
        """Take in what other processes have stored, and give the command's receipt if it has one."""
        news = await self._reader.read(_news, self.id, self.stored.version, command)
        if news is None:
            self._audience.deleted()
            raise UnknownTable
        receipt, commits = news
        for commit in commits:
            if commit.version == self.stored.version + 1:
                self.stored = self.stored.after(commit)
                self._audience.committed(commit, here=False)
        return receipt


def _news(table_id: str, version: int, command: str | None) -> tuple[Receipt | None, list[Commit]] | None:
    # The receipt is read first, so that the commits reach at least as far as it does.
    receipt = store.receipt(table_id, command) if command else None
    commits = list(store.commits_after(table_id, version))
    if not commits and not models.Table.objects.filter(pk=table_id).exists():
        return None
    return receipt, commits
