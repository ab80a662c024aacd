"""Naming those who run the table. No role passes because someone is away."""

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.table.events import Event
from games.engine.table.ownership import CohostSet, HostPassed
from games.engine.table.state import Table

MOST_COHOSTS = 20


def give_away(table: Table, player: PlayerId) -> list[Event]:
    _require_able(table, player)
    return [HostPassed(player, owner=player)]


def set_cohost(table: Table, player: PlayerId, *, on: bool) -> list[Event]:
    if on == (table.player(player).id in table.cohosts):
        return []
    if on:
        _require_able(table, player)
        if player == table.owner:
            raise Illegal(_("The owner is the host already."))
        if len(table.cohosts) >= MOST_COHOSTS:
            raise Illegal(_("A table can have up to %(most)s co-hosts."), most=MOST_COHOSTS)
    return [CohostSet(player, on)]


def heir(table: Table) -> PlayerId | None:
    """Who takes a table whose owner is gone for good: a co-host, or else whoever has been there longest."""
    people = [p for p in table.players.values() if p.is_member and p.generation]
    first = min(people, key=lambda p: (p.id not in table.cohosts, not p.can_host, p.number), default=None)
    return first.id if first else None


def in_the_book(table: Table, player: PlayerId) -> bool:
    """Whether they have played, here or in imported results, or have a balance."""
    entries = table.entries_of(player)
    imported = {each for results in table.league.imports.values() for each in results.players}
    return any(entry.played or entry.balance or entry.id in imported for entry in entries)


def _require_able(table: Table, player: PlayerId) -> None:
    if not table.member(player).can_host:
        raise Illegal(_("The host must be a person who is at the table with a phone."))
