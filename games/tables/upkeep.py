"""Changing a table without a live `Room`: a deleted one, or any from the command line.

The change is committed to the log like any other, where every server that holds the table finds it.
"""

from collections.abc import Callable

from django.db import IntegrityError, transaction

from games import dice, models
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Reseeded
from games.engine.table import seating
from games.engine.table.access import Closed, KeyMade, Reopened
from games.engine.table.events import CodeChanged, Committed, Event
from games.engine.table.state import Table
from games.engine.table.timing import ClocksHeld
from games.identity import credentials, recovery
from games.protocol.errors import Unavailable, UnknownTable
from games.storage import changes, deletion, rows, store
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.actions import dice_of
from games.tables.live import Decide

# Retries of the compare-and-swap. On PostgreSQL, a table of computers moves many times a second.
ATTEMPTS = 200


def delete(table_id: str) -> None:
    _change(table_id, lambda stored: Decision([] if stored.table.access.closed else [Closed()]))


def undelete(table_id: str, allowed: Callable[[Table], bool] = lambda _table: True) -> None:
    def decide(stored: Stored) -> Decision:
        if not allowed(stored.table):
            raise UnknownTable
        return Decision([Reopened()] if stored.table.access.closed else [])

    _change(table_id, decide, then=deletion.unmark)


def new_key(table_id: str) -> str:
    key = recovery.key_from(credentials.new_secret())

    def decide(stored: Stored) -> Decision:
        if stored.table.owner is None:
            raise Illegal(_("This table has no owner. The next person to join it will be."))
        return Decision([KeyMade()], rows=[recovery.row(table_id, stored.table, key)])

    _change(table_id, decide)
    return key


def change_code(table_id: str, code: str) -> None:
    _change(table_id, lambda _stored: Decision([CodeChanged(code)]))


def erase_name(table_id: str, player: PlayerId) -> None:
    _change(table_id, lambda stored: Decision(seating.forget(stored.table, player, dice_of(stored))))


def reseed(table_id: str, *, old_seed_known: bool = True) -> None:
    """Draw a new seed for a restored table, since the one in a backup may have been published since."""
    seed, commits = dice.new_seed(), models.Commit.objects.filter(table_id=table_id)

    def decide(stored: Stored) -> Decision:
        game, commitment = stored.table.playing, dice.commitment(seed)
        # A real box's game that was reopened has revealed its seed already, and holds the next game's.
        events: list[Event] = [
            Reseeded(commitment, stored.seed if old_seed_known else None)
            if game and not game.revealed
            else Committed(commitment, restored=True)
        ]
        if stored.clock_is_running:
            events.append(ClocksHeld(commits.get(version=stored.version).at, changes.now_ms()))
        return Decision(events, seed=seed)

    _change(table_id, decide)


def _change(table_id: str, decide: Decide, then: Callable[[str], None] = lambda _id: None) -> None:
    if (stored := store.load(table_id)) is None:
        raise UnknownTable
    for _attempt in range(ATTEMPTS):
        try:
            # Catch up inside the transaction: on SQLite it holds the write lock, so play cannot starve it.
            with transaction.atomic():
                for commit in store.commits_after(table_id, stored.version):
                    stored = stored.after(commit)
                if (decision := decide(stored)).events:
                    change = changes.prepare(table_id, stored, decision, None)
                    rows.insert(change.rows)
                    for edit in change.edits:
                        edit()
                    then(table_id)
        except IntegrityError:  # A server got there first.
            continue
        return
    raise Unavailable(_("The table is too busy just now. Try again."))
