"""From the events that a command decided on to everything that must be written with them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeGuard

from django.db.models import F, TextField, Value
from django.db.models.functions import Concat, Right
from pydantic_core import to_json

from games import dice, models, signals
from games.engine.events import WITHIN_A_TURN, GameEnded
from games.engine.table import events as tev
from games.engine.table.access import Closed
from games.engine.table.events import Event
from games.protocol import events as codec
from games.storage import deletion, sqlite_file, store
from games.storage.projection import Projection
from games.storage.rows import Row
from games.storage.store import Commit, Stored

SNAPSHOT_EVERY = 128
COMMIT_BYTES, ROW_BYTES = 150, 400
FORMER_CODES_LENGTH = 700  # Room for the last hundred codes.
SEVERAL = "*"  # The value of a commit's `names` when it names more than one player.

Edit = Callable[[], object]


@dataclass(slots=True)
class Decision:
    events: Sequence[Event]
    reply: Any = None
    rows: Sequence[Row] = ()
    seed: str = ""  # A new seed, to which the events commit the table.


class Change(NamedTuple):
    commit: Commit
    after: Stored
    rows: list[Row]
    edits: list[Edit]

    @property
    def size(self) -> int:
        """About how many bytes it adds to the database, indexes included."""
        return len(self.commit.text) + COMMIT_BYTES + ROW_BYTES * (len(self.rows) - 1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def prepare(table_id: str, stored: Stored, decision: Decision, command: str | None) -> Change:
    events, seed = decision.events, decision.seed
    if (
        len(events) == 1
        and type(events[0]) in WITHIN_A_TURN
        and not (decision.rows or stored.table.settings.slow)
    ):
        return _plain_move(table_id, stored, decision, command)
    # A seed is spent once it has been revealed, and a new table has none.
    if not (stored.seed or seed) or any(isinstance(event, GameEnded) for event in events):
        seed = dice.new_seed()
        events = [*events, tev.Committed(dice.commitment(seed))]
    commit = Commit(stored.version + 1, now_ms(), events, codec.encode(events), seed)
    projection = Projection(table_id, stored.table, commit.version, commit.at)
    projection.follow(events)
    after = stored.after(commit, projection.table)
    row = _commit_row(table_id, commit, command, decision.reply, names_in(events))
    rows = [row, *projection.rows.values(), *decision.rows]
    if after.alarm != stored.alarm:
        rows.append(Row(models.Alarm, {"id": table_id, "table_id": table_id, "at": after.alarm}))
    dropped = [
        model._default_manager.filter(pk__in=keys).delete for model, keys in projection.dropped.items()
    ]
    edits = [*dropped, *_snapshot(table_id, after), *_edits(table_id, stored, after, events)]
    return Change(commit, after, rows, edits)


def _plain_move(table_id: str, stored: Stored, decision: Decision, command: str | None) -> Change:
    """The fast path for a move within a turn (five commits in six), which projects no rows."""
    commit = Commit(stored.version + 1, now_ms(), decision.events, codec.encode(decision.events), "")
    after = Stored(stored.table.apply(commit.events[0]), commit.version, stored.seed, stored.timing)
    row = _commit_row(table_id, commit, command, decision.reply, None)
    return Change(commit, after, [row], _snapshot(table_id, after))


class Personal(Protocol):
    @property
    def player(self) -> str: ...

    def erased(self, name: str) -> Event: ...


def _is_personal(event: object) -> TypeGuard[Personal]:
    return hasattr(event, "erased")


def names_in(events: Sequence[Event]) -> str | None:
    named = [event.player for event in events if _is_personal(event)]
    return SEVERAL if len(named) > 1 else named[0] if named else None


def _commit_row(table_id: str, commit: Commit, command: str | None, reply: Any, names: str | None) -> Row:
    values = {
        "table_id": table_id,
        "version": commit.version,
        "at": commit.at,
        "events": commit.text,
        "command": command,
        "reply": to_json(reply).decode() if reply else "",
        "seed": commit.seed,
        "names": names,
    }
    return Row(models.Commit, values)


def _snapshot(table_id: str, after: Stored) -> list[Edit]:
    return [] if after.version % SNAPSHOT_EVERY else [partial(store.save_snapshot, table_id, after)]


def _edits(table_id: str, before: Stored, after: Stored, events: Sequence[Event]) -> list[Edit]:
    edits: list[Edit] = []
    for event in events:
        if isinstance(event, tev.CodeChanged):
            edits.append(partial(_change_code, table_id, before.table.code, event.code))
        elif isinstance(event, tev.Forgotten):
            edits.append(partial(_erase_names, table_id, after, event))
        elif isinstance(event, Closed):
            edits.append(partial(deletion.mark, table_id))
    return edits


def _change_code(table_id: str, old: str, new: str) -> None:
    former = Concat(F("former_codes"), Value(f" {old}"), output_field=TextField())
    models.Table.objects.filter(pk=table_id).update(code=new, former_codes=Right(former, FORMER_CODES_LENGTH))


def _erase_names(table_id: str, after: Stored, forgotten: tev.Forgotten) -> None:
    """Erase a name from the log: its only edit. No rule depends on a name, so replay is unaffected."""
    refs = [player.id for player in after.table.entries_of(forgotten.player)]
    for commit in models.Commit.objects.filter(table_id=table_id, names__in=[*refs, SEVERAL]):
        commit.events = codec.encode(
            event.erased(forgotten.name) if _is_personal(event) and event.player in refs else event
            for event in codec.decode(commit.events)
        )
        commit.save(update_fields=["events"])
    signals.player_forgotten.send(None, table_id=table_id, refs=refs)
    store.save_snapshot(table_id, after)
    sqlite_file.note_erasure()
