"""Past games, and who won them."""

from dataclasses import dataclass

from django.db.models import Count, OuterRef, Subquery

from games.book.paging import Page
from games.book.people import People
from games.models import Game, Player, Round, Seat, Table


@dataclass(frozen=True, slots=True)
class Summary:
    game: Game
    rounds: int  # The number of finished rounds.
    seats: int  # 0 until the game ends.
    firsts: list[tuple[Player, Seat]]  # The seats in first place.

    @property
    def winners(self) -> list[str]:
        return [player.name for player, seat in self.firsts if seat.result in ("win", "draw")]

    @property
    def has_review(self) -> bool:
        return bool(self.game.ended_at and self.seats and not self.game.real_dice)


def page(table: Table, people: People, *, size: int, before: int | None = None) -> Page[Summary]:
    games = table.games.filter(number__lt=before) if before else table.games.all()
    last_round = Round.objects.filter(game=OuterRef("pk"), finished=True).order_by("-number")
    found = list(games.annotate(played=Subquery(last_round.values("number")[:1])).order_by("-number")[:size])
    seats = Seat.objects.filter(game__in=[game.id for game in found])
    counts = dict(seats.values_list("game").annotate(Count("pk")))
    summaries = {game.id: Summary(game, game.played or 0, counts.get(game.id, 0), []) for game in found}
    for seat in seats.filter(place=1).order_by("order"):
        summaries[seat.game_id].firsts.append((people[seat.player_id], seat))
    return Page(list(summaries.values()), found[-1].number if found and found[-1].number > 1 else None)
