"""The API as a whole: its routers, its documents, and its one shape of refusal."""

from functools import cache, cached_property
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import URLPattern, path, re_path
from django.utils.decorators import decorator_from_middleware
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser
from pydantic_core import from_json

from games.engine.errors import Invalid, Refusal
from games.engine.errors import gettext_noop as _
from games.protocol import commands, frames, parsing
from games.protocol.errors import NotFound
from games.tables.commands import CLIENT_FRAME
from games.web.api import calendar, console, moving, odds, play, practice, push, returning, review, tables
from games.web.api.book import figures, league, results
from games.web.api.common import CONFLICT, STATUSES, answer, refuse


class StrictJson(Parser):
    """The same parser as the socket's, with its bound on nesting."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body, allow_inf_nan=False)


class Api(NinjaAPI):
    def get_openapi_schema(self, **_options: Any) -> OpenAPISchema:
        return self._document

    @cached_property
    def _document(self) -> OpenAPISchema:
        """Made once, since it takes long and anyone may ask for it."""
        schema = super().get_openapi_schema()
        # Ninja would check a token before the body, and the contract wants `invalid` first.
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        # Declared on the routes, each would be a model for every status, built at every start.
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorFrame"}}}
        refusals = {
            status: {"description": HTTPStatus(status).phrase, "content": content}
            for status in sorted({*STATUSES.values(), CONFLICT, HttpResponseNotAllowed.status_code})
        }
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"] |= refusals
        return schema


api = Api(title="Shutbox", version="1", parser=StrictJson(), docs_url=None, urls_namespace="api")
for module in (
    tables,
    returning,
    moving,
    play,
    odds,
    figures,
    league,
    results,
    review,
    practice,
    console,
    push,
    calendar,
):
    api.add_router("", module.router)


@api.get("/frames.json", summary="A JSON Schema of the websocket's frames", response=dict[str, Any])
def frames_schema(request: HttpRequest) -> HttpResponse:
    return answer(_frames_document())


@cache
def _frames_document() -> object:
    return frames.json_schema(CLIENT_FRAME)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refuse(refusal, commands.id_in(request.body) if request.body else None)


@api.exception_handler(ValidationError)
def not_valid(request: HttpRequest, problem: ValidationError) -> HttpResponse:
    error = problem.errors[0]
    source, *place = error["loc"]
    if source == "body":  # Past the name of the view's argument, and a command's type.
        place = place[2 if request.path.endswith("/commands") else 1 :]
    return refused(request, parsing.invalid(error, place))


@api.exception_handler(HttpError)
def not_readable(request: HttpRequest, problem: HttpError) -> HttpResponse:
    return refuse(parsing.not_json())


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return refuse(NotFound(_("There is no such route.")))


class WrongMethod(MiddlewareMixin):
    """Ninja answers these in plain text, before any handler of ours."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        refusal = refuse(Invalid(_("This route takes %(methods)s."), methods=response["Allow"]))
        refusal.status_code, refusal["Allow"] = response.status_code, response["Allow"]
        return refusal


urls = api.urls
for route in urls[0]:
    assert isinstance(route, URLPattern)
    route.callback = decorator_from_middleware(WrongMethod)(route.callback)

urlpatterns = [path("", urls), re_path("", no_such_route)]
