"""The state of a table, and how each event changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from games.engine import events as ev
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import KITTY, PlayerId, Seats
from games.engine.game import Game
from games.engine.settings import Settings
from games.engine.table import evening, night
from games.engine.table import events as tev
from games.engine.table.absence import Absence
from games.engine.table.access import Access
from games.engine.table.evening import Evening
from games.engine.table.league import League
from games.engine.table.night import EntriesPaid, Night, NightClosed, NightPlanned
from games.engine.table.ownership import Ownership
from games.engine.table.player import Benched, Player
from games.engine.table.settling import Settling
from games.engine.turn import Turn
from games.engine.values import replace

MOST_TAKEN_DOWN = 200  # Kept to show the owner. The score sheets mark them all.
UNNAMED_KITTY = Player(KITTY, "The kitty", None, "kitty", 0)


@dataclass(frozen=True)
class Table:
    code: str = ""
    name: str | None = None
    settings: Settings = Settings()
    # In seating order. Removed players stay, with that status.
    players: Mapping[PlayerId, Player] = field(default_factory=dict)
    note: tev.Note | None = None
    terms: int = 0  # How often the stakes have risen. A client quotes it to say which stakes it agrees to.
    commitment: str = ""
    restored: str | None = None  # The commitment drawn at the latest restore.
    restored_game: int | None = None  # The latest game that a restore interrupted.
    salts: Mapping[PlayerId, str] = field(default_factory=dict)
    game: Game | None = None
    last_lead: PlayerId | None = None
    person_moved: bool = False  # Whether a person has rolled in the round in play.
    taken_down: tuple[tev.TakenDown, ...] = ()  # Co-hosts' scores that the owner has not yet seen.
    entries: int = 0  # The number of ledger entries.
    locked: bool = False
    paused: bool = False
    night: Night | None = None
    nights: int = 0  # How many have been planned.
    evening: Evening | None = None
    ownership: Ownership = field(default_factory=Ownership)
    absence: Absence = field(default_factory=Absence)
    league: League = field(default_factory=League)
    settling: Settling = field(default_factory=Settling)
    access: Access = field(default_factory=Access)

    @property
    def owner(self) -> PlayerId | None:
        host = self.ownership.last_host
        return self.ownership.chosen or (host if host and self.players[host].is_member else None)

    @property
    def cohosts(self) -> Seats:
        return self.ownership.cohosts

    @property
    def hosts(self) -> Seats:
        return (owner, *self.cohosts) if (owner := self.owner) else self.cohosts

    @property
    def step(self) -> int:
        return self.game.step if self.game else 0

    @property
    def turns(self) -> Mapping[PlayerId, Turn]:
        return self.game.turns if self.game else {}

    @property
    def playing(self) -> Game | None:
        return self.game if self.game and not self.game.over else None

    @property
    def turn(self) -> Turn | None:
        return self.game.turn if self.game else None

    @property
    def pool(self) -> int:
        of_game = self.game.round_pool + self.game.game_pool if self.game else 0
        return of_game + (self.night.held if self.night else 0)

    @property
    def roster(self) -> Seats:
        """Who is sitting in, or has the stand-in to keep their place. Computers cannot throw real dice."""
        real, covered = self.settings.real_dice, self.absence.covered
        return tuple(
            p.id
            for p in self.players.values()
            if (p.status == "seated" or covered.get(p.id)) and not (real and p.level)
        )

    def player(self, player_id: PlayerId) -> Player:
        if player_id not in self.players:
            raise Illegal(_("There is no such player at this table."))
        return self.players[player_id]

    def member(self, player_id: PlayerId) -> Player:
        if player_id == KITTY:
            raise Illegal(_("The kitty is not a player."))
        if not (player := self.player(player_id)).is_member:
            raise Illegal(_("%(name)s has been removed from this table."), name=player.name)
        return player

    def holder(self, player_id: PlayerId, generation: int) -> PlayerId | None:
        """The player that a key now authenticates, if any.

        A merged entry's keys pass to the one that remains.
        """
        player = self.players.get(player_id)
        if player is None or player.generation != generation:
            return None
        player = self.players[player.kept]
        return player.id if player.is_member else None

    def after(self, events: Iterable[tev.Event]) -> Self:
        table = self
        for event in events:
            table = table.apply(event)
        return table

    def apply(self, event: tev.Event) -> Self:
        if type(event) in ev.WITHIN_A_TURN and self.game and self.person_moved:  # Fast path.
            return replace(self, game=self.game.apply(event))  # type: ignore[arg-type]
        if isinstance(event, ev.GameEvent):
            table = self._game_changed(event)
            if not isinstance(event, (ev.GameStarted, ev.GameEnded, ev.RoundEnded, ev.RoundReopened)):
                return table
        elif isinstance(event, tev.PlayerEvent):
            table = self._players_changed(event)
        elif isinstance(event, tev.HouseEvent):
            table = replace(self, **self._house_changes(event))
        else:
            table = self._night_changed(event)
        return self._parts_changed(table, event)

    def _parts_changed(self, table: Self, event: tev.Event) -> Self:
        """Apply the event to each sub-state. Each is given the table as it was before the event."""
        table = replace(table, ownership=self.ownership.after(event, self))
        access = self.access.after(event, self)
        if self.owner and table.owner != self.owner and not isinstance(event, tev.Merged):
            access = access.under_new_owner()
        return replace(
            table,
            access=access,
            absence=self.absence.after(event, self),
            evening=evening.after(self.evening, event, self),
            league=self.league.after(event, self),
            night=night.after(self.night, event, self),
            settling=self.settling.after(event, self),
        )

    def _night_changed(self, event: tev.Event) -> Self:
        match event:
            case NightPlanned(number):
                return replace(self, nights=number)
            case EntriesPaid(entries):
                return self._booked(entries)
            case NightClosed(entries=entries):
                return replace(self._booked(entries), paused=False)
        return self

    def _game_changed(self, event: ev.GameEvent) -> Self:
        if isinstance(event, ev.GameStarted):
            game = Game.started(self.settings, event, self.step)
            return replace(self, game=game, person_moved=False, paused=False)
        assert self.game is not None
        game = self.game.apply(event)
        match event:
            case ev.Rolled(seat) if not self.person_moved:
                by_hand = not (self.players[seat].level or game.turns[seat].stand_in)
                return replace(self, game=game, person_moved=by_hand)
            case ev.RoundBegan():
                seated = (self.players[seat] for seat in game.round.seats)
                ante = self.settings.ante
                new = [
                    replace(self._agreeing(p), played=True)
                    for p in seated
                    if not p.played or p.agreed_ante < ante
                ]
                return replace(self._with(new) if new else self, game=game, last_lead=game.round.seats[0])
            case ev.Staked() | ev.PaidOut() | ev.RoundReopened() | ev.RoundRecalled():
                return replace(self._booked(event.entries), game=game)
            case ev.RoundEnded():
                return replace(self, game=game, person_moved=False)
            case ev.GameEnded():
                return replace(self, game=game, paused=False)
            case ev.Reseeded(commitment):
                return replace(self, commitment=commitment, restored=commitment, restored_game=game.number)
        return replace(self, game=game)

    def _players_changed(self, event: tev.PlayerEvent) -> Self:
        match event:
            case tev.Joined(player, name, level, seated, phone):
                newcomer = Player(player, name, level, "seated" if seated else "sitting_out", int(phone))
                return self._with([self._agreeing(newcomer)])
            case tev.Moved(player, status, why, by):
                benched, vouched = Benched(why, by) if why else None, status == "seated" and by is not None
                moved = replace(self.players[player], status=status, benched=benched, vouched=vouched)
                return self._with([self._agreeing(moved)])
            case tev.Renamed(player, name):
                return self._with([replace(self.players[player], name=name)])
            case tev.Forgotten(player, name):
                return self._with(replace(p, name=name, erased=True) for p in self.entries_of(player))
            case tev.Rekeyed(player):
                return self._with(replace(p, generation=p.generation + 1) for p in self.entries_of(player))
            case tev.Merged(player, into):
                return self._merged(self.players[player], self.players[into])
            case tev.Reordered(order):
                named, moving = set(order), iter(order)
                ids = [next(moving) if p in named else p for p in self.players]
                return replace(self, players={p: self.players[p] for p in ids})
            case tev.Transferred(entries):
                return self._booked(entries)
            case tev.KittyNamed(name):
                return self._with([replace(self.players.get(KITTY, UNNAMED_KITTY), name=name)])

    def _agreeing(self, player: Player) -> Player:
        agrees = player.status == "seated" and not player.vouched
        return replace(player, agreed_ante=max(player.agreed_ante, self.settings.ante)) if agrees else player

    def _merged(self, spare: Player, kept: Player) -> Self:
        kept = replace(
            kept, generation=kept.generation or min(spare.generation, 1), played=kept.played or spare.played
        )
        return self._with([kept, *(replace(p, merged_into=kept.id) for p in self.entries_of(spare.id))])

    def _house_changes(self, event: tev.HouseEvent) -> dict[str, Any]:  # noqa: C901 (one line for each event)
        match event:
            case tev.Opened(code, settings):
                return {"code": code, "settings": settings}
            case tev.Configured(settings):
                raised = settings.asks_more_than(self.settings) or settings.ante > self.settings.ante
                return {"settings": settings, "terms": self.terms + raised}
            case tev.Locked(on) | tev.Paused(on):
                return {event.type: on}
            case tev.CodeChanged(code):
                return {"code": code}
            case tev.Salted(player, value):
                return {"salts": {**self.salts, player: value}}
            case tev.Committed(commitment, restored):
                return {
                    "commitment": commitment,
                    "salts": {},
                    "restored": commitment if restored else self.restored,
                }
            case tev.NoteSet(note):
                return {"note": note}
            case tev.Named(name):
                return {"name": name}
            case tev.TakenDown():
                return {"taken_down": (*self.taken_down, event)[-MOST_TAKEN_DOWN:]}
            case tev.ScoresSeen():
                return {"taken_down": ()}

    def entries_of(self, player_id: PlayerId) -> list[Player]:
        """A player, and any entries that were merged into theirs."""
        return [p for p in self.players.values() if player_id in (p.id, p.merged_into)]

    def _with(self, changed: Iterable[Player]) -> Self:
        return replace(self, players={**self.players, **{player.id: player for player in changed}})

    def _booked(self, entries: tuple[ev.Entry, ...]) -> Self:
        players = dict(self.players)
        for entry in entries:
            # The kitty's account opens with its first entry, and counts as having played from then on.
            opening = entry.player == KITTY
            player = (
                replace(players.get(KITTY, UNNAMED_KITTY), played=True) if opening else players[entry.player]
            )
            players[player.id] = replace(player, balance=player.balance + entry.amount)
        return replace(self, players=players, entries=self.entries + len(entries))
