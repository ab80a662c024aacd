"""Running a planned night: making the plan, taking entries, and paying its pool."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from games.engine import events as ev
from games.engine import prizes
from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import Entry, PlayerId
from games.engine.points import places_by
from games.engine.settings import Settings
from games.engine.table.evening import by_person
from games.engine.table.events import Event
from games.engine.table.night import (
    HOUR_MS,
    WEEK_MS,
    EntriesPaid,
    Night,
    NightCancelled,
    NightClosed,
    NightClosing,
    NightPlanned,
    Plan,
)
from games.engine.table.state import Table

FURTHEST_MS = 260 * WEEK_MS
LONGEST_MS = WEEK_MS - 24 * HOUR_MS  # So that one week's night is over before the next.


def check_settings(settings: Settings) -> None:
    """Refuse settings under which games cannot follow one another unaided."""
    if settings.real_dice:
        raise Illegal(_("A night cannot be planned at a real box, which needs someone to keep score."))
    if settings.slow:
        raise Illegal(_("A planned night needs a turn clock of less than an hour."))
    if "rounds" in settings.format.referee.reads and settings.format.rounds is None:
        raise Illegal(_("A planned night needs games that end. Choose a number of rounds."))


def check_plan(plan: Plan, now: int) -> Plan:
    """The plan, with its zone spelt as the time zone database spells it."""
    if plan.ends_at <= now:
        raise Invalid(_("Last orders must be in the future."))
    if plan.ends_at <= plan.starts_at:
        raise Invalid(_("Last orders must be after the start."))
    if plan.ends_at - plan.starts_at > LONGEST_MS:
        raise Invalid(_("A night can last up to six days."))
    if plan.starts_at > now + FURTHEST_MS:
        raise Invalid(_("A night can be planned up to five years ahead."))
    if plan.zone is None:
        if plan.weekly:
            raise Invalid(_("A weekly night needs a time zone, such as Europe/London."))
        return plan
    if (zone := _zones().get(plan.zone.strip().casefold())) is None:
        raise Invalid(_("“%(zone)s” is not a time zone. Give one such as Europe/London."), zone=plan.zone)
    return replace(plan, zone=zone)


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in available_timezones()}


def plan(table: Table, wanted: Plan, now: int) -> list[Event]:
    """A night that is on keeps its games and its pool, and takes the new last orders and break."""
    check_settings(table.settings)
    if table.night and table.night.is_on:
        if wanted.starts_at > now:
            raise Illegal(_("Tonight has begun. Close it before you plan another."))
        return [NightPlanned(table.night.number, wanted, 0, table.night.starts_at, wanted.ends_at)]
    return [NightPlanned(table.nights + 1, wanted, 0, wanted.starts_at, wanted.ends_at)]


def move_on(table: Table, night: Night, now: int) -> list[Event]:
    """After a night that is over, or that nobody came to: next week's, or none."""
    if not night.plan.weekly:
        return [NightCancelled()]
    week = night.plan.week_after(night.week, now)
    return [NightPlanned(table.nights + 1, night.plan, week, *night.plan.times(week))]


def close(table: Table) -> list[Event]:
    if (night := table.night) is None:
        raise Illegal(_("No night is planned."))
    if not night.is_on:
        return [NightCancelled()]
    if table.playing:
        return [] if night.closing else [NightClosing()]
    assert table.evening is not None
    places = table.evening.so_far(table).places
    return [NightClosed(places, _payout(table, night, places))]


def _payout(table: Table, night: Night, places: dict[PlayerId, int]) -> tuple[Entry, ...]:
    """Only those who paid an entry can win the pool. If none of them has a place, it goes back whole."""
    if night.pool is None:
        return ()
    paid = by_person(table, night.pool.paid)
    if entrants := places_by({person: places[person] for person in paid if person in places}):
        return prizes.payout(night.pool.amount, night.pool.kitty, night.pool.prizes, entrants)
    return tuple(Entry("refund", person, -amount) for person, amount in paid.items())


def with_consequences(table: Table, events: Sequence[Event]) -> Sequence[Event]:
    """The events of an action, and the entries that fall due with them."""
    night, entry = table.night, table.settings.stakes.night
    if not (night and night.is_on and entry):
        return events
    paid = night.pool.paid if night.pool else {}
    due = [event.player for event in events if isinstance(event, ev.Rolled)]
    if any(isinstance(event, ev.GameEnded) and not event.early for event in events):
        game = table.after(events).game
        due += game.totals if game else ()  # A shut box can give someone a place before their first roll.
    if due := [seat for seat in dict.fromkeys(due) if seat not in paid and not table.players[seat].level]:
        entered = by_person(table, paid)
        if entries := tuple(Entry("ante", seat, -entry) for seat in due if seat not in entered):
            return [*events, EntriesPaid(entries)]
    return events
