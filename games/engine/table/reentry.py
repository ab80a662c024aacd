"""Coming back on another phone: the owner by key, and anyone else by asking the owner."""

from games.engine.errors import Illegal, Stale, Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.names import likeness
from games.engine.table.access import AskAnswered, PhoneAdded, SeatAsked
from games.engine.table.events import Event, Moved, Rekeyed
from games.engine.table.player import Player
from games.engine.table.state import Table


def named(table: Table, name: str) -> list[Player]:
    """The people of this name. A table from the first release may have two that only look alike."""
    people = [p for p in table.players.values() if not (p.level or p.erased or p.status == "kitty")]
    return [p for p in people if p.name == name] or [p for p in people if likeness(p.name) == likeness(name)]


def ask(table: Table, name: str) -> list[Event]:
    if not (found := named(table, name)):
        raise Illegal(_("No person at this table is called %(name)s."), name=name)
    player = table.member(max(found, key=lambda player: player.is_member).id)
    if player.id == table.owner:
        raise Illegal(_("%(name)s owns this table, and comes back by its recovery key."), name=player.name)
    return [SeatAsked(player.id)]


def answer(table: Table, number: int, *, approve: bool) -> list[Event]:
    if table.access.ask(number) is None:
        raise Stale(_("That phone is no longer waiting."))
    return [AskAnswered(number, approve)]


def withdraw(table: Table, number: int) -> list[Event]:
    """Withdraw a phone's own request. Idempotent."""
    return [AskAnswered(number, approved=False)] if table.access.ask(number) else []


def let_in(table: Table, number: int) -> tuple[PlayerId, list[Event]]:
    """Admit the phone of an approved request. Other phones stay signed in, as most only changed browser."""
    asked = table.access.ask(number)
    # A merge can make the seat the owner's after it was approved.
    if asked is None or not asked.approved or asked.player == table.owner:
        raise Unauthorized(_("The owner has not let this phone in."))
    player = table.players[asked.player]
    return player.id, [PhoneAdded(player.id, number) if player.generation else Rekeyed(player.id)]


def by_key(table: Table, number: int, *, keep: bool) -> tuple[PlayerId, list[Event]]:
    if table.owner is None or number != table.access.key:
        raise Unauthorized(_("That key has been ended by a newer one, or by a change of owner."))
    owner = table.players[table.owner]
    events: list[Event] = [PhoneAdded(owner.id) if keep else Rekeyed(owner.id)]
    if owner.status == "left":
        events.append(Moved(owner.id, "sitting_out"))
    return owner.id, events


def worth_a_key(table: Table) -> bool:
    """Whether the owner has something to lose: a book, or games that were played with others."""
    played = table.game is not None and (table.game.over or table.game.number > 1)
    others = (
        p for p in table.players.values() if not p.level and p.id != table.owner and p.status != "kitty"
    )
    return (played or table.entries > 0) and any(others)
