"""The state of a table, and how each event changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from games.engine import events as ev
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.game import Game
from games.engine.settings import Settings
from games.engine.table import events as tev
from games.engine.table.player import Player
from games.engine.turn import Turn

# After these, a command that was meant for the box as it stood is stale.
_STEPS = frozenset({ev.Rolled, ev.Shut, ev.Undone, ev.StoodIn, ev.TurnStarted, ev.ScoreUndone})


@dataclass(frozen=True, slots=True)
class Table:
    code: str = ""
    settings: Settings = Settings()
    players: Mapping[PlayerId, Player] = field(default_factory=dict)  # In seating order. Nobody is dropped.
    host: PlayerId | None = None
    away_host: PlayerId | None = None
    commitment: str = ""
    salts: Mapping[PlayerId, str] = field(default_factory=dict)
    game: Game | None = None
    last_lead: PlayerId | None = None
    step: int = 0
    entries: int = 0  # How many the book holds.
    locked: bool = False
    paused: bool = False
    closed: bool = False

    @property
    def playing(self) -> Game | None:
        return self.game if self.game and not self.game.over else None

    @property
    def turn(self) -> Turn | None:
        return self.game.turn if self.game else None

    @property
    def pool(self) -> int:
        return self.game.round_pool + self.game.game_pool if self.game else 0

    @property
    def roster(self) -> Seats:
        """Who is sitting in. Computers cannot throw real dice."""
        real = self.settings.real_dice
        return tuple(p.id for p in self.players.values() if p.status == "seated" and not (real and p.level))

    def player(self, player_id: PlayerId) -> Player:
        if player_id not in self.players:
            raise Illegal(_("There is no such player at this table."))
        return self.players[player_id]

    def member(self, player_id: PlayerId) -> Player:
        if not (player := self.player(player_id)).is_member:
            raise Illegal(_("%(name)s has been removed from this table."), name=player.name)
        return player

    def holder(self, player_id: PlayerId, generation: int) -> PlayerId | None:
        """Whom a key stands for now, if anyone. The keys of a merged entry pass to the one that remains."""
        player = self.players.get(player_id)
        if player is None or player.generation != generation:
            return None
        player = self.players[player.merged_into or player.id]
        return player.id if player.is_member else None

    def after(self, events: Iterable[tev.Event]) -> Self:
        table = self
        for event in events:
            table = table.apply(event)
        return table

    def apply(self, event: tev.Event) -> Self:
        if isinstance(event, ev.GameEvent):
            return self._game_changed(event)
        if isinstance(event, tev.PlayerEvent):
            return self._players_changed(event)
        return replace(self, **self._house_changes(event))

    def _game_changed(self, event: ev.GameEvent) -> Self:
        if isinstance(event, ev.GameStarted):
            return replace(self, game=Game.started(self.settings, event))
        assert self.game is not None
        game = self.game.apply(event)
        if type(event) in _STEPS:
            return replace(self, game=game, step=self.step + 1)
        match event:
            case ev.TurnEnded() if game.turn is None:  # Not when a leaver is scored out of turn.
                return replace(self, game=game, step=self.step + 1)
            case ev.RoundBegan():
                return replace(self, game=game, last_lead=game.round.seats[0])
            case ev.Staked() | ev.PaidOut():
                return replace(self._booked(event.entries), game=game)
            case ev.GameEnded():
                return replace(self, game=game, paused=False)
        return replace(self, game=game)

    def _players_changed(self, event: tev.PlayerEvent) -> Self:
        match event:
            case tev.Joined(player, name, level, seated, phone):
                return self._with(
                    [Player(player, name, level, "seated" if seated else "sitting_out", int(phone))]
                )
            case tev.Moved(player, status):
                return self._with([replace(self.players[player], status=status)])
            case tev.Renamed(player, name):
                return self._with([replace(self.players[player], name=name)])
            case tev.Forgotten(player, name):
                return self._with(replace(p, name=name) for p in self.entries_of(player))
            case tev.Rekeyed(player):
                return self._with(replace(p, generation=p.generation + 1) for p in self.entries_of(player))
            case tev.Merged(player, into):
                kept = self.players[into]
                kept = replace(kept, generation=kept.generation or min(self.players[player].generation, 1))
                return self._with([kept, *(replace(p, merged_into=into) for p in self.entries_of(player))])
            case tev.Reordered(order):
                named, moving = set(order), iter(order)
                ids = [next(moving) if p in named else p for p in self.players]
                return replace(self, players={p: self.players[p] for p in ids})
            case tev.Transferred(entries):
                return self._booked(entries)

    def _house_changes(self, event: tev.HouseEvent) -> dict[str, Any]:
        match event:
            case tev.Opened(code, settings):
                return {"code": code, "settings": settings}
            case tev.HostPassed(player, away):
                waiting = self.away_host or self.host
                return {"host": player, "away_host": waiting if away and waiting != player else None}
            case tev.Configured(settings):
                return {"settings": settings}
            case tev.Locked(on):
                return {"locked": on}
            case tev.Paused(on):
                return {"paused": on}
            case tev.CodeChanged(code):
                return {"code": code}
            case tev.Salted(player, value):
                return {"salts": {**self.salts, player: value}}
            case tev.Committed(commitment):
                return {"commitment": commitment, "salts": {}}
            case tev.Closed():
                return {"closed": True}

    def entries_of(self, player_id: PlayerId) -> list[Player]:
        """A player, and any entries that were merged into theirs."""
        return [p for p in self.players.values() if player_id in (p.id, p.merged_into)]

    def _with(self, changed: Iterable[Player]) -> Self:
        return replace(self, players={**self.players, **{player.id: player for player in changed}})

    def _booked(self, entries: tuple[ev.Entry, ...]) -> Self:
        players = dict(self.players)
        for entry in entries:
            player = players[entry.player]
            players[player.id] = replace(player, balance=player.balance + entry.amount)
        return replace(self, players=players, entries=self.entries + len(entries))
