"""Settling up, the bar's list, the kitty and the ledger."""

from collections.abc import Sequence
from typing import TypeVar

from django.http import HttpResponse, JsonResponse

from games.book.money import bar, chart, kitty, ledger
from games.book.money.balances import course
from games.book.money.debts import Debts
from games.book.paging import Leaf
from games.engine.events import KITTY
from games.web.pages.book.reader import Reader, book_page

T = TypeVar("T")

PAGE_OF_ENTRIES = 50
SHORT_LIST = 12  # A longer list is rendered once for all readers, and so includes their own lines.


def page_or_all(reader: Reader, rows: Sequence[T]) -> Leaf[T]:
    """One page of `rows` or, with `?all`, every row, for printing."""
    return reader.page_of(rows, len(rows) + 1) if "all" in reader.request.GET else reader.page_of(rows)


@book_page
def settle(reader: Reader) -> HttpResponse:
    debts, book = _debts(reader), reader.book
    is_banker = debts.banker is not None and debts.banker.ref in reader.you
    short = len(debts.all) <= SHORT_LIST
    own = debts.of(reader.you) if short or not is_banker else []
    you = [debts.parties[ref] for ref in reader.you if ref in debts.parties]
    payments, balances = page_or_all(reader, debts.all), page_or_all(reader, debts.balances)
    return reader.render(
        "money/settle",
        debts=debts,
        unit=debts.unit,
        is_banker=is_banker,
        short=short,
        own=own,
        others=[debt for debt in debts.all if debt not in own] if short else [],
        payments=payments,
        balances=balances,
        longer=payments if len(debts.all) > len(debts.balances) else balances,
        you=you,
        may_record=is_banker or (debts.all and (reader.owns or any(party.balance > 0 for party in you))),
        has_kitty=KITTY in debts.parties or book.stakes.kitty,
        last_entry=book.once("time of the last entry", lambda: ledger.last_time(book.table)),
    )


@book_page
def summary(reader: Reader) -> HttpResponse:
    """The settle-up as plain text. Payment links are for the table's own players."""
    title, with_links = reader.club.name or reader.table.code, bool(reader.you)
    text = reader.book.text(
        ("summary", with_links), lambda: _debts(reader).as_text(title, with_links=with_links)
    )
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@book_page
def parties(reader: Reader) -> JsonResponse:
    """The payers and payees for a form, fetched when it opens so that the page does not grow with them."""
    members = {player.ref for player in reader.people.members}
    found = sorted(reader.people.parties(), key=lambda party: party.name.casefold())
    rows = [{"ref": p.ref, "name": p.name, "balance": p.balance, "member": p.ref in members} for p in found]
    return JsonResponse({"parties": rows})


@book_page
def bar_list(reader: Reader) -> HttpResponse:
    debts, table = _debts(reader), reader.book.state
    allowed = debts.banker is not None and (reader.owns or debts.banker.ref in reader.you)
    return reader.render(
        "money/bar",
        banker=debts.banker,
        allowed=allowed,
        accounts=reader.book.once("accounts", lambda: bar.accounts(table, debts)) if allowed else [],
        entry=table.settings.stakes.night,
        entry_from=bar.entry_from(table),
    )


@book_page
def kitty_account(reader: Reader) -> HttpResponse:
    book, before, debts = reader.book, reader.number("before"), _debts(reader)

    def champion() -> str | None:
        """The leader of the current season, or else the winner of the last, if that is one person."""
        seasons = [book.league.table(book.league.current), *book.league.past()] if book.league.asked else []
        rows = next((each.rows for each in seasons if each.rows), [])
        first = [player.ref for player, line in rows if line.place == 1]
        return first[0] if len(first) == 1 else None

    return reader.render(
        "money/kitty",
        kitty=debts.parties.get(KITTY),
        statement=kitty.statement(book.state),
        unit=debts.unit,
        champion=champion,
        page=lambda: ledger.page(book.table, book.people, size=PAGE_OF_ENTRIES, before=before, ref=KITTY),
        before=before,
    )


@book_page
def entries(reader: Reader) -> HttpResponse:
    book, before = reader.book, reader.number("before")
    lines = book.once("course", lambda: course(book.table, book.people, book.unit, book.nights))
    return reader.render(
        "money/ledger",
        page=lambda: ledger.page(book.table, book.people, size=PAGE_OF_ENTRIES, before=before),
        before=before,
        chart=chart.chart(lines, reader.you) if lines and not before else None,
    )


@book_page
def repeat(reader: Reader) -> JsonResponse:
    """A recent identical payment, if any. Forms ask first, since host and payee may both be recording it."""
    payer, payee = (reader.request.GET.get(side, "") for side in ("payer", "payee"))
    line = ledger.same_payment(reader.table, reader.people, payer, payee, reader.number("amount") or 0)
    same = line and {"by": line.recorded_by, "payer": line.name, "payee": line.other_name, "at": line.at}
    return JsonResponse({"same": same})


def _debts(reader: Reader) -> Debts:
    return reader.book.once("debts", lambda: Debts(reader.book.state, reader.people))
