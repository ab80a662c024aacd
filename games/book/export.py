"""The ledger, the score sheets and the league as CSV, a batch of rows at a time."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from django.db.models import Q

from games.book.league.seasons import LeagueTable
from games.book.money import ledger
from games.book.people import People
from games.models import Table, Turn

BATCH = 100

LEDGER_COLUMNS = (
    *("entry", "time_utc", "player", "name", "kind", "purpose", "amount", "balance", "value", "unit"),
    *("decimals", "game", "round", "other", "recorded_by", "corrects", "note", "balance_value", "pool"),
)
SCORE_COLUMNS = (
    *("game", "format", "dice", "round", "time_utc", "turn", "player", "name", "level", "score", "open"),
    *("result", "ending", "stand_in", "ended_early", "tie_break"),
)
LEAGUE_COLUMNS = (
    "place",
    "player",
    "name",
    "points",
    "nights",
    "team",
    "team_place",
    "team_points",
    "season",
)

# What a spreadsheet would take for a formula, an error, a truth value, a number, a time or a date.
_NOT_TEXT = re.compile(
    r"[=+\-@\N{MINUS SIGN}]"
    r"|(#[a-z/0]+[!?]?|true|false)$"
    r"|(?=.*\d)([\d\W]|(?<=\d)e(?=[\d+-])|[ap]m|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+)++$",
    re.IGNORECASE,
)
# Where the list separator is a semicolon, Excel starts a new cell after each one, quoted or not.
_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')


def as_text(typed: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would not keep as text."""
    plain = "".join(c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf")
    forgotten = re.fullmatch(r"#\d+", typed)
    guard = "'" if _NOT_TEXT.match(plain.lstrip()) and not forgotten else ""
    return guard + _AFTER_SEMICOLON.sub(";'", typed)


def ledger_csv(table: Table) -> Iterator[bytes]:
    """The ledger as CSV. Entries added meanwhile are left out, so the file balances during play."""
    count, _ = ledger.latest(table)
    people = People(table)
    yield _encode([LEDGER_COLUMNS], "utf-8-sig")
    for done in range(0, count, BATCH):
        entries = table.entries.filter(number__gt=done, number__lte=count).order_by("number")
        yield _encode(map(_entry_row, ledger.lines(entries, people, BATCH)))


def scores_csv(table: Table) -> Iterator[bytes]:
    yield _encode([SCORE_COLUMNS], "utf-8-sig")
    turns = (
        Turn.objects.filter(round__game__table=table)
        .select_related("round__game", "player__merged_into")
        .defer("round__game__settings", "round__seats")
        .order_by("round__game__number", "round__number", "number")
    )
    after = Q()
    while batch := list(turns.filter(after)[:BATCH]):
        yield _encode(map(_turn_row, batch))
        after = _after(batch[-1])


def league_csv(table: LeagueTable) -> Iterator[bytes]:
    yield _encode([LEAGUE_COLUMNS], "utf-8-sig")
    ranked = {line.key: (as_text(line.key), line.place, round(line.points, 2)) for line in table.teams}
    teams = {ref: ranked[team] for ref, team in table.season.teams.items() if team in ranked}
    for done in range(0, len(table.rows), BATCH):
        yield _encode(
            (
                *(line.place, line.key, as_text(player.name), line.points, line.nights),
                *teams.get(line.key, ("", "", "")),
                as_text(table.name),
            )
            for player, line in table.rows[done : done + BATCH]
        )


def _after(turn: Turn) -> Q:
    game, round_ = turn.round.game.number, turn.round.number
    return Q(round__game__number__gte=game) & (
        Q(round__game__number__gt=game)
        | Q(round__number__gt=round_)
        | Q(round__number=round_, number__gt=turn.number)
    )


def _entry_row(line: ledger.Line) -> Sequence[object]:
    return (
        *(line.number, _time(line.at), line.player, as_text(line.name), line.kind, as_text(line.purpose)),
        *(line.amount, line.balance, line.unit.value(line.amount), as_text(line.unit.name)),
        *(line.unit.decimals, line.game, line.round, as_text(line.other_name), as_text(line.recorded_by)),
        *(line.corrects, as_text(line.note), line.unit.value(line.balance), line.pool),
    )


def _turn_row(turn: Turn) -> Sequence[object]:
    round_, game, player = turn.round, turn.round.game, turn.player.merged_into or turn.player
    result = "loss" if turn.player.ref not in round_.winners else "draw" if round_.winners[1:] else "win"
    return (
        *(game.number, game.kind, "real" if game.real_dice else "server", round_.number),
        *(_time(round_.ended_at), turn.number, player.ref, as_text(player.name), player.level, turn.score),
        f"[{' '.join(map(str, turn.open))}]",  # In brackets, or `1 2 3` could become a date.
        result if round_.finished else "unfinished",
        *(turn.reason, int(turn.stand_in), int(game.ended_early), int(round_.tie_break)),
    )


def _time(at: datetime | None) -> str:
    return f"{at:%Y-%m-%d %H:%M:%S}" if at else ""


def _encode(rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding)
