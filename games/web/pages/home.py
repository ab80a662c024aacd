"""The front door: the ways to a table, and the tables that this phone has been at."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.book import personal
from games.engine.settings import Format, Settings
from games.identity import codes
from games.models import Commit, Player, Table
from games.web.levels import LEVELS
from games.web.pages.common import phone_players, with_phone

RECENT_TABLES = 4
MOST_TABLES = 100
MOST_NAMES = 6


@dataclass(frozen=True, slots=True)
class KnownTable:
    code: str
    used: datetime
    names: list[str]

    @property
    def when(self) -> str:
        if timezone.now() - self.used < timedelta(minutes=1):
            return _("just now")
        return _("%(time)s ago") % {"time": timesince(self.used, depth=1)}


@require_safe
@never_cache
@with_phone
def home(request: HttpRequest) -> HttpResponse:
    players = phone_players(request)
    tables = _known_tables(players)
    context = {
        "recent": tables[:RECENT_TABLES],
        "older": tables[RECENT_TABLES:],
        "levels": LEVELS,
        "records": personal.records(players),
    }
    return render(request, "frontend/home.html", context)


@require_safe
@with_phone
def host(request: HttpRequest) -> HttpResponse:
    # At a real box people play on for the evening, and would not want to start each round by hand.
    scorekeeping = Settings(real_dice=True, format=Format(rounds=None))
    settings = scorekeeping if "real" in request.GET else Settings()
    start = {"settings": asdict(settings), "seated": request.GET.get("seated") != "0"}
    return render(request, "frontend/host.html", {"start": start})


@require_safe
@with_phone
def join(request: HttpRequest) -> HttpResponse:
    """Turn a typed code into an address. The table's own page says whether there is such a table."""
    screen, typed = "screen" in request.GET, request.GET.get("code", "")
    code = codes.normalise(typed)
    if len(code) == codes.LENGTH and code.isascii() and code.isalnum():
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


def _known_tables(players: QuerySet[Player]) -> list[KnownTable]:
    """The last used first."""
    latest = Commit.objects.filter(table=OuterRef("pk")).order_by("-version").values("at")[:1]
    members = Player.objects.exclude(status=Player.Status.REMOVED).order_by("pk")[:MOST_NAMES]
    tables = (
        Table.objects.filter(pk__in=players.values("table"))
        .only("code")
        .annotate(used_ms=Subquery(latest))
        .prefetch_related(Prefetch("players", members, to_attr="members"))
        .order_by("-used_ms")
    )
    return [
        KnownTable(
            table.code,
            datetime.fromtimestamp(table.used_ms / 1000, UTC),
            [player.name for player in table.members],
        )
        for table in tables[:MOST_TABLES]
    ]


urlpatterns = [
    path("", home, name="home"),
    path("host", host, name="host"),
    path("join", join, name="join"),
]
