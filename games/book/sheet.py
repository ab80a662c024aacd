"""A game's score sheet: where everyone stands, then the rounds in blocks narrow enough for a phone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from games.book import history
from games.book.history import Summary
from games.book.money.ledger import VOID
from games.book.people import People
from games.book.recalls import recalled
from games.book.units import Unit
from games.engine import game as engine
from games.engine.events import KITTY
from games.models import Game, LedgerEntry, Player, Reopening, Round, Table, TakenDown, Turn

MOST_ROUNDS = 48
MOST_TURNS = 2000
ROUNDS_ACROSS = 3


class Column(NamedTuple):
    number: int  # The round's number or, in a tug, the turn's.
    round: Round
    turns: dict[str, Turn]
    winners: list[str]


class Cell(NamedTuple):
    turn: Turn | None
    won: bool
    drawn: bool
    taken_down_by: str
    total: int | None  # The running total for the game, or for a cup's stage. None if not shown.
    money: int  # Won or lost in this round's own pool.


class Entrant(NamedTuple):
    """A row of the sheet. Merged entries keep a row each, since they may have played side by side."""

    player: Player
    place: int | None  # None before any round has ended, and in a game that was ended early.
    total: int
    rounds_won: float
    money: int  # In the whole game so far.


class Line(NamedTuple):
    entrant: Entrant
    cells: list[Cell]
    out: bool


@dataclass(frozen=True, slots=True)
class Block:
    columns: list[Column]
    lines: list[Line]
    stage: int | None = None
    tie_break: bool = False


class Act(NamedTuple):
    """What one person did to another's seat, or to the game."""

    round: int
    act: str
    by: str
    name: str


class Sheet:
    """One page of a sheet, from round `first`. `playing` is the engine's game, if it has not ended."""

    def __init__(self, summary: Summary, people: People, first: int, playing: engine.Game | None) -> None:
        self.summary, self._people, game = summary, people, summary.game
        referee, stakes = game.referee, game.settings["stakes"]
        self.unit = Unit(stakes["unit"], stakes["decimals"])
        self._stage_rounds = game.settings["format"]["rounds"] if referee.in_stages else None
        money = dict(_booked(game).values_list("player__ref").annotate(Sum("amount")))
        self._entrants = _so_far(game, playing, people, money) if playing else _final(game, people, money)
        rounds = self._page(first)
        for ref in (ref for each in rounds for ref in each.seats if ref not in self._entrants):
            self._entrants[ref] = Entrant(people[ref], None, 0, 0, money.get(ref, 0))

        columns = _columns(game, rounds)
        single = bool(game.ended_at) and summary.rounds <= 1 and len(columns) == 1 and not referee.in_stages
        counted = referee.scored and not single
        self._totals = self._running_totals(columns) if counted and self._stage_rounds != 1 else {}
        by_round = _booked(game).filter(round__in=rounds if counted else ())
        sums = by_round.values_list("round", "player__ref").annotate(Sum("amount"))
        self._money = {(round_id, ref): amount for round_id, ref, amount in sums}
        marks = TakenDown.objects.filter(round__in=rounds)
        self._taken_down = {(mark.round_id, mark.ref, mark.score): mark.by for mark in marks}

        self.blocks = [] if single else list(self._blocks(columns))
        shown = columns if single else []
        self.result = Block(shown, [self._line(ref, shown) for ref in self._entrants])
        self.counts_wins = referee.scored and not referee.adds_up and not single
        self.shows_totals = counted and not referee.in_stages
        self.shows_money, self.has_round_money = bool(money), any(self._money.values())
        self.in_pools = -sum(money.values())
        self.kitty, self.to_kitty = people.kitty, money.get(KITTY, 0)
        self.interventions = _interventions(game, people, first, self.later)
        reopened = Reopening.objects.filter(round__in=rounds).values_list("round__number", "by").distinct()
        self.reopened = [(number, people[by].name) for number, by in sorted(reopened)]

    def _page(self, first: int) -> list[Round]:
        """Fetch this page's rounds, and set `earlier`, `later` and `latest` for the paging links."""
        blocks = MOST_TURNS // (max(len(self._entrants), 1) * ROUNDS_ACROSS)
        size = min(MOST_ROUNDS, max(blocks, 1) * ROUNDS_ACROSS)
        ended = self.summary.game.rounds.filter(number__gte=first, ended_at__isnull=False)
        rounds = list(ended.order_by("number")[: size + 1])
        self.earlier = max(first - size, 1) if first > 1 else None
        self.later = rounds.pop().number if len(rounds) > size else None
        self.latest = max(self.summary.rounds - 1, 0) // size * size + 1
        return rounds

    def _running_totals(self, columns: list[Column]) -> dict[tuple[str, str], int]:
        """Running totals, by (round id, ref). Tie-breaks and unfinished rounds add nothing."""
        if not columns:
            return {}
        start = self._counted_from(columns[0].number)
        before = _counted_turns(self.summary.game).filter(round__number__range=(start, columns[0].number - 1))
        totals = Counter(dict(before.values_list("player__ref").annotate(Sum("score"))))
        found: dict[tuple[str, str], int] = {}
        for column in columns:
            if column.number == self._counted_from(column.number):
                totals.clear()
            if column.round.finished and not column.round.tie_break:
                totals.update({ref: turn.score for ref, turn in column.turns.items()})
                found |= {(column.round.id, ref): totals[ref] for ref in column.turns}
        return found

    def _counted_from(self, number: int) -> int:
        """The first round of the total that this round adds to."""
        return number - (number - 1) % self._stage_rounds if self._stage_rounds else 1

    def _blocks(self, columns: list[Column]) -> Iterator[Block]:
        for (stage, tie_break), group in groupby(columns, self._part):
            part = list(group)
            for start in range(0, len(part), ROUNDS_ACROSS):
                shown = part[start : start + ROUNDS_ACROSS]
                seated = {ref for column in shown for ref in column.round.seats}
                lines = [self._line(ref, shown) for ref in self._entrants if ref in seated]
                yield Block(shown, lines, stage, tie_break)

    def _part(self, column: Column) -> tuple[int | None, bool]:
        if column.round.tie_break or not self._stage_rounds:
            return None, column.round.tie_break
        return (column.number - 1) // self._stage_rounds + 1, False

    def _line(self, ref: str, columns: list[Column]) -> Line:
        out = any(column.turns[ref].knocked_out for column in columns if ref in column.turns)
        return Line(self._entrants[ref], [self._cell(ref, column) for column in columns], out)

    def _cell(self, ref: str, column: Column) -> Cell:
        turn, key = column.turns.get(ref), (column.round.id, ref)
        by = turn and self._taken_down.get((*key, turn.score))
        return Cell(
            turn,
            ref in column.winners,
            len(column.winners) > 1,
            self._people[by].name if by else "",
            self._totals.get(key),
            self._money.get(key, 0),
        )


def sheet(
    table: Table, people: People, number: int, first: int = 1, latest: engine.Game | None = None
) -> Sheet | None:
    """A game's sheet, or None if there is no such game. `latest` is the engine's latest game."""
    found = history.page(table, people, size=1, before=number + 1).items
    if not found or found[0].game.number != number:
        return None
    playing = latest if latest and latest.number == number and not found[0].game.ended_at else None
    return Sheet(found[0], people, first, playing)


def _booked(game: Game) -> QuerySet[LedgerEntry]:
    """The game's ledger entries, without the night's entry fee or anything that was taken back."""
    left_out = Q(pool__kind="night") | VOID | recalled(Game.objects.filter(pk=game.pk))
    return LedgerEntry.objects.filter(pool__game=game).exclude(left_out)


def _interventions(game: Game, people: People, first: int, later: int | None) -> list[Act]:
    """The interventions in this page's rounds. One that ended the game is shown on every page."""
    on_page = Q(round__gte=first, round__lt=later) if later else Q(round__gte=first)
    found = game.interventions.filter(on_page | Q(act="end_game")).values_list("round", "act", "by", "ref")
    return [
        Act(number, act, people[by].name, people[ref].name if ref else "")
        for number, act, by, ref in sorted(set(found), key=lambda row: (row[0], row[1] == "end_game", row))
    ]


def _counted_turns(game: Game) -> QuerySet[Turn]:
    return Turn.objects.filter(round__game=game, round__finished=True, round__tie_break=False)


def _final(game: Game, people: People, money: dict[str, int]) -> dict[str, Entrant]:
    seats = game.seats.order_by("place", "order").values_list("player__ref", "place", "total", "rounds_won")
    return {
        ref: Entrant(people[ref], None if game.ended_early else place, total, won, money.get(ref, 0))
        for ref, place, total, won in seats
    }


def _so_far(game: Game, playing: engine.Game, people: People, money: dict[str, int]) -> dict[str, Entrant]:
    """The entrants of a game in play, ordered by their places after its latest round."""
    totals = dict(_counted_turns(game).values_list("player__ref").annotate(Sum("score")))
    places = playing.places_after
    refs = dict.fromkeys((*playing.totals, *playing.round.seats))
    return {
        ref: Entrant(
            people[ref],
            places.get(ref),
            totals.get(ref, 0),
            float(playing.wins.get(ref, 0)),
            money.get(ref, 0),
        )
        for ref in sorted(refs, key=lambda ref: places.get(ref, len(refs) + 1))
    }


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
