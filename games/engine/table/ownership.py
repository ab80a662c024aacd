"""Who owns the table, and whom the owner has named as co-hosts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, Self

from games.engine.events import PlayerId, Seats

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class HostPassed:
    """The table has a new `owner`. In released logs, it can also be an acting host's role that passed."""

    player: PlayerId | None
    away: bool = False
    owner: PlayerId | None = None  # The first release did not say.
    type: Literal["host_passed"] = "host_passed"


@dataclass(frozen=True, slots=True)
class CohostSet:
    player: PlayerId
    on: bool
    type: Literal["cohost_set"] = "cohost_set"


@dataclass(frozen=True, slots=True)
class Ownership:
    chosen: PlayerId | None = None  # None once they have been removed.
    cohosts: Seats = ()
    # These two grant nothing. They identify the owner in a log from the first release, which named none.
    last_host: PlayerId | None = None
    away_host: PlayerId | None = None

    def after(self, event: Event, table: Table) -> Self:
        match event.type:
            case "host_passed":
                passed = self._passed(event, table)
                return passed._without(passed.chosen)
            case "cohost_set":
                others = self._without(event.player)
                return replace(others, cohosts=others.cohosts + (event.player,) * event.on)
            case "moved" if event.status == "removed":
                chosen = None if event.player == self.chosen else self.chosen
                return replace(self._without(event.player), chosen=chosen)
            case "merged" if event.player == table.owner:
                return replace(self._without(event.into), chosen=event.into)
        return self

    def _without(self, cohost: PlayerId | None) -> Self:
        return replace(self, cohosts=tuple(each for each in self.cohosts if each != cohost))

    def _passed(self, passed: HostPassed, table: Table) -> Self:
        host, waiting = self.last_host, self.away_host or self.last_host
        # If the log names no owner, infer a handover when nothing else explains the change of host.
        by_owner = host and host == self.chosen and table.players[host].can_host
        opening = len(table.players) == 1
        chosen = opening or (by_owner and not passed.away and passed.player != self.away_host)
        return replace(
            self,
            chosen=passed.owner or (passed.player if chosen else self.chosen),
            last_host=passed.player,
            away_host=waiting if passed.away and waiting != passed.player else None,
        )
