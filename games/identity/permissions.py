"""Who may read a table, and who may come in. Every page, route, socket and poll asks here."""

from games.engine.errors import TableLocked
from games.engine.errors import gettext_noop as _
from games.engine.table.player import Player
from games.engine.table.state import Table
from games.identity.credentials import Caller


def belongs(table: Table, caller: Caller) -> bool:
    """Whether the caller is one of the table's players, or a screen that a host has approved."""
    if caller.players(table):
        return True
    screen = table.access.screens.of(caller.fingerprint)
    return screen is not None and screen.approved and _removed(table, caller) is None


def may_read(table: Table, caller: Caller) -> bool:
    return not table.locked or belongs(table, caller)


def require_reader(table: Table, caller: Caller) -> None:
    if not may_read(table, caller):
        raise locked_out(table, caller)


def require_not_removed(table: Table, caller: Caller) -> None:
    if refusal := removal(table, caller):
        raise refusal


def locked_out(table: Table, caller: Caller) -> TableLocked:
    return removal(table, caller) or TableLocked(_("The host has locked this table."))


def removal(table: Table, caller: Caller) -> TableLocked | None:
    """What a phone is told if it was removed from the table and has not been restored."""
    if (player := _removed(table, caller)) is None:
        return None
    if player.benched and player.benched.by:
        words = _("%(name)s removed you from this table. Only its owner can bring you back.")
        return TableLocked(words, name=table.players[player.benched.by].name)
    return TableLocked(_("You were removed from this table. Only its owner can bring you back."))


def _removed(table: Table, caller: Caller) -> Player | None:
    """The caller's removed player, if they hold no other, it is not erased, and an owner could restore it."""
    if caller.players(table) or table.owner is None:
        return None
    for grant in caller.grants:
        held = table.players.get(grant.player)
        if held and held.generation == grant.generation and not table.players[held.kept].erased:
            return table.players[held.kept]
    return None
