"""Coming and going: who is at the table, and under what name."""

from collections.abc import Collection, Sequence
from itertools import count

from games.engine import play
from games.engine.errors import Illegal, NameTaken, Stale, TableFull, TableLocked
from games.engine.errors import gettext_noop as _
from games.engine.events import KITTY, PlayerId
from games.engine.names import likeness
from games.engine.play import Dice
from games.engine.table import book, nights, roles
from games.engine.table import events as tev
from games.engine.table.absence import Covered, Intervened
from games.engine.table.events import Event
from games.engine.table.ownership import HostPassed
from games.engine.table.player import Level, Player, Status
from games.engine.table.state import Table

MAX_SEATS = 500
MAX_PLAYERS = 2000  # Not counting players who were removed, or have been absent for weeks.
MAX_PLAYERS_EVER = 50_000


def next_id(table: Table) -> PlayerId:
    return f"p{len(table.players) + 1}"


def join(
    table: Table,
    name: str,
    dice: Dice,
    *,
    seated: bool,
    terms: int | None = None,
    gone: Collection[PlayerId] = (),
) -> list[Event]:
    """Join the table. If the stakes have risen since the `terms` they saw, they sit out until they agree."""
    _require_free(name, _taken(table))
    if table.locked:
        raise TableLocked(_("The host has locked this table."))
    player = next_id(table)
    if seated and terms not in (None, table.terms):
        joined = _admit(table, [tev.Joined(player, name, None, seated=False, phone=True)], dice, gone)
        return [*joined, tev.Moved(player, "sitting_out", "stakes")]
    return _admit(table, [tev.Joined(player, name, None, seated, phone=True)], dice, gone)


def add_players(
    table: Table, names: Sequence[str], dice: Dice, gone: Collection[PlayerId] = ()
) -> list[Event]:
    """Add people with no phone. Except at a real box, they sit out until they claim their names."""
    taken, seated = set(_taken(table)), table.settings.real_dice
    for name in names:
        _require_free(name, taken)
        taken.add(likeness(name))
    numbered = enumerate(names, len(table.players) + 1)
    joined = [tev.Joined(f"p{n}", name, None, seated, phone=False) for n, name in numbered]
    return _admit(table, joined, dice, gone)


def add_computer(table: Table, level: Level, dice: Dice, gone: Collection[PlayerId] = ()) -> list[Event]:
    if table.settings.real_dice:
        raise Illegal(_("A computer cannot play on a real box."))
    taken = _taken(table)
    names = (level.title() if n == 1 else f"{level.title()} {n}" for n in count(1))
    name = next(name for name in names if likeness(name) not in taken)
    return _admit(table, [tev.Joined(next_id(table), name, level, seated=True, phone=False)], dice, gone)


def move(table: Table, player: PlayerId, status: Status, dice: Dice) -> list[Event]:
    """Sit in, sit out or go, by one's own choice."""
    table.member(player)
    leaver = player if status in ("left", "removed") else None
    return followed(table, [tev.Moved(player, status)], dice, leaver)


def sit_in(
    table: Table,
    player: PlayerId,
    dice: Dice,
    terms: int | None = None,
    gone: Collection[PlayerId] = (),
    by: PlayerId | None = None,
) -> list[Event]:
    if terms not in (None, table.terms):
        raise Stale(_("The stakes have just gone up. Look at them again before you sit in."))
    room = _free_seats(table, int(table.member(player).status != "seated"), gone)
    return followed(table, [*room, tev.Moved(player, "seated", by=None if by == player else by)], dice)


def bench(table: Table, player: PlayerId, status: Status, dice: Dice, by: PlayerId | None) -> list[Event]:
    """Sit someone out or remove them. If they have money at stake, the stand-in keeps their place."""
    if player == by:
        return move(table, player, status, dice)
    who, leaving = table.member(player), status == "removed"
    cover = _cover(table, player, leaving=leaving)
    if by:  # An operator's erasure of a name is never refused.
        _check_fair(table, who, cover, leaving=leaving)
    events: list[Event] = [tev.Moved(player, status, "host", by), *cover]
    if by and (game := table.playing) and (player in game.roster or player in game.round.seats):
        events.append(Intervened(by, "remove" if leaving else "sit_out", player, game.round.number))
    return followed(table, events, dice, leaver=player if leaving and not cover else None)


def _cover(table: Table, player: PlayerId, *, leaving: bool) -> list[Event]:
    game, entrant = table.playing, nights.has_entered(table, player)
    if game is None or not game.settings.staked or game.settings.real_dice:
        return []
    has_paid = player in game.totals or (entrant and player in game.round.seats)
    paid_ahead = entrant or bool(game.settings.stakes.game)
    still_in = has_paid and player in game.roster and game.referee.may_play(game, player)
    if still_in and (paid_ahead or not game.referee.takes_latecomers(game)):
        return [Covered(player, whole_game=True)]
    in_round = game.round.in_play and player in game.round.stayed
    needed = leaving or player in table.absence.covered
    return [Covered(player, whole_game=False)] if in_round and needed else []


def _check_fair(table: Table, who: Player, cover: Sequence[Event], *, leaving: bool) -> None:
    """Refuse to put someone out where the stand-in cannot keep their money safe."""
    settings = table.settings
    endless = "rounds" in settings.format.referee.reads and settings.format.rounds is None
    if endless and settings.ante and Covered(who.id, whole_game=True) in cover:
        raise Illegal(
            _("%(name)s has a stake in this game, which has no set end. End the game first."),
            name=who.name,
        )
    if not (cover or leaving) and who.status == "seated" and nights.has_entered(table, who.id):
        raise Illegal(
            _("%(name)s has paid tonight's entry, so only they can choose to sit out."),
            name=who.name,
        )


def skip(table: Table, player: PlayerId, dice: Dice, by: PlayerId | None = None) -> list[Event]:
    """Skip an absent player: they sit out, and a round that has begun scores their whole box."""
    return followed(table, [tev.Moved(player, "sitting_out", "host", by)], dice, leaver=player)


def unskip(table: Table, player: PlayerId, dice: Dice) -> list[Event]:
    """Seat again someone whose skipped turn has been undone or mended. One who left by choice stays out."""
    who = table.players[player]
    if who.status == "sitting_out" and who.benched and who.benched.why == "host":
        return sit_in(table, player, dice, by=who.benched.by)
    return []


def restore(table: Table, player: PlayerId, dice: Dice) -> list[Event]:
    who = table.player(player)
    if who.status != "removed" or who.merged_into or who.erased:
        raise Illegal(_("Only someone who was removed, and not merged or erased, can be brought back."))
    if who.id not in _taken(table).values():
        _require_free(who.name, _taken(table))
    return followed(table, [tev.Moved(player, "sitting_out"), *_cover(table, player, leaving=True)], dice)


def rename(table: Table, player: PlayerId, name: str) -> list[Event]:
    if likeness(name) != likeness(table.member(player).name):
        _require_free(name, _taken(table))
    return [tev.Renamed(player, name)]


def name_kitty(table: Table, name: str) -> list[Event]:
    if _taken(table).get(likeness(name)) != KITTY:
        _require_free(name, _taken(table))
    return [tev.KittyNamed(name)]


def forget(
    table: Table, player: PlayerId, dice: Dice, by: PlayerId | None = None, heir: PlayerId | None = None
) -> list[Event]:
    """Erase a name. The balance stays, so that the book still adds up. An owner may name their `heir`."""
    who = table.player(table.player(player).kept)
    if who.id == KITTY:
        raise Illegal(_("The kitty is not a player."))
    if heir is not None and (who.id != table.owner or heir == who.id):
        raise Illegal(_("Only an owner who is going names the next, who must be someone else."))
    handing = roles.give_away(table, heir) if heir else []
    going = bench(table.after(handing), who.id, "removed", dice, by) if who.is_member else []
    return [*handing, *going, tev.Forgotten(who.id, f"#{who.id[1:]}")]


def merge(table: Table, player: PlayerId, into: PlayerId, by: PlayerId, dice: Dice) -> list[Event]:
    spare, kept = table.player(player), table.member(into)
    if player in (into, KITTY) or spare.merged_into or spare.level or kept.level:
        raise Illegal(_("Only two separate entries for a person can be merged."))
    if (game := table.playing) and (player in game.totals or player in game.round.seats):
        raise Illegal(_("%(name)s is in this game. Merge them when it is over."), name=spare.name)
    tonight = (
        table.evening.so_far(table).points if table.evening and table.night and table.night.is_on else {}
    )
    if player in tonight and into in tonight:  # Their points could be from one game, and so count twice.
        raise Illegal(_("Both have played tonight. Merge them when the night is over."))
    # Revoke a removed entry's keys, or the merge would revive them. A member's phone carries over.
    events: list[Event] = [] if spare.is_member else [tev.Rekeyed(player)]
    events += [
        *book.hand_over(table, player, into, by),
        tev.Merged(player, into),
        tev.Moved(player, "removed"),
    ]
    # With stakes, the spare entry's consent does not count for whoever holds the kept entry's phone.
    if (
        spare.status == "seated"
        and kept.status != "seated"
        and not (table.settings.staked and kept.generation)
    ):
        events.append(tev.Moved(into, "seated"))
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
    """The names in use, by `likeness`.

    A removed player's is reserved while they have a balance or are in play.
    """
    in_game = table.playing.totals if table.playing else {}
    return {
        likeness(p.name): p.id
        for p in table.players.values()
        if p.status != "removed" or p.balance or p.id in in_game
    }


def _admit(table: Table, joined: Sequence[tev.Joined], dice: Dice, gone: Collection[PlayerId]) -> list[Event]:
    current = sum(p.is_member and p.id not in gone for p in table.players.values())
    if current + len(joined) > MAX_PLAYERS:
        raise TableFull(_("A table can have %(most)s people at a time."), most=MAX_PLAYERS)
    if len(table.players) + len(joined) > MAX_PLAYERS_EVER:
        raise TableFull(_("This table has had its %(most)s players. Open a new one."), most=MAX_PLAYERS_EVER)
    room = _free_seats(table, sum(each.seated for each in joined), gone)
    return followed(table, [*room, *joined], dice)


def _free_seats(table: Table, wanted: int, gone: Collection[PlayerId]) -> list[Event]:
    """Make room at a full table by sitting out those who have been absent for weeks."""
    seated = [player for player in table.players.values() if player.status == "seated"] if wanted else []
    if (short := len(seated) + wanted - MAX_SEATS) <= 0:
        return []
    in_game = table.playing.totals if table.playing else {}
    stale = [player.id for player in seated if player.id in gone and player.id not in in_game]
    if len(stale) < short:
        raise TableFull(_("All %(most)s seats are taken."), most=MAX_SEATS)
    return [tev.Moved(player, "sitting_out", "away") for player in stale]


def followed(table: Table, events: list[Event], dice: Dice, leaver: PlayerId | None = None) -> list[Event]:
    """The events, plus their consequences: an owner for a table with none, and changes to the game."""
    owner, table = table.owner, table.after(events)
    if (
        table.ownership.chosen is None
        and not (owner and owner == table.owner)
        and (heir := roles.heir(table))
    ):
        events = [*events, HostPassed(heir, owner=heir)]
    if (game := table.playing) and game.roster != table.roster:
        reseated = play.reseat(game, table.roster, dice)
        events, table = [*events, *reseated], table.after(reseated)
    if (game := table.playing) and leaver:
        events = [*events, *play.forfeit(game, leaver, dice)]
    return events
