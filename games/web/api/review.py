"""The solver's review of a finished game, and each player's lesson from it."""

import asyncio
import gzip
from typing import Annotated

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from ninja import Path, Router
from pydantic import Field

from games.book import reviews
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.models import Appraisal, Game
from games.solver.results import Review
from games.solver.review.puzzles import Lesson
from games.storage import records, row_keys
from games.web import asking
from games.web.api import common
from games.web.api.common import answer, raw_answer

router = Router(tags=["review"])

Ref = Annotated[str, Field(pattern=r"^p[0-9]{1,7}$")]


@router.get(
    "/tables/{code}/games/{number}/review",
    response=Review,
    summary="A finished game's chances, step by step, and each player's luck and choices",
)
async def review(request: HttpRequest, code: str, number: int) -> HttpResponse:
    game = await sync_to_async(_finished_game)(request, code, number)
    packed = await reviews.review(game, asking.address(request))
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response = raw_answer(packed)
        response["Content-Encoding"] = "gzip"
    else:
        response = raw_answer(await asyncio.to_thread(gzip.decompress, packed))
    response["Vary"] = "Accept-Encoding"
    return response


@router.get(
    "/tables/{code}/games/{number}/lessons/{player}",
    response=Lesson,
    summary="For our own pages: a person's luck in a finished game, and their costliest move",
)
async def lesson(request: HttpRequest, code: str, number: int, player: Path[Ref]) -> HttpResponse:
    game = await sync_to_async(_finished_game)(request, code, number)
    if not game.reviewed:
        await reviews.review(game, asking.address(request))
    own = Appraisal.objects.filter(seat=row_keys.seat(game.pk, player))
    return answer(await own.values_list("lesson", flat=True).afirst() or Lesson())


def _finished_game(request: HttpRequest, code: str, number: int) -> Game:
    game = records.find(common.find_table(request, code).pk, number)
    if game.ended_at is None:  # It would be a hint, at a table that may allow none.
        raise Illegal(_("This game is still being played. Its review opens when it ends."))
    if game.real_dice:
        raise Illegal(_("A game played with real dice has no review."))
    connection.close()  # Or it would be kept from the pool for as long as the solver takes.
    return game
