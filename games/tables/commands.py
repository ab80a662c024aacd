"""Carrying out a player's command, from either the socket or HTTP."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from games import limits, solving
from games.engine.errors import Stale
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.settings import Settings, usual_limit
from games.engine.table import seating
from games.engine.table.state import Table
from games.identity import credentials
from games.identity.credentials import Caller
from games.protocol import commands as c
from games.protocol import frames
from games.protocol.frames import AckFrame, Reply
from games.storage.changes import Decision
from games.storage.store import Receipt, Stored
from games.tables import actions
from games.tables.actions import Action
from games.tables.live import LiveTable


async def perform(
    live: LiveTable, caller: Caller, command: c.Command, present: Collection[PlayerId] = ()
) -> AckFrame:
    actor = acting(live.table, caller.players(live.table), command.by, move=isinstance(command, c.Moves))
    if actor is None:
        actions.check_values(live.table, command)
        raise actions.no_place()
    limits.COMMANDS.spend((live.id, actor))
    receipt = await _Request(live, caller, actor, command, present).carry_out()
    ack: AckFrame = {"type": "ack", "id": command.id, "version": receipt.version}
    if receipt.reply:
        ack.update(from_json(receipt.reply))
    return ack


def acting(table: Table, players: Seats, by: PlayerId | None, *, move: bool = False) -> PlayerId | None:
    """Which of a phone's players a command is from."""
    if by is not None:
        return by if by in players else None
    if len(players) > 1:
        at_the_box = table.turn.player if move and table.turn else None
        return next((player for player in (at_the_box, table.host) if player in players), players[0])
    return players[0] if players else None


@dataclass(slots=True)
class _Request:
    live: LiveTable
    caller: Caller
    actor: PlayerId
    command: c.Command
    present: Collection[PlayerId]
    reply: Reply | None = None
    limit: int | None = None
    limit_for: Settings | None = None

    @property
    def key(self) -> str:
        return f"{self.actor}:{self.command.id}".replace("\0", "\N{REPLACEMENT CHARACTER}")  # For PostgreSQL.

    async def carry_out(self) -> Receipt:
        # Solving can take seconds, so it is done before the table is locked, for a command that would pass.
        if isinstance(self.command, (c.Hint, c.Start, c.SeatPass)):
            if isinstance(self.command, c.SeatPass):
                await self.live.catch_up()  # It stores nothing, so no conflict would show that we are behind.
            elif self._needs_solver() and (earlier := await self._rehearse()):
                return earlier
        return await self.live.submit(self._decide, self.key)

    def _needs_solver(self) -> bool:
        format_ = self.live.table.settings.format
        return isinstance(self.command, c.Hint) or (format_.has_limit and format_.limit is None)

    async def _rehearse(self) -> Receipt | None:
        """Solve what the command needs, unless it is refused or has a receipt already."""
        passed: list[Table] = []

        def rehearsal(stored: Stored) -> Decision:
            self._action(stored).events(self.command)
            passed.append(stored.table)
            return Decision([])

        receipt = await self.live.submit(rehearsal, self.key)
        if not passed:
            return receipt
        table = passed[0]
        if isinstance(self.command, c.Hint) and table.game:
            limits.HINTS.spend((self.live.id, self.actor))
            self.reply = {"hint": frames.best_move(await solving.advise(table.game))}
        else:
            odds = await solving.odds(table.settings.rules)
            self.limit, self.limit_for = usual_limit(table.settings, odds.mean_score), table.settings
        return None

    def _action(self, stored: Stored) -> Action:
        actions.check_values(stored.table, self.command)
        if self.actor not in self.caller.players(stored.table):
            raise actions.no_place()
        return Action(stored.table, actions.dice_of(stored), self.actor, self.present)

    def _decide(self, stored: Stored) -> Decision:
        table, action, reply = stored.table, self._action(stored), self.reply
        format_ = table.settings.format
        if format_.has_limit:
            action.limit = format_.limit or (self.limit if self.limit_for == table.settings else None)
        events = action.events(self.command)
        match self.command.type:
            case "start" if format_.has_limit and action.limit is None:
                raise Stale(_("The settings changed just then. Start again."))
            case "add_computer" | "add_player":
                reply = {"player": seating.next_id(table)}
            case "seat_pass":
                player = table.players[self.command.player or self.actor]
                reply = {"pass": credentials.seat_pass(self.live.id, player, own=player.id == self.actor)}
        return Decision(events, to_json(reply).decode() if reply else "")
