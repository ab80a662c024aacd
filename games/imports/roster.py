"""Resolving the names in a file to players."""

from collections.abc import Collection
from typing import TypeAlias

from games.engine.errors import Invalid, TableFull
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.names import likeness
from games.engine.table.events import Event, Joined, Moved, Renamed
from games.engine.table.league import NameMatched
from games.engine.table.seating import MAX_PLAYERS, MAX_PLAYERS_EVER
from games.engine.table.state import Table
from games.imports.sheets.results import Results
from games.models import Commit
from games.protocol import events as codec

Bearers: TypeAlias = dict[str, list[PlayerId]]  # Players' ids, keyed by `likeness(name)`.


def bearers(table_id: str, table: Table) -> Bearers:
    """Everyone who has had each name, current members last. A sheet may still use a name since changed."""
    imported = _imported(table)
    logged = Commit.objects.filter(table=table_id, names__isnull=False).order_by("version")
    former = (
        (event.name, event.player)
        for text in (logged.values_list("events", flat=True) if imported else ())
        for event in codec.decode(text)
        if isinstance(event, Joined | Renamed | NameMatched)
        and event.player in table.players
        and table.players[event.player].kept in imported
    )
    players = sorted(table.players.values(), key=lambda player: player.is_member)
    present = [(p.name, p.id) for p in players if p.is_member or p.balance or not p.level]
    gone = [pair for pair in present if not table.players[pair[1]].is_member]
    found: Bearers = {}
    for name, player in (*gone, *former, *present[len(gone) :]):
        if table.players[player].status != "kitty":
            found.setdefault(likeness(name), []).append(table.players[player].kept)
    return found


def _imported(table: Table) -> set[PlayerId]:
    return {table.players[player].kept for each in table.league.imports.values() for player in each.players}


class Roster:
    """A file's names as players. `ids` is valid once `events` have brought the `newcomers` to the table."""

    def __init__(self, table: Table, known: Bearers, read: Results, gone: Collection[PlayerId]) -> None:
        self.ids: dict[str, PlayerId] = {}
        self.newcomers: dict[PlayerId, str] = {}
        self.events: list[Event] = []
        self._table, self._count = table, len(table.players)
        self._imported, self._bearers = _imported(table), dict(known)
        for name, meant in read.matches.items():  # "Someone new" undoes an earlier match.
            had = self._bearers.get(key := likeness(name))
            if had and key == likeness(meant) and key != likeness(table.players[had[-1]].name):
                del self._bearers[key]
        for name in dict.fromkeys(name for game in read.games.values() for name in game):
            had = self._bearers.get(likeness(name))
            self.ids[name] = self._recognise(had[-1], name) if had else self._enrol(name)
        self._check_room(gone)
        self.events += [
            NameMatched(self.ids[meant], name)
            for name, meant in read.matches.items()
            if likeness(name) != likeness(meant) and known.get(likeness(name), [])[-1:] != [self.ids[meant]]
        ]

    def in_game(self, names: Collection[str], held: Collection[PlayerId]) -> dict[str, PlayerId]:
        """The players of one game.

        A `held` result stays with whoever had the name then, not whoever has it now.
        """
        ids = {name: self.ids[name] for name in names}
        unnamed = set(held) - set(ids.values())
        for name in names:
            if unnamed and ids[name] not in held:
                earlier = reversed(self._bearers.get(likeness(name), []))
                ids[name] = next((player for player in earlier if player in unnamed), ids[name])
                unnamed.discard(ids[name])
        return ids

    @property
    def people(self) -> dict[str, PlayerId]:
        """Everyone's ids by the likenesses of their names, as they will be after the import."""
        matched = {likeness(e.name): e.player for e in self.events if isinstance(e, NameMatched)}
        named = {likeness(name): player for name, player in self.ids.items()}
        return {name: had[-1] for name, had in self._bearers.items()} | named | matched

    def _check_room(self, gone: Collection[PlayerId]) -> None:
        members = sum(p.is_member and p.id not in gone for p in self._table.players.values())
        if self.newcomers and (members + len(self.newcomers) > MAX_PLAYERS or self._count > MAX_PLAYERS_EVER):
            raise TableFull(
                _("With these names the table would pass its %(most)s players."), most=MAX_PLAYERS
            )

    def _recognise(self, player_id: PlayerId, name: str) -> PlayerId:
        player = self._table.players[player_id]
        if player.level:
            raise Invalid(
                _("“%(name)s” is a computer at this table. Give that person another name."), name=name
            )
        had_a_part = player.generation or player.played or player.erased or player.id in self._imported
        # They were removed when an import was taken back.
        if not (player.is_member or had_a_part or player.id in self.newcomers):
            self.newcomers[player.id] = player.name
            self.events.append(Moved(player.id, "sitting_out"))
        return player.id

    def _enrol(self, name: str) -> PlayerId:
        self._count += 1
        self.newcomers[player := f"p{self._count}"] = name
        self.events.append(Joined(player, name, None, seated=False, phone=False))
        return player
