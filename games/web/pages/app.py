"""The home-screen app: its manifest, the page that it opens on, and its service worker."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.identity import codes, my_tables
from games.web import requester
from games.web.pages.common import with_phone

TABLES_LOOKED_AT = 12
COLOUR = "#1c110a"


@require_safe
@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    """It names the table that it was added from, since an iPhone's app may start with no cookie."""
    code = _code(request)
    app = {
        "id": "/",
        "name": "Shutbox",
        "short_name": "Shutbox",
        "start_url": reverse("app") + (f"?{urlencode({'table': code})}" if code else ""),
        "scope": "/",
        "display": "standalone",
        "background_color": COLOUR,
        "theme_color": COLOUR,
        "icons": [
            {"src": static("img/icon-192.png"), "sizes": "192x192", "type": "image/png"},
            {
                "src": static("img/icon-512.png"),
                "sizes": "512x512",
                "type": "image/png",
                "purpose": "maskable",
            },
            {"src": static("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@never_cache
@with_phone
def launch(request: HttpRequest) -> HttpResponse:
    """Go to a table that is waiting for this phone, or else to its latest."""
    phone = requester.phone_digest(request)
    tables = my_tables.read(my_tables.shared(phone)[:TABLES_LOOKED_AT], phone)
    code = max(tables, key=lambda mine: mine.waiting).table.code if tables else _code(request)
    return redirect("table", code) if code else redirect("home")


@require_safe
@never_cache
def edition(request: HttpRequest) -> HttpResponse:
    """Where this release's scripts are. A page whose own are elsewhere is out of date."""
    return HttpResponse(static(""), "text/plain")


@require_safe
@never_cache
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/offline.html")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker controls only the addresses below its own."""
    script = settings.SOURCE_DIR / "frontend/static/js/app/service-worker.js"
    return HttpResponse(script.read_bytes(), "text/javascript; charset=utf-8")


def _code(request: HttpRequest) -> str | None:
    code = codes.normalise(request.GET.get("table", ""))
    return code if len(code) == codes.LENGTH else None
