"""Moving one table between servers. A file is trusted only once its whole log has been replayed."""

import secrets
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from django.db import DataError, IntegrityError, transaction
from django.db.models import CharField, TextField
from pydantic import Field, TypeAdapter, ValidationError

from games import models
from games.engine.errors import Refusal
from games.engine.events import GameEnded, GameEvent, GameStarted
from games.engine.table.state import Table
from games.identity import codes
from games.identity.credentials import Grant, key_row
from games.protocol import events as codec
from games.protocol.record import FORMAT, Record
from games.protocol.verification import verify_so_far
from games.storage import changes, rows, store, table_file
from games.storage.audit import REPLAY_ERRORS, Replay
from games.storage.rows import Row
from games.storage.store import Commit, Stored
from games.storage.table_file import Header
from games.tables import upkeep
from games.tables.admission import TABLE_ID_BYTES
from shutbox.operations import archive
from shutbox.operations.errors import CannotProceed

COPY_ID_BYTES = 2

_LINE: TypeAdapter[Any] = TypeAdapter(tuple[int, Annotated[int, Field(ge=0)], list[codec.AnyEvent]])
_CODE: TypeAdapter[str] = TypeAdapter(table_file.Code)


class Checked(NamedTuple):
    header: Header
    stored: Stored
    last_at: int
    rows: list[Row]


def export_table(row: models.Table, path: Path, *, force: bool) -> Iterator[str]:
    if row.deleted_at:
        raise CannotProceed(f"{row.code} is deleted. Bring it back first, with `shutbox table undelete`.")
    archive.refuse_to_overwrite(path, archive.TABLE, force=force)
    archive.write(path, table_file.chunks(row.pk), archive.TABLE)
    yield f"Exported {row.code} to {path}. `shutbox table import` adds it to another server."


def import_table(path: Path) -> Iterator[str]:
    """Import a table, yielding the lines to print. The last is the table's code."""
    checked = _read(path)
    wanted = checked.stored.table.code
    if here := _already_here(path, checked):
        yield "This table is already here, so nothing was added. Its code is:"
        yield here
        return
    code = wanted
    while models.Table.with_deleted.filter(code=code).exists():
        code = codes.new_code()
    try:
        _store(checked, code)
    except (IntegrityError, DataError, OverflowError) as error:
        reason = str(error).splitlines()[0]
        raise CannotProceed(f"The database refused {path}: {reason}. Nothing was changed.") from None
    yield "Imported the table, with new dice. Its owner comes in at /recover, with their recovery key."
    if not checked.stored.table.access.key:
        yield f"They have none yet: `shutbox table key {code}` makes one."
    yield (
        "Its code is:" if code == wanted else f"Another table here has the code {wanted}, so its code is now:"
    )
    yield code


def _read(path: Path) -> Checked:
    header = _header(path)
    # A server may still have an erased copy of this table in memory, so each import has an id of its own.
    header = header.model_copy(update={"id": _origin(header.id) + secrets.token_hex(COPY_ID_BYTES)})
    replay, log, game_events, at = Replay(header.id), [], list[GameEvent](), 0
    for due, line in enumerate(archive.body(path, archive.TABLE), 1):
        try:
            number, at, events = _LINE.validate_json(line)
            commit, before = Commit(number, at, events, codec.encode(events), ""), replay.stored.table
            if any(isinstance(event, GameStarted) for event in events):
                _check_game(path, before, game_events)
                game_events = []
            replay.take(commit)
        except CannotProceed:
            raise
        except REPLAY_ERRORS as error:
            raise _does_not_replay(path, f"Version {due}: {_reason(error)}.") from None
        if replay.faults:
            raise _does_not_replay(path, replay.faults[0])
        game_events += [event for event in events if isinstance(event, GameEvent)]
        log.append(_commit_row(header.id, commit))
    if replay.stored.version != header.version:
        raise _does_not_replay(path, f"It ends at version {replay.stored.version}, not {header.version}.")
    _check_game(path, replay.stored.table, game_events)
    projected = list(replay.rows.values())
    if fault := next(_other_faults(header, replay.stored.table, projected), None):
        raise archive.damaged(path, fault)
    return Checked(header, replay.stored, at, [*log, *projected])


def _origin(table_id: str) -> str:
    """The part of its id that every copy of a table shares."""
    return table_id[: 2 * TABLE_ID_BYTES]


def _header(path: Path) -> Header:
    found = archive.check(path, archive.TABLE)
    try:
        header = Header.model_validate(found)
    except ValidationError as error:
        raise archive.damaged(path, f"in its first line, {_reason(error)}") from None
    # A later release may add a field to an event, which this one would drop without a word.
    if _minor(header.release) > _minor(version("shutbox")):
        raise CannotProceed(f"{path} comes from a later release, {header.release}. Upgrade Shutbox.")
    return header


def _minor(release: str) -> list[int]:
    return [int(part) for part in release.split(".")[:2]]


def _check_game(path: Path, table: Table, events: list[GameEvent]) -> None:
    """The checks of `shutbox verify`, on the table's latest game."""
    if (game := table.game) is None:
        return
    seed = next((event.seed for event in reversed(events) if isinstance(event, GameEnded)), None)
    try:
        start = game.start
        verify_so_far(
            Record(
                format=FORMAT,
                number=game.number,
                settings=game.settings,
                players={},
                commitment=start.commitment,
                restored=start.restored,
                salts=start.salts,
                seed=seed,
                events=events,
            )
        )
    except REPLAY_ERRORS as error:
        raise _does_not_replay(path, f"Game {game.number}: {_reason(error)}.") from None


def _other_faults(header: Header, table: Table, projected: list[Row]) -> Iterator[str]:
    try:
        _CODE.validate_python(table.code)
    except ValidationError:
        yield "the table has no code"
    if table.access.closed:
        yield "the table had been deleted"
    if any(player not in table.players for player, _generation, _digest in header.keys):
        yield "it has a key for someone who is not at the table"
    # SQLite would store such text, and its backups could then never be restored to PostgreSQL.
    for model, values in projected:
        for field in model._meta.concrete_fields:
            text = values.get(field.attname) if isinstance(field, CharField | TextField) else None
            if text and ("\0" in text or len(text) > (field.max_length or len(text))):
                yield f"the {field.name} of a {model._meta.verbose_name} is too long, or is not text"


def _reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'])) or 'the line'} cannot be read ({first['msg'][:80]!r})"
    return (
        str(error).rstrip(".") if isinstance(error, Refusal) else "its events do not follow from those before"
    )


def _does_not_replay(path: Path, reason: str) -> CannotProceed:
    return CannotProceed(f"The log in {path} does not replay. {reason} Nothing was changed.")


def _commit_row(table_id: str, commit: Commit) -> Row:
    values = {"table_id": table_id, "version": commit.version, "at": commit.at, "events": commit.text}
    return Row(models.Commit, values | {"reply": "", "seed": "", "names": changes.names_in(commit.events)})


def _already_here(path: Path, checked: Checked) -> str | None:
    """The table's code on this server, if the copy here already holds everything in the file."""
    header = checked.header
    copies = models.Table.with_deleted.filter(pk__startswith=_origin(header.id))
    if (row := copies.defer("snapshot").first()) is None:
        return None
    if not row.deleted_at and row.commits.filter(version=header.version, at=checked.last_at).exists():
        return row.code
    copy = "a deleted" if row.deleted_at else "another"
    raise CannotProceed(
        f"This server has {copy} copy of the table in {path}, as {row.code}, so nothing was changed. "
        f"To replace it, first erase it with `shutbox table delete {row.code} --now`."
    )


def _store(checked: Checked, code: str) -> None:
    """Store the table in one transaction, so that no server sees it in part or without its new seed."""
    header, stored = checked.header, checked.stored
    with transaction.atomic():
        table = models.Table.objects.create(
            id=header.id,
            code=code,
            former_codes="".join(f" {former}" for former in header.former_codes),
            opened_at=header.opened_at,
            solo=header.solo,
        )
        rows.insert(checked.rows)
        rows.insert(
            key_row(table.pk, Grant(player, number), digest) for player, number, digest in header.keys
        )
        for number, digest in header.recovery_keys:
            table.recovery_keys.create(digest=digest, number=number)
        if stored.alarm is not None:
            table.alarms.create(id=table.pk, at=stored.alarm)
        store.save_snapshot(table.pk, stored)
        upkeep.reseed(table.pk, old_seed_known=False)
        if code != stored.table.code:
            # The old code stays among the former ones, since it is written down with the recovery key.
            upkeep.change_code(table.pk, code)
