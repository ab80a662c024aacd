"""Who runs the table: its owner, or an acting host who keeps the night going while the owner is away."""

from collections.abc import Collection

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.table.events import Event, HostPassed
from games.engine.table.state import Table


def successor(table: Table, among: Collection[PlayerId], known: int | None = None) -> PlayerId | None:
    """The owner, else the first in seating order of the `known` who joined before the host went."""
    able = [p for p in table.players.values() if p.can_host and p.id != table.host and p.id in among]
    first_known = len(table.players) if known is None else known
    able.sort(key=lambda p: (p.id != table.owner, max(p.number, first_known)))
    return able[0].id if able else None


def handed_to(table: Table, host: PlayerId | None, *, away: bool = False) -> HostPassed:
    """The table stays its owner's. One whose owner has been removed goes with the role."""
    return HostPassed(host, away, table.owner or host)


def pass_host(table: Table, player: PlayerId, *, for_good: bool = False, away: bool = False) -> list[Event]:
    if not table.member(player).can_host:
        raise Illegal(_("The host must be a person who is at the table with a phone."))
    return [HostPassed(player, owner=player) if for_good else handed_to(table, player, away=away)]


def in_the_book(table: Table, player: PlayerId) -> bool:
    """Whether they have played, here or in imported results, or have a balance."""
    entries = table.entries_of(player)
    imported = {each for results in table.league.imports.values() for each in results.players}
    return any(entry.played or entry.balance or entry.id in imported for entry in entries)


def owner_is_due(table: Table, present: Collection[PlayerId]) -> bool:
    """Whether the owner is back, and is not yet the host again."""
    owner = table.owner
    return owner is not None and owner != table.host and owner in present and table.players[owner].can_host
