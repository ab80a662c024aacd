"""A game's record, the solver's review of it, and each player's lesson."""

import gzip
from typing import Annotated

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from ninja import Path, Router
from pydantic import Field

from games import database
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.table.state import Table
from games.identity import lookup, states
from games.models import Appraisal, Game
from games.protocol.record import Record
from games.reviews import recorded, solved
from games.solver.results import Review
from games.solver.review.puzzles import Lesson
from games.storage import records, row_keys
from games.web import requester
from games.web.api import common
from games.web.api.common import answer, raw_answer
from games.web.api.downloads import download

router = Router(tags=["review"])

Ref = Annotated[str, Field(pattern=r"^p[0-9]{1,7}$")]


@router.get("/tables/{code}/games/{number}", response=Record, summary="A game's record")
async def record(request: HttpRequest, code: str, number: int) -> HttpResponseBase:
    address = requester.address(request)
    game, table = await database.run_long(_find, request, code, number, share=address)
    if not recorded.can_be_kept(game):
        return download(request, game.table_id, records.chunks(game.table_id, number), "application/json")
    return await _gzipped_answer(request, (await recorded.record(game)).gzipped(table.players))


@router.get(
    "/tables/{code}/games/{number}/review",
    response=Review,
    summary="A finished game's chances, step by step, and each player's luck and choices",
)
async def review(request: HttpRequest, code: str, number: int) -> HttpResponse:
    address = requester.address(request)
    game = await database.run_long(_finished_game, request, code, number, share=address)
    return await _gzipped_answer(request, await solved.review(game))


@router.get(
    "/tables/{code}/games/{number}/lessons/{player}",
    response=Lesson,
    summary="For our own pages: a person's luck in a finished game, and their costliest move",
)
async def lesson(request: HttpRequest, code: str, number: int, player: Path[Ref]) -> HttpResponse:
    address = requester.address(request)
    game = await database.run_long(_finished_game, request, code, number, share=address)
    if not game.reviewed:
        await solved.review(game)
    own = Appraisal.objects.filter(seat=row_keys.seat(game.pk, player)).values_list("lesson", flat=True)
    return answer(await database.run(own.first, share=address) or Lesson())


def _find(request: HttpRequest, code: str, number: int) -> tuple[Game, Table]:
    found = lookup.readable(code, common.digest(request), requester.address(request))
    game = records.find(found.row.pk, number)
    # A later game is in play, so the state read may be from before this one ended.
    if game.last_version is not None and found.state.playing:
        return game, states.as_of(game.table_id, game.last_version)
    return game, found.state


def _finished_game(request: HttpRequest, code: str, number: int) -> Game:
    game = records.find(common.find_table(request, code).pk, number)
    if game.ended_at is None:  # A review would be a hint, and the table may allow none.
        raise Illegal(_("This game is still being played. Its review opens when it ends."))
    if game.real_dice:
        raise Illegal(_("A game played with real dice has no review."))
    return game


async def _gzipped_answer(request: HttpRequest, packed: bytes) -> HttpResponse:
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response = raw_answer(packed)
        response["Content-Encoding"] = "gzip"
    else:
        response = raw_answer(
            await database.run_long(gzip.decompress, packed, share=requester.address(request))
        )
    response["Vary"] = "Accept-Encoding"
    return response
