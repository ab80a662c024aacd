"""The practice page. Its script fetches the positions, and keeps the streak on the phone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.web.address import phone_url


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/practice.html", {"site": phone_url(request)})
