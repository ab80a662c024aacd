"""The rows that follow from a commit's events. The writer stores them, and the audit expects them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import Model
from pydantic_core import to_jsonable_python

from games import models
from games.engine import events as ev
from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.settings import Settings
from games.engine.table.absence import Intervened
from games.engine.table.events import Event, TakenDown, Transferred
from games.engine.table.night import EntriesPaid, NightClosed
from games.engine.table.state import Table
from games.engine.values import replace
from games.storage import club_rows, row_keys
from games.storage.rows import UPDATES, Row

RowKey = tuple[type[Model], str]

# A unique constraint on (pool, share) stops a second payout. Each reopening offsets the shares by this.
SHARES = 10_000

_NO_PURPOSE = dict.fromkeys(("pool_id", "share", "round_id", "other_id", "recorded_by_id", "corrects")) | {
    "note": ""
}


def keep(rows: dict[RowKey, Row], row: Row) -> None:
    """Add a row as the upsert would: a second with the same key changes only the columns in `UPDATES`."""
    first = rows.setdefault((row.model, row.values["id"]), row)
    if first is not row:
        first.values.update({column: row.values[column] for column in UPDATES[row.model]})


class Projection:
    def __init__(self, table_id: str, table: Table, version: int, at: int) -> None:
        self.table = table
        self.rows: dict[RowKey, Row] = {}
        self.dropped: dict[type[Model], list[str]] = {}
        self._id = table_id
        self._version = version
        self._at = at

    @cached_property
    def _now(self) -> datetime:
        return datetime.fromtimestamp(self._at / 1000, UTC)

    def follow(self, events: Iterable[Event]) -> None:
        first = self.table
        for event in events:
            before, self.table = self.table, self.table.apply(event)
            if isinstance(event, Transferred):
                self._transfer(before, event)
            elif isinstance(event, EntriesPaid | NightClosed):
                self._night_pool(before, event)
            elif game := self.table.game:
                self._game_event(before, game, event)
            if not isinstance(event, ev.GameEvent):
                for row in club_rows.after(self._id, before, self.table, event, self._now):
                    keep(self.rows, row)
        if self.table.players is not first.players:
            self._players(first)

    def _add(self, model: type[Model], /, **values: Any) -> None:
        keep(self.rows, Row(model, values))

    def _player_id(self, ref: PlayerId) -> str:
        return row_keys.player(self._id, ref)

    def _players(self, before: Table) -> None:
        for player in self.table.players.values():
            if player is not before.players.get(player.id):
                self._add(
                    models.Player,
                    id=self._player_id(player.id),
                    table_id=self._id,
                    ref=player.id,
                    name=player.name,
                    level=player.level or "",
                    status=player.status,
                    balance=player.balance,
                    generation=player.generation,
                    merged_into_id=player.merged_into and self._player_id(player.merged_into),
                )

    def _game_event(self, before: Table, game: Game, event: Event) -> None:  # noqa: C901 (one line for each event)
        match event:
            case ev.GameStarted():
                self._game(game)
            case ev.RoundBegan() | ev.RoundEnded():
                self._round(game)
            case ev.Staked() | ev.PaidOut():
                self._pool(before, game, event)
            case ev.RoundReopened():
                self._reopened(before, game, event)
            case ev.RoundRecalled():
                self._recalled(before, game, event)
            case Intervened():
                self._intervention(game, event)
            case TakenDown():
                self._taken_down(event)
            case ev.TieBreakCalled() if before.game and before.game.round.in_play:
                self._round(before.game, abandoned=True)
            case ev.GameEnded():
                if game.round.in_play:
                    self._round(game, abandoned=True)
                self._game(game)
                self._seats(game)

    def _game(self, game: Game) -> None:
        self._add(
            models.Game,
            id=row_keys.game(self._id, game.number),
            table_id=self._id,
            number=game.number,
            kind=game.settings.format.kind,
            real_dice=game.settings.real_dice,
            settings=_as_json(game.settings),
            rules_key=game.rules.key,
            limit=game.limit,
            commitment=game.start.commitment,
            seed=game.end.seed if game.end else "",
            started_at=self._now,
            ended_at=self._now if game.end else None,
            ended_early=bool(game.end and game.end.early),
            first_version=self._version,
            last_version=self._version if game.end else None,
        )

    def _seats(self, game: Game) -> None:
        game_id, winners, places = row_keys.game(self._id, game.number), game.winners, game.places
        # Alone, there is nobody to beat.
        contested = bool(winners) and len(game.totals) > 1
        for order, (seat, total) in enumerate(game.totals.items()):
            result = "loss" if seat not in winners else "win" if len(winners) == 1 else "draw"
            self._add(
                models.Seat,
                id=row_keys.seat(game_id, seat),
                game_id=game_id,
                player_id=self._player_id(seat),
                order=order,
                place=places[seat],
                total=total,
                rounds_won=float(game.wins.get(seat, 0)),
                result=result if contested else "none",
            )

    def _round(self, game: Game, *, abandoned: bool = False) -> None:
        game_id, now = row_keys.game(self._id, game.number), game.round
        round_id, ended = row_keys.round_(game_id, now.number), now.over or abandoned
        self._add(
            models.Round,
            id=round_id,
            game_id=game_id,
            number=now.number,
            seats=list(now.seats),
            winners=list(now.winners),
            tie_break=now.tie_break,
            finished=now.over,
            ended_at=self._now if ended else None,
        )
        for number, turn in enumerate(now.turns if ended else (), 1):
            self._add(
                models.Turn,
                id=row_keys.turn(round_id, number),
                round_id=round_id,
                player_id=self._player_id(turn.player),
                number=number,
                open=list(turn.open),
                score=turn.score,
                reason=turn.reason,
                stand_in=turn.stand_in,
                knocked_out=turn.player in now.out,
            )

    def _taken_down(self, event: TakenDown) -> None:
        round_id = row_keys.round_(row_keys.game(self._id, event.game), event.round)
        key = row_keys.seat(round_id, event.player)
        self._add(
            models.TakenDown, id=key, round_id=round_id, ref=event.player, by=event.by, score=event.score
        )

    def _intervention(self, game: Game, event: Intervened) -> None:
        game_id = row_keys.game(self._id, game.number)
        key = row_keys.intervention(game_id, self._version)
        values = {"round": event.round, "by": event.by, "act": event.act, "ref": event.player or ""}
        self._add(models.Intervention, id=key, game_id=game_id, **values)

    def _recalled(self, before: Table, game: Game, event: ev.RoundRecalled) -> None:
        """Project a recall: the pools return the antes.

        The round's row stays, since the ledger refers to it.
        """
        assert before.game is not None
        if before.game.round_pool:
            self._pool_row(replace(before.game, round_pool=game.round_pool), "round")
        if before.game.game_pool:
            self._pool_row(game, "game")
        round_id = row_keys.round_(row_keys.game(self._id, game.number), before.game.round.number)
        self._entries(before, event.entries, [{"round_id": round_id}] * len(event.entries))

    def _night_pool(self, before: Table, event: EntriesPaid | NightClosed) -> None:
        night, paid = self.table.night, isinstance(event, NightClosed)
        if night is None or night.pool is None:
            return
        pool_id = row_keys.night_pool(self._id, night.number)
        self._add(
            models.Pool,
            id=pool_id,
            game_id=row_keys.game(self._id, night.pool.game),
            kind="night",
            first_round=None,
            amount=night.pool.amount,
            paid_at=self._now if paid else None,
        )
        shares = (share if paid else None for share in range(len(event.entries)))
        self._entries(before, event.entries, ({"pool_id": pool_id, "share": share} for share in shares))

    def _reopened(self, before: Table, game: Game, event: ev.RoundReopened) -> None:
        """Put the rows back as they were before the round was confirmed. The ledger only gains reversals."""
        game_id = row_keys.game(self._id, game.number)
        round_id = row_keys.round_(game_id, game.round.number)
        self._game(game)
        self._round(game)
        self.dropped[models.Seat] = [row_keys.seat(game_id, seat) for seat in game.totals]
        self.dropped[models.Turn] = [row_keys.turn(round_id, n + 1) for n in range(len(game.round.turns))]
        if game.round_pool:
            self._pool_row(game, "round")
        if game.game_pool:
            self._pool_row(game, "game")
        key = row_keys.reopening(game_id, game.reopenings)
        self._add(
            models.Reopening, id=key, game_id=game_id, round_id=round_id, by=event.by, entries=before.entries
        )
        purpose = {"round_id": round_id, "recorded_by_id": self._player_id(event.by)}
        self._entries(before, event.entries, [purpose] * len(event.entries))

    def _pool_row(self, game: Game, kind: ev.PoolKind, paid: int | None = None) -> str:
        game_id = row_keys.game(self._id, game.number)
        first_round, held = (
            (game.round_pool_since, game.round_pool) if kind == "round" else (None, game.game_pool)
        )
        pool_id = row_keys.pool(game_id, first_round)
        self._add(
            models.Pool,
            id=pool_id,
            game_id=game_id,
            kind=kind,
            first_round=first_round,
            amount=held if paid is None else paid,
            paid_at=None if paid is None else self._now,
        )
        return pool_id

    def _pool(self, before: Table, game: Game, event: ev.Staked | ev.PaidOut) -> None:
        paid = isinstance(event, ev.PaidOut)
        pool_id = self._pool_row(
            game, event.pool, sum(entry.amount for entry in event.entries) if paid else None
        )
        round_id = row_keys.round_(row_keys.game(self._id, game.number), game.latest_round.number)
        common = {"pool_id": pool_id, "round_id": round_id if event.pool == "round" else None}
        shares = (game.reopenings * SHARES + share if paid else None for share in range(len(event.entries)))
        self._entries(before, event.entries, (common | {"share": share} for share in shares))

    def _transfer(self, before: Table, event: Transferred) -> None:
        common = {"recorded_by_id": self._player_id(event.by), "note": event.note, "corrects": event.corrects}
        purposes = (common | {"other_id": self._player_id(other.player)} for other in reversed(event.entries))
        self._entries(before, event.entries, purposes)

    def _entries(
        self, before: Table, entries: Iterable[ev.Entry], purposes: Iterable[dict[str, Any]]
    ) -> None:
        stakes = before.settings.stakes
        balances: dict[PlayerId, int] = {}
        for number, (entry, purpose) in enumerate(zip(entries, purposes, strict=True), before.entries + 1):
            account = before.players.get(entry.player)  # The kitty has no account before its first entry.
            opening = balances.get(entry.player, account.balance if account else 0)
            balances[entry.player] = opening + entry.amount
            self._add(
                models.LedgerEntry,
                id=row_keys.entry(self._id, number),
                table_id=self._id,
                number=number,
                version=self._version,
                at=self._now,
                player_id=self._player_id(entry.player),
                kind=entry.kind,
                amount=entry.amount,
                balance=balances[entry.player],
                unit=stakes.unit,
                decimals=stakes.decimals,
                **(_NO_PURPOSE | purpose),
            )


@lru_cache(maxsize=256)
def _as_json(settings: Settings) -> Any:
    return to_jsonable_python(settings)
