"""What monitors ask of a process: /healthz, /livez and /metrics."""

import logging
import time

from cachetools.func import ttl_cache
from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest

from shutbox.operations import damage
from shutbox.operations.backups import schedule
from shutbox.postgres import watch

logger = logging.getLogger(__name__)

# Each needs room on the disk, and leaves nothing behind.
TRIAL_WRITES = {
    "sqlite": "PRAGMA user_version = 0",
    "postgresql": "CREATE TEMPORARY TABLE trial ON COMMIT DROP AS SELECT generate_series(1, 1000)",
}
FULL_FOR_SECONDS = 3  # After PostgreSQL has said so of any write.

DAMAGED = Gauge("shutbox_database_damaged", "1 once this process has found the database damaged.")
DAMAGED.set_function(lambda: damage.state.damaged)


class ProbeMiddleware(MiddlewareMixin):
    """A platform probes under a host name of its own. Neither answer depends on the name, so any will do."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info in ("/healthz", "/livez"):
            request.META["HTTP_HOST"] = "localhost"


def healthz(request: HttpRequest) -> HttpResponse:
    """Neither Redis nor a failed backup fails it: play goes on without them."""
    if damage.state.damaged:
        words = "The database is damaged. The server's log says how to restore a backup.\n"
        return HttpResponse(words, content_type="text/plain", status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        _try_a_write()
    except Error as error:
        logger.warning("The health check failed: %s", error)
        return HttpResponse("The database cannot store moves.\n", content_type="text/plain", status=503)
    if time.monotonic() - watch.disk_full_at < FULL_FOR_SECONDS:
        return HttpResponse("The database's disk is full.\n", content_type="text/plain", status=503)
    words = "ok, but the last backup failed. The server's log says why" if schedule.status.failing else "ok"
    return HttpResponse(f"{words}\n", content_type="text/plain")


@ttl_cache(ttl=0.2)  # Anyone may ask, and must not keep the disk busy by it.
def _try_a_write() -> None:
    with connection.cursor() as cursor:
        cursor.execute(TRIAL_WRITES[connection.vendor])


def livez(request: HttpRequest) -> HttpResponse:
    """For a proxy. While the database is away, players are better off with our answer than with its error."""
    return HttpResponse("ok\n", content_type="text/plain")


def metrics(request: HttpRequest) -> HttpResponse:
    """Behind a token, not an address: through a proxy, the whole internet can look local."""
    token = settings.METRICS_TOKEN
    if not token:
        return HttpResponse("Metrics are off.\n", content_type="text/plain", status=404)
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpResponse("Send the metrics token.\n", "text/plain", status=401, headers=challenge)
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


urlpatterns = [
    path(view.__name__, require_safe(never_cache(view)), name=view.__name__)
    for view in (healthz, livez, metrics)
]
