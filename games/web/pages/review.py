"""The review page. It holds the result, and its script fetches the reader's lesson and then the rest."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.book import edition, outcomes
from games.models import Game, Table
from games.storage import row_keys
from games.web.pages.common import found_by, table_page


@table_page
def review(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    book = edition.current(table)

    def read() -> tuple[dict[str, Any] | None, list[outcomes.Entry]] | None:
        if (game := Game.objects.filter(pk=row_keys.game(table.pk, number)).first()) is None:
            return None
        outcome = outcomes.outcome(game, book.people)
        return (asdict(outcome), outcomes.had_a_turn(game, book.people)) if outcome else (None, [])

    context: dict[str, Any] = {"table": table, "number": number}
    if not (found := book.once(("review", number), read)):
        return render(request, "frontend/review.html", context, status=404)
    (outcome, entries), players = found, found_by(request).players
    own = [entry for entry in entries if entry.holder in players]
    context["game"] = {
        "code": table.code,
        "number": number,
        "outcome": outcome,
        "you": "played" if own else "no_turn" if players else "visitor",
        "choices": [(entry.ref, entry.name) for entry in own or entries],
    }
    return render(request, "frontend/review.html", context)
