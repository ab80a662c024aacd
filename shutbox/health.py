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

# Writes that need room on the disk, and leave nothing behind.
TRIAL_WRITES = {
    "sqlite": "PRAGMA user_version = 0",
    "postgresql": "CREATE TEMPORARY TABLE trial ON COMMIT DROP AS SELECT generate_series(1, 1000)",
}
FULL_FOR_SECONDS = 3  # How long /healthz fails after PostgreSQL reports a full disk.

DAMAGED = Gauge("shutbox_database_damaged", "1 once this process has found the database damaged.")
DAMAGED.set_function(lambda: damage.state.damaged)


class ProbeMiddleware(MiddlewareMixin):
    """Lets health probes use any Host header, since platforms probe under names of their own."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info in ("/healthz", "/livez"):
            request.META["HTTP_HOST"] = "localhost"


def healthz(request: HttpRequest) -> HttpResponse:
    """Readiness: whether moves can be stored. Redis and backups do not fail it, since play needs neither."""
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


@ttl_cache(ttl=0.2)  # Cached, since anyone may ask and must not be able to keep the disk busy.
def _try_a_write() -> None:
    with connection.cursor() as cursor:
        cursor.execute(TRIAL_WRITES[connection.vendor])


def livez(request: HttpRequest) -> HttpResponse:
    """Liveness, for a proxy. It ignores the database: in an outage our error page beats the proxy's."""
    return HttpResponse("ok\n", content_type="text/plain")


def metrics(request: HttpRequest) -> HttpResponse:
    """Prometheus metrics, behind a token rather than an address: through a proxy, everyone looks local."""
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
