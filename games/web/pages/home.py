"""The front door: this phone's tables, the ways to a new one, and the ways back to an old one."""

from dataclasses import asdict, dataclass
from datetime import timedelta

from babel.dates import format_timedelta
from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.book import personal
from games.book.levels import LEVELS, shown_name
from games.book.units import Unit, reader_locale
from games.engine.presets import NIGHTS
from games.identity import codes, my_tables
from games.identity.my_tables import MyTable
from games.reviews import backlog
from games.storage import deletion
from games.web import console, requester
from games.web.address import phone_url
from games.web.choices import NIGHT_WORDS
from games.web.pages.common import phone_players, with_phone

TABLES_A_PAGE = 12  # Each is loaded whole, to know whose turn it is.
TABLES_SHOWN = 3  # The rest are folded away, unless they are waiting for this phone.


@dataclass(frozen=True, slots=True)
class TableLine:
    """One of this phone's tables, as the home page words it."""

    at: MyTable

    @property
    def when(self) -> str:
        if (since := timezone.now() - self.at.used) < timedelta(minutes=1):
            return _("just now")
        return format_timedelta(-since, add_direction=True, locale=reader_locale())

    @property
    def others(self) -> list[str]:
        return [shown_name(player.name, player.level) for player in self.at.others]

    @property
    def days_left(self) -> int:
        assert self.at.last_day is not None
        return (self.at.last_day - timezone.now()).days + 1

    @property
    def balances(self) -> list[tuple[str, bool, str]]:
        """For each player on this phone who is not square: their name, whether they owe, and how much."""
        stakes = self.at.table.settings.stakes
        unit = Unit(stakes.unit, stakes.decimals)
        return [(p.name, p.balance < 0, unit.show(abs(p.balance))) for p in self.at.players if p.balance]


@require_safe
@never_cache
@with_phone
def home(request: HttpRequest) -> HttpResponse:
    phone = requester.phone_digest(request)
    page = Paginator(my_tables.shared(phone), TABLES_A_PAGE).get_page(request.GET.get("page"))
    tables = sorted(my_tables.read(page, phone), key=lambda table: not table.waiting)
    shown = len(tables) if page.has_previous() else max(TABLES_SHOWN, sum(table.waiting for table in tables))
    lines = [TableLine(table) for table in tables]
    backlog.ask_for(phone_players(request))  # For the accuracy of someone who never opens a book.
    context = {
        "recent": lines[:shown],
        "older": lines[shown:],
        "page": page,
        "solo": [TableLine(table) for table in my_tables.read(my_tables.solo(phone)[:1], phone)],
        "deleted": [TableLine(table) for table in my_tables.deleted(phone)],
        "computers": {level: shown_name(level.title(), level) for level in LEVELS},
        "usual_night": NIGHT_WORDS["friends"][0],
        "password": bool(settings.HOST_PASSWORD),
        "may_host": console.may_host(request),
        "records": personal.records(phone_players(request)),
    }
    return render(request, "frontend/home.html", context)


@require_safe
@never_cache
@with_phone
def host(request: HttpRequest) -> HttpResponse:
    start = {"settings": asdict(NIGHTS["friends"]), "password": bool(settings.HOST_PASSWORD)}
    return render(request, "frontend/host.html", {"start": start, "may_host": console.may_host(request)})


@require_safe
@with_phone
def join(request: HttpRequest) -> HttpResponse:
    """Turn a typed code into an address. The table's own page says whether there is such a table."""
    screen, typed = "screen" in request.GET, request.GET.get("code", "")
    code = codes.normalise(typed)
    if len(code) == codes.LENGTH:
        return redirect("screen" if screen else "table", code)
    problem = _("A table’s code has %(length)s letters and digits, such as ABC234.") % {
        "length": codes.LENGTH
    }
    context = {
        "title": _("The big screen") if screen else _("Join a table"),
        "screen": screen,
        "typed": typed,
        "problem": problem if "code" in request.GET else None,
    }
    return render(request, "frontend/join.html", context)


@require_safe
@never_cache
@with_phone
def me(request: HttpRequest) -> HttpResponse:
    context = {"site": phone_url(request), "known": phone_players(request).exists()}
    return render(request, "frontend/home/me.html", context)


@require_safe
@with_phone
def recover(request: HttpRequest) -> HttpResponse:
    code = codes.normalise(request.GET.get("code", ""))
    return render(request, "frontend/home/recover.html", {"code": code, "contact": settings.CONTACT})


@require_safe
@with_phone
def console_link(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/home/console.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "undo_days": deletion.UNDO_DAYS,
        "backup_days": settings.BACKUP_DAYS if settings.BACKUP_EVERY_SECONDS else None,
        "cookie_days": requester.LIFE_DAYS,
    }
    return render(request, "frontend/home/privacy.html", context)
