"""What pages share: knowing the phone, and finding the table."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path
from django.views.decorators.common import no_append_slash

from games import models
from games.engine.errors import Refusal, TableLocked
from games.identity import codes, credentials, lookup
from games.protocol.errors import RateLimited
from games.refusals import explain
from games.web import requester
from games.web.address import phone_url
from games.web.requester import give_cookie, phone_digest

View = Callable[..., HttpResponseBase]


def phone_players(request: HttpRequest) -> QuerySet[models.Player]:
    return lookup.players_with(phone_digest(request))


def with_phone(view: View) -> View:
    """Give the phone its cookie, or renew it."""

    @wraps(view)
    def wrapped(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponseBase:
        response = view(request, *arguments, **named)
        # Another site's POST or embedded request arrives without the cookie, and must not replace it.
        if (secret := credentials.phone_secret(request.COOKIES)) or _is_visit(request):
            give_cookie(request, response, secret or credentials.new_secret())
        return response

    return wrapped


def _is_visit(request: HttpRequest) -> bool:
    return request.method == "GET" and request.headers.get("Sec-Fetch-Dest", "document") == "document"


def table_page(view: View) -> View:
    """Decorate a view to take the table in place of its code, if this phone may read it."""

    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **named: Any) -> HttpResponseBase:
        try:
            found = lookup.readable(code, phone_digest(request), requester.address(request))
        except Refusal as refusal:
            response = _refused(request, code, refusal)
        else:
            vars(request)["found"] = found
            same_code = found.row.code == code
            response = view(request, found.row, **named) if same_code else _same_page(request, found.row.code)
        response["X-Robots-Tag"] = "noindex"
        return response

    return with_phone(wrapped)


def found_by(request: HttpRequest) -> lookup.Readable:
    """The table's state and this phone's players, from `table_page`. Templates have `request.found`."""
    return cast(lookup.Readable, vars(request)["found"])


def _refused(request: HttpRequest, code: str, refusal: Refusal) -> HttpResponseBase:
    context = {"message": explain(refusal), "code": codes.normalise(code)}
    if isinstance(refusal, TableLocked):
        # The big screen's own script asks to be let in, and waits without leaving full screen.
        on_screen = request.resolver_match is not None and request.resolver_match.url_name == "screen"
        template = "frontend/screen.html" if on_screen else "frontend/locked.html"
        return render(request, template, context | {"site": phone_url(request)}, status=403)
    if new_code := lookup.new_code_for(code, phone_digest(request)):
        return _same_page(request, new_code)
    status = 429 if isinstance(refusal, RateLimited) else 404
    return render(request, "frontend/no_table.html", context, status=status)


@no_append_slash
def without_slash(request: HttpRequest, page: str) -> HttpResponseBase:
    """Redirect away a trailing slash, which people and chat apps add."""
    page = "/" + page.rstrip("/")
    if not is_valid_path(page):
        raise Http404
    return _go_to(request, escape_uri_path(page))


def _same_page(request: HttpRequest, code: str) -> HttpResponseBase:
    match = request.resolver_match
    assert match is not None
    return _go_to(request, reverse(match.view_name, kwargs=match.kwargs | {"code": code}))


def _go_to(request: HttpRequest, path: str) -> HttpResponseBase:
    return redirect(f"{path}?{request.GET.urlencode()}" if request.GET else path)
