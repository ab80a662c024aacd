"""The sides of a payment: each person, the kitty, and all the computer seats together as the House."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.events import PlayerId

if TYPE_CHECKING:
    from games.engine.table.state import Table

HOUSE = "house"


def party_of(table: Table, player: PlayerId) -> str:
    return HOUSE if table.players[player].level else player


def balances(table: Table) -> dict[str, int]:
    """Each party's balance, in order of joining with the House last, so that reseating changes no payment."""
    players = sorted(table.players.values(), key=lambda player: (len(player.id), player.id))
    people = {player.id: player.balance for player in players if not player.level}
    return people | {HOUSE: sum(player.balance for player in players if player.level)}
