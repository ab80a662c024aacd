"""Checking a table's stored rows against a replay of its log."""

from collections.abc import Iterator

from games import models
from games.engine.errors import Refusal
from games.protocol.verification import verify
from games.storage import projection, records, store
from games.storage.instant import at_one_instant
from games.storage.ownership import ways_to_table
from games.storage.projection import Projection, RowKey
from games.storage.rows import Row
from games.storage.store import Commit, Stored

# A table's other rows all follow from its log.
NOT_PROJECTED = {models.Table, models.Commit, models.Key, models.RecoveryKey, models.Alarm, models.Appraisal}
# What the engine may raise when it replays a corrupt log.
REPLAY_ERRORS = (ValueError, LookupError, ArithmeticError, AssertionError, AttributeError, TypeError, Refusal)


def audit(table_id: str) -> list[str]:
    """A table's faults, as sentences. It reads one snapshot of the database, so play may go on."""
    replay = Replay(table_id)
    try:
        with at_one_instant():
            if not models.Table.objects.filter(pk=table_id).exists():  # Deleted since it was listed.
                return []
            for commit in store.commits_after(table_id, 0):
                replay.take(commit)
            return [*replay.faults, *replay.differences(), *_game_faults(table_id)]
    except REPLAY_ERRORS as error:
        return [f"Its log cannot be replayed past version {replay.stored.version} ({type(error).__name__})."]


class Replay:
    """The state and the rows that a log adds up to. It touches the database only to compare them."""

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.stored = Stored()
        self.rows: dict[RowKey, Row] = {}
        self.faults: list[str] = []

    def take(self, commit: Commit) -> None:
        if commit.version != self.stored.version + 1:
            self.faults.append(f"Version {self.stored.version + 1} is missing from its log.")
        step = Projection(self.id, self.stored.table, commit.version, commit.at)
        step.follow(commit.events)
        self.stored = self.stored.after(commit, step.table)
        for row in step.rows.values():
            projection.keep(self.rows, row)
        for model, keys in step.dropped.items():
            for key in keys:
                self.rows.pop((model, key), None)
        if step.rows and sum(player.balance for player in step.table.players.values()) + step.table.pool:
            self.faults.append(f"The books do not balance at version {commit.version}.")

    def differences(self) -> Iterator[str]:
        if store.load(self.id) != self.stored:
            yield "Its snapshot differs from its log."
        expected = dict(self.rows)
        for model, way in ways_to_table().items():
            if model in NOT_PROJECTED:
                continue
            name = model._meta.verbose_name
            for found in model._default_manager.filter(**{f"{way}pk": self.id}).values():
                if (row := expected.pop((model, found["id"]), None)) is None:
                    yield f"No event accounts for {name} {found['id']}."
                    continue
                for column, value in row.values.items():
                    if _meaning(column, found[column]) != _meaning(column, value):
                        yield f"The {column} of {name} {found['id']} is {found[column]!r}, not {value!r}."
        for model, key in expected:
            yield f"There is no row for {model._meta.verbose_name} {key}."


def _meaning(column: str, value: object) -> object:
    """A column's value for comparison. Settings are parsed, since older ones lack newer rules."""
    return records.SETTINGS.validate_python(value) if column == "settings" else value


def _game_faults(table_id: str) -> Iterator[str]:
    ended = models.Game.objects.filter(table_id=table_id, ended_at__isnull=False).order_by("number")
    for number in ended.values_list("number", flat=True):
        try:
            verify(records.record(table_id, number))
        except Refusal as fault:
            yield f"Game {number}: {fault}"
