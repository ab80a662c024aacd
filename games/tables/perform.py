"""Carrying out a player's command, from either the socket or HTTP."""

from collections.abc import Hashable

from games import limits
from games.engine.events import PlayerId, Seats
from games.engine.table import nights
from games.engine.table.absence import CameBack
from games.engine.table.guests import Attendance
from games.engine.table.state import Table
from games.identity.credentials import Caller
from games.protocol.frames import AckFrame, Reply
from games.protocol.preview import preview
from games.storage.changes import Decision, now_ms
from games.storage.store import Stored
from games.tables.actions import Action, Command, NeedsSolver, dice_of, no_place
from games.tables.commands.moves import Move
from games.tables.commands.scores import Score
from games.tables.live import LiveTable


async def perform(live: LiveTable, caller: Caller, command: Command, attendance: Attendance) -> AckFrame:
    players = caller.players(live.table)
    step = command.step if len(players) > 1 and isinstance(command, Move | Score) else None
    if (actor := acting(live.table, players, command.by, step)) is None:
        command.check(live.table)
        raise no_place()
    limits.COMMANDS.spend((live.id, actor))
    checked = live.table.players
    answers: dict[Hashable, object] = {}

    def decide(stored: Stored) -> Decision:
        table = stored.table
        command.check(table)
        if table.players is not checked and actor not in caller.players(table):
            raise no_place()
        at = Action(live.id, stored, table, dice_of(stored), actor, players, attendance, now_ms(), answers)
        command.needs(at).require(table, actor)
        events = nights.with_consequences(table, command.events(at))
        if command.preview:
            return Decision([], {"preview": preview(table, events)})
        if actor in table.absence.missed and command.is_a_tap:
            events = [CameBack(actor), *events]
        return Decision(events, at.reply, at.rows)

    key = f"{actor}:{command.id}".replace("\0", "\N{REPLACEMENT CHARACTER}")  # PostgreSQL cannot store NUL.
    while True:
        try:
            version, reply = await live.submit(decide, None if command.preview else key)
        except NeedsSolver as wanted:
            answers[wanted.question] = await wanted.solve()
        else:
            reply = reply if command.preview else command.answer(reply or Reply())
            return {"type": "ack", "id": command.id, "version": version, **reply}


def acting(table: Table, players: Seats, by: PlayerId | None, step: int | None = None) -> PlayerId | None:
    """The player that a phone's command is from. For a move, `step` picks the seat whose turn it matches."""
    if by is not None:
        return by if by in players else None
    if len(players) < 2:
        return players[0] if players else None
    turns = [] if step is None else [table.turns[player] for player in players if player in table.turns]
    likeliest = [turn.player for turn in sorted(turns, key=lambda turn: turn.step != step)]
    return next((player for player in (*likeliest, *table.hosts) if player in players), players[0])
