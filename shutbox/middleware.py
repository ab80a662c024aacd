"""What every page gets: compression, and a plain answer when the proxy or the database is at fault."""

import logging
import math
import time

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.protocol.errors import database_away
from games.realtime.origins import is_ours
from games.refusals import explain
from games.web.api.common import refuse

logger = logging.getLogger(__name__)


class CompressionMiddleware(GZipMiddleware):
    """Compresses, except where the compressed length could give a secret away (BREACH).

    Answers to a POST carry tokens, and another site could measure the requests that it causes.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.method != "GET" or request.headers.get("Sec-Fetch-Site") == "cross-site":
            return response
        return super().process_response(request, response)


class HostHeaderMiddleware(MiddlewareMixin):
    """Behind a proxy that changes Host, our pages look foreign, and would get seats that no phone holds."""

    logged_at = -math.inf  # On the class, since sync and async views each have an instance.

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        origin, host = request.META.get("HTTP_ORIGIN", ""), request.META.get("HTTP_HOST", "")
        if request.method != "POST" or "://" not in origin or "HTTP_AUTHORIZATION" in request.META:
            return None
        from_a_page = request.META.get("HTTP_REFERER", "").startswith(f"{origin}/")
        port_dropped = origin.partition("://")[2].rpartition(":")[0] == host
        bare_proxy = getattr(request, "scope", {}).get("http_version") == "1.0"
        if is_ours(origin, host) or not (from_a_page or port_dropped or bare_proxy):
            return None
        refusal = Invalid(
            _(
                "This page is at %(origin)s, but the Host header reached the server as %(host)s. Whoever "
                "runs it must have the proxy pass Host on unchanged, or set SHUTBOX_PUBLIC_URL."
            ),
            origin=origin[:100],
            host=host[:100],
        )
        if time.monotonic() - self.logged_at > 60:
            HostHeaderMiddleware.logged_at = time.monotonic()
            logger.warning("A request was refused. %s", refusal)
        if request.path.startswith("/api/"):
            return refuse(refusal)
        return HttpResponse(explain(refusal), "text/plain; charset=utf-8", status=403)


class DatabaseAwayMiddleware(MiddlewareMixin):
    """An outage is a 503 that asks for another try, not a crash."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.warning("The database did not answer a request: %s", exception)
        if request.path.startswith("/api/"):
            return refuse(database_away())
        page = render_to_string("503.html", {"message": explain(database_away())})
        return HttpResponse(page, status=503, headers={"Retry-After": "2"})
