"""Positions to practise on. These routes are for our own pages."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from ninja import Router

from games.book import personal
from games.identity import lookup
from games.reviews import backlog
from games.solver.review.puzzles import Puzzle
from games.web import requester
from games.web.api import common
from games.web.api.common import answer
from games.workers import solving

router = Router(tags=["practice"])

TIME_ZONES = timedelta(days=1)  # How far a true date anywhere can be from the server's.


@dataclass(frozen=True, slots=True)
class Practice:
    day: date
    positions: tuple[Puzzle, ...]


@dataclass(frozen=True, slots=True)
class Drill:
    mistakes: dict[str, Puzzle]  # The latest first, each under a name that stays the same.
    games_to_review: int


@router.get("/practice", response=Practice, summary="For our own pages: a day's positions")
async def practice(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """`day` is the phone's own date, so that a new day starts at its midnight. A wrong one gives today's."""
    today, address = timezone.now().date(), requester.address(request)
    day = day if day and abs(day - today) <= TIME_ZONES else today
    seed = salted_hmac("practice", day.isoformat(), algorithm="sha256").hexdigest()
    task = "games.solver.review.practice:positions"
    positions = await solving.study(task, seed, day.toordinal(), asker=address, keep=True)
    return answer(Practice(day, positions))


@router.get(
    "/practice/mistakes",
    response=Drill,
    summary="For our own pages: the costliest move from each of this phone's latest games",
)
def mistakes(request: HttpRequest) -> HttpResponse:
    players = personal.holder(lookup.players_with(common.digest(request)))
    waiting = backlog.ask_for(players)  # First, so that a game is in one answer or the other.
    return answer(Drill(personal.mistakes(players), waiting))
