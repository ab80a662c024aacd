"""The three things that a seated guest may do to keep a game going when no host is there."""

from typing import Literal, Protocol, TypeAlias

from games.engine.errors import NotHost
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.table.state import Table
from games.engine.table.timing import EVENING_BREAK_MS, Timing

Starters: TypeAlias = Literal["anyone", "last_game"]

LONG_PAUSE_MS = 30 * 60 * 1000


class Attendance(Protocol):
    """Who is at the table, as far as the server knows."""

    def is_here(self, player: PlayerId, /) -> bool: ...

    def was_just_here(self, player: PlayerId, /) -> bool:
        """Whether the player has been seen within the grace period."""

    def is_away(self, player: PlayerId, /) -> bool:
        """Whether the player's phone is known to have been gone long enough to count as away."""


def is_unattended(table: Table, attendance: Attendance) -> bool:
    return all(table.players[host].status == "left" or attendance.is_away(host) for host in table.hosts)


def require_unattended(table: Table, guest: PlayerId, attendance: Attendance) -> None:
    if not is_unattended(table, attendance):
        raise NotHost(_("Only the host can do that."))
    if table.players[guest].status != "seated":
        raise NotHost(_("The host is away. Sit in first, to keep the game going without them."))


def starters(table: Table, timing: Timing, now: int) -> Starters:
    """Which guests may start a game. Raises `NotHost` with the reason if none may."""
    settings = table.settings
    if settings.real_dice:
        raise NotHost(_("At a real box, only a host can start a game."))
    if settings.staked and settings.slow:
        raise NotHost(_("Only a host can start a slow game for stakes."))
    if table.night and table.night.is_on:  # Or one guest could cut the break short and leave the others out.
        raise NotHost(_("Tonight's games start by themselves."))
    if not (settings.staked or _has_league(table)):
        return "anyone"
    if table.evening and table.evening.closed:
        raise NotHost(_("The night has been closed, so only a host can start another game."))
    if table.game is None or now - timing.game_ended_at > EVENING_BREAK_MS:
        raise NotHost(_("With stakes or a league, only a host can start the first game of a night."))
    return "last_game"


def _has_league(table: Table) -> bool:
    league = table.league
    named = any(season.first_game and (season.name or season.teams) for season in league.seasons.values())
    return bool(league.imports) or named


def require_may_start(table: Table, timing: Timing, guest: PlayerId, now: int) -> None:
    if starters(table, timing, now) == "last_game" and not (table.game and guest in table.game.totals):
        raise NotHost(_("With stakes or a league, only someone who played the last game can start the next."))


def require_may_stand_in(table: Table, seat: PlayerId | None, attendance: Attendance) -> None:
    if table.settings.real_dice:
        raise NotHost(_("Only the host can do that."))
    if table.settings.clock_s is not None:
        raise NotHost(_("The clock decides when the stand-in plays, unless a host calls it."))
    if seat is None or not attendance.is_away(seat):
        raise NotHost(
            _("That player's phone has not been gone long enough for a guest to call the stand-in.")
        )


def may_resume(table: Table, timing: Timing, now: int) -> bool:
    return table.paused and now - timing.paused_at >= LONG_PAUSE_MS


def left_out(table: Table, attendance: Attendance) -> Seats:
    """The seats to sit out of a game that no host starts: those absent, or who have missed a turn."""
    if table.settings.slow:
        return ()
    people = (seat for seat in table.roster if not table.players[seat].level)
    return tuple(
        seat for seat in people if seat in table.absence.missed or not attendance.was_just_here(seat)
    )
