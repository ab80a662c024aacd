"""Each phone's own language: the menu, and the messages that its scripts need."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from games.web.requester import LIFE_SECONDS

_STATIC_IMPORT = re.compile(r'^(?:import|export)\b[^;]*?"(\.[^"]+)";', re.MULTILINE)
_MESSAGE = re.compile(r'\b(?:n?gettext\(|pgettext\(\s*"[^"]*",)\s*("(?:[^"\\]|\\.)*")')


def menu(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/language.html", {"next": _way_back(request)})


def choose(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = redirect(_way_back(request))
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, LIFE_SECONDS, samesite="Lax")
    return response


def _way_back(request: HttpRequest) -> str:
    page = request.GET.get("next", "")
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else "/"


@method_decorator(cache_control(private=True, max_age=3600), name="dispatch")
class Catalogue(JavaScriptCatalog):
    packages = ["frontend"]


class FirstCatalogue(Catalogue):
    """The messages that the table's page needs before any lazy import, which keeps its first load small."""

    def get_catalog(self) -> dict[str, Any]:
        wanted = _first_messages()
        # A key is the message, after its context if it has one.
        return {key: text for key, text in super().get_catalog().items() if key.split("\x04")[-1] in wanted}


@cache
def _first_messages() -> set[str]:
    sources: dict[Path, str] = {}
    waiting = [settings.SOURCE_DIR / "frontend/static/js/phone/main.js"]
    while waiting:
        if (script := waiting.pop().resolve()) not in sources:
            sources[script] = script.read_text(encoding="utf-8")
            waiting += [script.parent / name for name in _STATIC_IMPORT.findall(sources[script])]
    return {json.loads(quoted) for source in sources.values() for quoted in _MESSAGE.findall(source)}
