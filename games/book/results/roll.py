"""Who the names in a file are."""

from collections.abc import Collection, Iterable

from games.engine.errors import Invalid, TableFull
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.names import likeness
from games.engine.table.events import Event, Joined, Moved, Renamed
from games.engine.table.seating import MAX_PLAYERS
from games.engine.table.state import Table
from games.models import Commit
from games.protocol import events as codec


class Roll:
    """`ids` has a player for each name, once the `events` have brought the `newcomers` to the table."""

    def __init__(self, table_id: str, table: Table, names: Iterable[str]) -> None:
        self.ids: dict[str, PlayerId] = {}
        self.newcomers: dict[PlayerId, str] = {}
        self.events: list[Event] = []
        self._table, self._count = table, len(table.players)
        self._imported = {self._kept(p) for each in table.league.imports.values() for p in each.players}
        self._bearers = self._known(table_id)
        for name in names:
            bearers = self._bearers.get(likeness(name))
            self.ids[name] = self._recognise(bearers[-1], name) if bearers else self._enrol(name)

    def in_game(self, names: Collection[str], held: Collection[PlayerId]) -> dict[str, PlayerId]:
        """A result that is `held` stays with whoever had the name then, though someone else has it now."""
        ids = {name: self.ids[name] for name in names}
        unnamed = set(held) - set(ids.values())
        for name in names:
            if unnamed and ids[name] not in held:
                earlier = reversed(self._bearers.get(likeness(name), []))
                ids[name] = next((player for player in earlier if player in unnamed), ids[name])
                unnamed.discard(ids[name])
        return ids

    def _kept(self, player: PlayerId) -> PlayerId:
        return self._table.players[player].kept

    def _known(self, table_id: str) -> dict[str, list[PlayerId]]:
        """All who have had each name, members last. Next week's sheet may still have one that was changed."""
        players = sorted(self._table.players.values(), key=lambda player: player.is_member)
        logged = Commit.objects.filter(table=table_id, names__isnull=False).order_by("version")
        former = (
            (event.name, event.player)
            for text in (logged.values_list("events", flat=True) if self._imported else ())
            for event in codec.decode(text)
            if isinstance(event, Joined | Renamed)
            and event.player in self._table.players
            and self._kept(event.player) in self._imported
        )
        present = ((p.name, p.id) for p in players if p.is_member or p.balance or not p.level)
        bearers: dict[str, list[PlayerId]] = {}
        for name, player in (*former, *present):
            bearers.setdefault(likeness(name), []).append(self._kept(player))
        return bearers

    def _recognise(self, player_id: PlayerId, name: str) -> PlayerId:
        player = self._table.players[player_id]
        if player.level:
            raise Invalid(
                _("“%(name)s” is a computer at this table. Give that person another name."), name=name
            )
        had_a_part = player.generation or player.played or player.erased or player.id in self._imported
        if not (player.is_member or had_a_part or player.id in self.newcomers):  # An import was taken back.
            self.newcomers[player.id] = player.name
            self.events.append(Moved(player.id, "sitting_out"))
        return player.id

    def _enrol(self, name: str) -> PlayerId:
        if self._count >= MAX_PLAYERS:
            raise TableFull(
                _("With these names the table would pass its %(most)s players."), most=MAX_PLAYERS
            )
        self._count += 1
        self.newcomers[player := f"p{self._count}"] = name
        self.events.append(Joined(player, name, None, seated=False, phone=False))
        return player
