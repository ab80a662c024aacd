"""The review page. Its script fetches the game's record and the solver's review."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Game, Table
from games.storage import row_keys
from games.web.pages.common import phone_players, table_page


@table_page
def review(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    played = Game.objects.filter(pk=row_keys.game(table.pk, number)).exists()
    own = phone_players(request).filter(table=table)
    you = table.players.filter(Q(pk__in=own) | Q(merged_into__in=own)).values_list("ref", flat=True)
    context = {"table": table, "number": number, "played": played, "you": you}
    return render(request, "frontend/review.html", context, status=200 if played else 404)
