"""Coming and going: who is at the table, and under what name."""

from collections.abc import Collection, Sequence
from itertools import count

from games.engine import play
from games.engine.errors import Illegal, NameTaken, TableFull, TableLocked
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.names import likeness
from games.engine.play import Dice
from games.engine.table import book, roles
from games.engine.table import events as tev
from games.engine.table.events import Event
from games.engine.table.player import Level, Status
from games.engine.table.state import Table

MAX_SEATS = 500
MAX_PLAYERS = 2000  # Over a table's life, those who have gone included.


def next_id(table: Table) -> PlayerId:
    return f"p{len(table.players) + 1}"


def join(table: Table, name: str, dice: Dice, *, seated: bool) -> list[Event]:
    _require_free(name, _taken(table))
    if table.locked:
        raise TableLocked(_("The host has locked this table."))
    return _admit(table, [tev.Joined(next_id(table), name, None, seated, phone=True)], dice)


def add_players(table: Table, names: Sequence[str], dice: Dice) -> list[Event]:
    """People with no phone. They can play only on a real box, so elsewhere they wait to claim their names."""
    taken, seated = set(_taken(table)), table.settings.real_dice
    for name in names:
        _require_free(name, taken)
        taken.add(likeness(name))
    numbered = enumerate(names, len(table.players) + 1)
    return _admit(table, [tev.Joined(f"p{n}", name, None, seated, phone=False) for n, name in numbered], dice)


def add_computer(table: Table, level: Level, dice: Dice) -> list[Event]:
    if table.settings.real_dice:
        raise Illegal(_("A computer cannot play on a real box."))
    taken = _taken(table)
    names = (level.title() if n == 1 else f"{level.title()} {n}" for n in count(1))
    name = next(name for name in names if likeness(name) not in taken)
    return _admit(table, [tev.Joined(next_id(table), name, level, seated=True, phone=False)], dice)


def move(
    table: Table, player: PlayerId, status: Status, dice: Dice, present: Collection[PlayerId] = ()
) -> list[Event]:
    """Sit in, sit out, leave or be removed. Someone `present` is preferred to succeed a host who goes."""
    if table.member(player).status != "seated" and status == "seated":
        _require_seats(table, 1)
    events: list[Event] = [tev.Moved(player, status)]
    going = status in ("left", "removed")
    if going and player == table.host:
        heir = roles.successor(table, present) or roles.successor(table, table.players)
        if heir or status == "removed":
            events.append(roles.handed_to(table.after(events), heir))
    elif status == "seated" and player == table.owner != table.host:
        events.append(roles.handed_to(table, player))
    return followed(table, events, dice, leaver=player if going else None)


def skip(table: Table, player: PlayerId, dice: Dice) -> list[Event]:
    """Someone who is not there sits out, and a round that has begun scores their whole box."""
    return followed(table, [tev.Moved(player, "sitting_out")], dice, leaver=player)


def restore(table: Table, player: PlayerId, dice: Dice) -> list[Event]:
    who = table.player(player)
    if who.is_member or who.merged_into or who.erased:
        raise Illegal(_("Only someone who was removed, and not merged or erased, can be brought back."))
    if who.id not in _taken(table).values():
        _require_free(who.name, _taken(table))
    return followed(table, [tev.Moved(player, "sitting_out")], dice)


def rename(table: Table, player: PlayerId, name: str) -> list[Event]:
    if likeness(name) != likeness(table.member(player).name):
        _require_free(name, _taken(table))
    return [tev.Renamed(player, name)]


def forget(table: Table, player: PlayerId, dice: Dice, present: Collection[PlayerId] = ()) -> list[Event]:
    """Erase a name. The balance stays, so that the book still adds up."""
    who = table.player(table.player(player).kept)
    going = move(table, who.id, "removed", dice, present) if who.is_member else []
    return [*going, tev.Forgotten(who.id, f"#{who.id[1:]}")]


def merge(table: Table, player: PlayerId, into: PlayerId, by: PlayerId, dice: Dice) -> list[Event]:
    spare, kept = table.player(player), table.member(into)
    if player == into or spare.merged_into or spare.level or kept.level:
        raise Illegal(_("Only two separate entries for a person can be merged."))
    if (game := table.playing) and (player in game.totals or player in game.round.seats):
        raise Illegal(_("%(name)s is in this game. Merge them when it is over."), name=spare.name)
    # The keys of a removed entry must stay dead, whereas a member's phone carries over.
    events: list[Event] = [] if spare.is_member else [tev.Rekeyed(player)]
    events += [
        *book.hand_over(table, player, into, by),
        tev.Merged(player, into),
        tev.Moved(player, "removed"),
    ]
    if spare.status == "seated" and kept.status != "seated":
        events.append(tev.Moved(into, "seated"))
    if player == table.host:
        events.append(roles.handed_to(table.after(events), into))
    return followed(table, events, dice)


def reorder(table: Table, order: Sequence[PlayerId], dice: Dice) -> list[Event]:
    if len({table.player(player).id for player in order}) < len(order):
        raise Illegal(_("The order names a player twice."))
    return followed(table, [tev.Reordered(tuple(order))], dice)


def _require_free(name: str, taken: Collection[str]) -> None:
    if likeness(name) in taken:
        raise NameTaken(
            _("Someone at this table is already called %(name)s. Choose another name."), name=name
        )


def _taken(table: Table) -> dict[str, PlayerId]:
    """A removed player's name stays theirs while the book or the game in play could confuse the two."""
    in_game = table.playing.totals if table.playing else {}
    return {
        likeness(p.name): p.id for p in table.players.values() if p.is_member or p.balance or p.id in in_game
    }


def _admit(table: Table, joined: Sequence[tev.Joined], dice: Dice) -> list[Event]:
    if len(table.players) + len(joined) > MAX_PLAYERS:
        raise TableFull(_("This table has had its %(most)s players. Open a new one."), most=MAX_PLAYERS)
    _require_seats(table, sum(each.seated for each in joined))
    return followed(table, [*joined], dice)


def _require_seats(table: Table, wanted: int) -> None:
    if wanted and sum(player.status == "seated" for player in table.players.values()) + wanted > MAX_SEATS:
        raise TableFull(_("All %(most)s seats are taken."), most=MAX_SEATS)


def followed(table: Table, events: list[Event], dice: Dice, leaver: PlayerId | None = None) -> list[Event]:
    """The events, and what they bring about: a host for a table with none, and changes to the game."""
    table = table.after(events)
    vacant = table.host is None or table.players[table.host].status == "left"
    if vacant and (heir := roles.successor(table, table.players)):
        events = [*events, roles.handed_to(table, heir)]
    if (game := table.playing) and game.roster != table.roster:
        reseated = play.reseat(game, table.roster, dice)
        events, table = [*events, *reseated], table.after(reseated)
    if (game := table.playing) and leaver:
        events = [*events, *play.forfeit(game, leaver, dice)]
    return events
