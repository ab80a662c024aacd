"""The odds of a box, for a host who is choosing its rules."""

import dataclasses
from typing import Any, get_args

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field, create_model
from typing_extensions import TypedDict

from games.engine.rules import Rules, Tiles
from games.engine.settings import Format, Settings, usual_limit
from games.web import requester
from games.web.api.common import answer
from games.workers import solving

router = Router(tags=["odds"])


def _parameter(rule: dataclasses.Field[Any]) -> tuple[Any, Any]:
    if Tiles in get_args(rule.type):
        return str, Field("", pattern=r"^([0-9]{1,2}(,[0-9]{1,2}){0,23})?$", description="Such as 4,5,6")
    return rule.type, Field(rule.default, description=rule.metadata.get("description"))


_PARAMETERS: dict[str, Any] = {rule.name: _parameter(rule) for rule in dataclasses.fields(Rules)}
RulesQuery = create_model("RulesQuery", __base__=Schema, **_PARAMETERS)


class BoxOdds(TypedDict):
    shut_chance: float
    mean_score: float
    knockout_limit: int
    race_limit: int


@router.get("/odds", response=BoxOdds, summary="The odds of a box, with best play")
async def odds(request: HttpRequest, query: Query[RulesQuery]) -> HttpResponse:
    rules = Rules(**{name: _value(name, given) for name, given in dict(query).items()})
    address = requester.address(request)
    found = await solving.odds(rules, asker=address)
    body: BoxOdds = {
        "shut_chance": found.shut_chance,
        "mean_score": found.mean_score,
        "knockout_limit": usual_limit(Settings(rules, Format("knockout")), found.mean_score),
        "race_limit": usual_limit(Settings(rules, Format("race")), found.mean_score),
    }
    return answer(body)


def _value(name: str, given: Any) -> Any:
    if _PARAMETERS[name][0] is str:
        return tuple(sorted(map(int, given.split(",")))) if given else None
    return given
