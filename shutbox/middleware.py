"""What every page gets: compression, and a plain answer while the database is away."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.protocol.errors import database_away
from games.protocol.frames import explain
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
