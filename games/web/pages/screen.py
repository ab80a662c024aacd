"""The big screen: a table as the whole room sees it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from games.models import Table
from games.web.address import phone_url
from games.web.pages.common import table_page


@table_page
def screen(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "frontend/screen.html", {"table": table, "site": phone_url(request)})


urlpatterns = [path("t/<str:code>/tv", screen, name="screen")]
