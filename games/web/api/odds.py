"""The odds of a box, for a host who is choosing its rules."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field
from typing_extensions import TypedDict

from games import limits, solving
from games.engine.rules import OneDie, Pay, Rules, Scoring
from games.engine.settings import Format, Settings, usual_limit
from games.web import asking
from games.web.api.common import REFUSALS, answer

router = Router(tags=["odds"])


class RulesQuery(Schema):
    tiles: int = 9
    start: str = Field("", pattern=r"^([0-9]{1,2}(,[0-9]{1,2}){0,23})?$", description="Such as 4,5,6")
    pay: Pay = "any"
    one_die: OneDie = "high_shut"
    scoring: Scoring = "sum"


class BoxOdds(TypedDict):
    shut_chance: float
    mean_score: float
    knockout_limit: int
    race_limit: int


@router.get("/odds", response={200: BoxOdds, **REFUSALS}, summary="The odds of a box, with best play")
async def odds(request: HttpRequest, query: Query[RulesQuery]) -> HttpResponse:
    start = tuple(sorted(map(int, query.start.split(",")))) if query.start else None
    rules = Rules(query.tiles, start, query.pay, query.one_die, query.scoring)
    limits.SOLVES.spend(asking.address(request))
    found = await solving.odds(rules)
    body: BoxOdds = {
        "shut_chance": found.shut_chance,
        "mean_score": found.mean_score,
        "knockout_limit": usual_limit(Settings(rules, Format("knockout")), found.mean_score),
        "race_limit": usual_limit(Settings(rules, Format("race")), found.mean_score),
    }
    return answer(body)
