"""Past games and their score sheets."""

from dataclasses import dataclass, field

from django.db.models import OuterRef, Subquery, Sum

from games.book.paging import Page
from games.book.people import People
from games.models import Game, Player, Round, Seat, Table, Turn

SHEET_ROUNDS = 50


@dataclass(frozen=True, slots=True)
class Summary:
    game: Game
    rounds: int  # Finished ones.
    seats: list[tuple[Player, Seat]]  # Empty until the game ends.

    @property
    def winners(self) -> list[Player]:
        return [player for player, seat in self.seats if seat.result in ("win", "draw")]

    @property
    def has_review(self) -> bool:
        return bool(self.game.ended_at and self.seats and not self.game.real_dice)


@dataclass(frozen=True, slots=True)
class Cell:
    turn: Turn | None
    won: bool


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # Of the round; in a tug, of the turn.
    finished: bool
    drawn: bool
    cells: list[Cell]


@dataclass(slots=True)
class Sheet:
    summary: Summary
    players: list[Player] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)  # Of the whole game's finished rounds.
    rows: list[Row] = field(default_factory=list)
    earlier: int | None = None  # The first rounds of the pages on either side.
    later: int | None = None

    @property
    def latest(self) -> int:
        return max(self.summary.rounds - 1, 0) // SHEET_ROUNDS * SHEET_ROUNDS + 1


def page(table: Table, people: People, *, size: int, before: int | None = None) -> Page[Summary]:
    games = table.games.filter(number__lt=before) if before else table.games.all()
    last_round = Round.objects.filter(game=OuterRef("pk"), finished=True).order_by("-number")
    found = list(games.annotate(played=Subquery(last_round.values("number")[:1])).order_by("-number")[:size])
    summaries = {game.id: Summary(game, game.played or 0, []) for game in found}
    for seat in Seat.objects.filter(game__in=list(summaries)).order_by("order"):
        summaries[seat.game_id].seats.append((people[seat.player_id], seat))
    return Page(list(summaries.values()), found[-1].number if found and found[-1].number > 1 else None)


def sheet(table: Table, people: People, number: int, first: int = 1) -> Sheet | None:
    """A game's scores from round `first` on, or None if there is no such game."""
    found = page(table, people, size=1, before=number + 1).items
    if not found or found[0].game.number != number:
        return None
    game = found[0].game
    rounds = list(game.rounds.filter(number__gte=first).order_by("number")[: SHEET_ROUNDS + 1])
    result = Sheet(found[0], earlier=max(first - SHEET_ROUNDS, 1) if first > 1 else None)
    if len(rounds) > SHEET_ROUNDS:
        result.later = rounds.pop().number
    # A column to each entry, since two that were merged later may have played side by side.
    scored = Turn.objects.filter(round__game=game, round__finished=True).values_list("player__ref")
    totals: dict[str, int] = dict(scored.annotate(Sum("score")))
    refs = list(dict.fromkeys([*(ref for each in rounds for ref in each.seats), *sorted(totals)]))
    result.players = [people[ref] for ref in refs]
    result.totals = [totals.get(ref, 0) for ref in refs]
    turns = list(Turn.objects.filter(round__in=rounds).select_related("player").order_by("number"))
    result.rows = (_tug_rows if game.kind == "tug" else _rows)(rounds, turns, refs)
    return result


def _rows(rounds: list[Round], turns: list[Turn], refs: list[str]) -> list[Row]:
    played = {(turn.round_id, turn.player.ref): turn for turn in turns}
    return [
        Row(
            each.number,
            each.finished,
            len(each.winners) > 1,
            [Cell(played.get((each.id, ref)), ref in each.winners) for ref in refs],
        )
        for each in rounds
    ]


def _tug_rows(rounds: list[Round], turns: list[Turn], refs: list[str]) -> list[Row]:
    winners = rounds[0].winners if rounds else []

    def cell(turn: Turn, ref: str) -> Cell:
        own = turn.player.ref == ref
        return Cell(turn if own else None, own and turn is turns[-1] and ref in winners)

    return [Row(turn.number, True, False, [cell(turn, ref) for ref in refs]) for turn in turns]
