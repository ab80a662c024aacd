"""A game's score sheet: a line for each player, and the rounds in blocks narrow enough for a page."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import Sum

from games.book import history
from games.book.history import Summary
from games.book.people import People
from games.models import Game, Player, Reopening, Round, Seat, Table, TakenDown, Turn

MOST_ROUNDS = 50
MOST_TURNS = 2000
ROUNDS_ACROSS = 5


class Column(NamedTuple):
    number: int  # Of the round; in a tug, of the turn.
    round: Round
    turns: dict[str, Turn]
    winners: list[str]


class Cell(NamedTuple):
    turn: Turn | None
    won: bool
    drawn: bool
    taken_down_by: str


class Entrant(NamedTuple):
    """One for each entry, since two that were merged later may have played side by side."""

    player: Player
    seat: Seat | None  # Once the game has ended.
    total: int


class Line(NamedTuple):
    entrant: Entrant
    cells: list[Cell]
    stage_total: int | None
    out: bool


@dataclass(frozen=True, slots=True)
class Block:
    columns: list[Column]
    lines: list[Line]
    stage: int | None = None
    tie_break: bool = False
    ends_stage: bool = False


class Sheet:
    """From round `first` on. The first block has the result, and the rounds too if they are few."""

    def __init__(self, summary: Summary, people: People, first: int) -> None:
        self.summary, self._people, game = summary, people, summary.game
        self._entrants = _entrants(summary, people)
        size = min(MOST_ROUNDS, max(MOST_TURNS // max(len(self._entrants), 1), ROUNDS_ACROSS))
        rounds = list(game.rounds.filter(number__gte=first).order_by("number")[: size + 1])
        # The first rounds of the other pages.
        self.earlier = max(first - size, 1) if first > 1 else None
        self.later = rounds.pop().number if len(rounds) > size else None
        self.latest = max(summary.rounds - 1, 0) // size * size + 1
        for ref in (ref for each in rounds for ref in each.seats if ref not in self._entrants):
            self._entrants[ref] = Entrant(people[ref], None, 0)
        marks = TakenDown.objects.filter(round__in=rounds)
        self._taken_down = {(mark.round_id, mark.ref, mark.score): mark.by for mark in marks}
        reopened = Reopening.objects.filter(round__in=rounds).values_list("round__number", "by").distinct()
        self.reopened = [(number, people[by].name) for number, by in sorted(reopened)]
        referee = game.referee
        self._stage_rounds = game.settings["format"]["rounds"] if referee.in_stages else None
        self.blocks = list(self._blocks(_columns(game, rounds)))
        alone = self.blocks and not (self.blocks[0].stage or self.blocks[0].tie_break or self.blocks[1:])
        columns = self.blocks.pop().columns if alone else []
        self.result = Block(columns, [self._line(ref, columns) for ref in self._entrants])
        self.counts_wins = referee.scored and not referee.adds_up
        self.shows_wins = self.counts_wins and bool(game.ended_at) and summary.rounds > 1
        self.shows_totals = referee.scored and not referee.in_stages and len(columns) != 1

    def _blocks(self, columns: list[Column]) -> Iterator[Block]:
        for (stage, tie_break), group in groupby(columns, self._part):
            part = list(group)
            for start in range(0, len(part), ROUNDS_ACROSS):
                shown = part[start : start + ROUNDS_ACROSS]
                seated = {ref for column in shown for ref in column.round.seats}
                whole = shown[-1] is part[-1] and part[-1].round.finished and len(part) == self._stage_rounds
                summed = part if stage and whole else None
                lines = [self._line(ref, shown, summed) for ref in self._entrants if ref in seated]
                yield Block(shown, lines, stage, tie_break, ends_stage=bool(summed))

    def _part(self, column: Column) -> tuple[int | None, bool]:
        if column.round.tie_break or not self._stage_rounds:
            return None, column.round.tie_break
        return (column.number - 1) // self._stage_rounds + 1, False

    def _line(self, ref: str, columns: list[Column], stage: list[Column] | None = None) -> Line:
        total = sum(column.turns[ref].score for column in stage if ref in column.turns) if stage else None
        out = any(column.turns[ref].knocked_out for column in columns if ref in column.turns)
        return Line(self._entrants[ref], [self._cell(ref, column) for column in columns], total, out)

    def _cell(self, ref: str, column: Column) -> Cell:
        turn = column.turns.get(ref)
        by = turn and self._taken_down.get((turn.round_id, ref, turn.score))
        return Cell(turn, ref in column.winners, len(column.winners) > 1, self._people[by].name if by else "")


def sheet(table: Table, people: People, number: int, first: int = 1) -> Sheet | None:
    found = history.page(table, people, size=1, before=number + 1).items
    return Sheet(found[0], people, first) if found and found[0].game.number == number else None


def _entrants(summary: Summary, people: People) -> dict[str, Entrant]:
    """The best first."""
    game = summary.game
    if game.ended_at:
        seats = game.seats.select_related("player").order_by("place", "order")
        return {seat.player.ref: Entrant(people[seat.player_id], seat, seat.total) for seat in seats}
    turns = Turn.objects.filter(round__game=game, round__finished=True, round__tie_break=False)
    totals = turns.values_list("player__ref").annotate(total=Sum("score")).order_by("total", "player__ref")
    return {ref: Entrant(people[ref], None, total) for ref, total in totals}


def _columns(game: Game, rounds: list[Round]) -> list[Column]:
    turns = list(Turn.objects.filter(round__in=rounds).select_related("player").order_by("number"))
    if not game.referee.scored:
        return [
            Column(
                turn.number,
                rounds[0],
                {turn.player.ref: turn},
                rounds[0].winners if turn is turns[-1] else [],
            )
            for turn in turns
        ]
    columns = {each.id: Column(each.number, each, {}, each.winners) for each in rounds}
    for turn in turns:
        columns[turn.round_id].turns[turn.player.ref] = turn
    return list(columns.values())
