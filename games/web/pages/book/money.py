"""Settling up, and the ledger."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string

from games.book.money import ledger
from games.book.money.debts import Debts
from games.web.pages.book.reader import Reader, book_page

PAGE_OF_ENTRIES = 100


@book_page
def settle(reader: Reader) -> HttpResponse:
    return reader.render("money/settle", **settling(reader))


@book_page
def entries(reader: Reader) -> HttpResponse:
    before = reader.number("before")
    page = ledger.page(reader.table, reader.people, size=PAGE_OF_ENTRIES, before=before)
    return reader.render("money/ledger", entries=page, before=before)


@book_page
def repeat(reader: Reader) -> JsonResponse:
    """Asked just before a payment is sent, since the host and the payee may both be recording it."""
    payer, payee = (reader.request.GET.get(side, "") for side in ("payer", "payee"))
    line = ledger.same_payment(reader.table, reader.people, payer, payee, reader.number("amount") or 0)
    question = line and render_to_string("frontend/book/money/_repeat.html", {"line": line})
    return JsonResponse({"entry": line and line.number, "question": question})


def settling(reader: Reader, most: int | None = None) -> dict[str, Any]:
    """The reader's own debts first. Past the `most`, other people's are left to the full page."""
    debts = Debts(reader.club, reader.people)
    own = debts.of(reader.you)
    others = [debt for debt in debts.all if debt not in own]
    crowd = most is not None and len(others) > most
    return {
        "debts": debts,
        "own": own[:most],
        "more_own": len(own) - len(own[:most]),
        "others": [] if crowd else others,
        "more_others": len(others) if crowd else 0,
        "payees": [(reader.people[ref], debts.links.get(ref)) for ref in reader.you],
    }
