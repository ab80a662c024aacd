"""The table as a phone or the big screen shows it, and the QR code that leads there."""

from io import BytesIO

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.models import Table
from games.web.address import phone_url
from games.web.pages.common import table_page


@table_page
def show(request: HttpRequest, table: Table, template: str) -> HttpResponse:
    return render(request, template, {"table": table, "code": table.code, "site": phone_url(request)})


@table_page
def qr_code(request: HttpRequest, table: Table) -> HttpResponse:
    site = phone_url(request)
    if site is None:
        raise Http404("No phone can reach this server.")
    picture = BytesIO()
    code = segno.make_qr(site + reverse("table", args=[table.code]), error="m")
    code.save(picture, kind="svg", omitsize=True, dark="#24160c", light="#fffdf6")
    # The server's address can change from one evening to the next.
    return HttpResponse(picture.getvalue(), "image/svg+xml", headers={"Cache-Control": "no-cache"})
