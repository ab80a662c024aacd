"""The solver's review of a finished game."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import limits, solving
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.protocol.record import Record
from games.solver.results import Review
from games.storage import records
from games.web import asking
from games.web.api import common
from games.web.api.common import REFUSALS, answer

router = Router(tags=["review"])


@router.get(
    "/tables/{code}/games/{number}/review",
    response={200: Review, **REFUSALS},
    summary="A finished game's chances, step by step, and each player's luck and choices",
)
async def review(request: HttpRequest, code: str, number: int) -> HttpResponse:
    record = await sync_to_async(_record)(request, code, number)
    if record.seed is None:  # It would be a hint, at a table that may allow none.
        raise Illegal(_("This game is still being played. Its review opens when it ends."))
    limits.SOLVES.spend(asking.address(request))
    return answer(await solving.review(record.settings, record.events))


def _record(request: HttpRequest, code: str, number: int) -> Record:
    return records.record(common.find_table(request, code).pk, number)
