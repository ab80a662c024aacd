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
    """Plan a night. One in progress keeps its games and its pool, and takes the new last orders and break."""
    check_settings(table.settings)
    if table.settings.format.kind == "tug" and len(table.roster) > 2:
        table.settings.format.referee.check_seats(table.roster)
    if table.night and table.night.is_on:
        if wanted.starts_at > now:
            raise Illegal(_("Tonight has begun. Close it before you plan another."))
        return [NightPlanned(table.night.number, wanted, 0, table.night.starts_at, wanted.ends_at)]
    return [NightPlanned(table.nights + 1, wanted, 0, wanted.starts_at, wanted.ends_at)]


def move_on(table: Table, night: Night, now: int) -> list[Event]:
    """Plan next week's night, or cancel a one-off, after a night that is over or that nobody came to."""
    if not night.plan.weekly:
        return [NightCancelled()]
    week = night.plan.week_after(night.week, now)
    return [NightPlanned(table.nights + 1, night.plan, week, *night.plan.times(week))]


def has_entered(table: Table, player: PlayerId) -> bool:
    night = table.night
    return bool(night and night.is_on and night.pool and player in night.pool.paid)


def close(table: Table, *, cancel: bool = False) -> list[Event]:
    """Close or cancel the night.

    One already over keeps its champion and its repeats unless `cancel` is set.
    """
    if (night := table.night) is None:
        raise Illegal(_("No night is planned."))
    if not night.is_on:
        return [NightCancelled()] if cancel or not night.over else []
    if table.playing:
        return [] if night.closing else [NightClosing()]
    assert table.evening is not None
    places = table.evening.so_far(table).places
    return [NightClosed(places, _payout(table, night, places))]


def _payout(table: Table, night: Night, places: dict[PlayerId, int]) -> tuple[Entry, ...]:
    """The entries that pay out the night's pool.

    Only those who paid an entry can win, and if none of them has a place, all are refunded. Someone whom a
    host removed could not finish the night, so is refunded first.
    """
    if (pool := night.pool) is None:
        return ()
    paid = by_person(table, pool.paid)
    removed = {p for p in paid if table.players[p].status == "removed" and table.players[p].benched}
    entrants = places_by({p: places[p] for p in paid if p in places and p not in removed})
    refunds = tuple(Entry("refund", p, -amount) for p, amount in paid.items() if p in removed or not entrants)
    rest = pool.amount - sum(entry.amount for entry in refunds)
    return refunds + (prizes.payout(rest, pool.kitty, pool.prizes, entrants) if entrants else ())


def with_consequences(table: Table, events: Sequence[Event]) -> Sequence[Event]:
    """The events of an action, followed by any entry fees for the night that they make due."""
    night, entry = table.night, table.settings.stakes.night
    if not (night and night.is_on and entry):
        return events
    paid = night.pool.paid if night.pool else {}
    due = [event.player for event in events if isinstance(event, ev.Rolled)]
    if any(isinstance(event, ev.GameEnded) and not event.early for event in events):
        game = table.after(events).game
        due += game.totals if game else ()  # A shut box can give someone a place before their first roll.
    people = (table.players[seat] for seat in dict.fromkeys(due) if seat not in paid)
    if due := [p.id for p in people if p.is_member and not p.level and p.id not in table.absence.covered]:
        entered = by_person(table, paid)
        if entries := tuple(Entry("ante", seat, -entry) for seat in due if seat not in entered):
            return [*events, EntriesPaid(entries)]
    return events
