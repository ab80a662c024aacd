"""The ledger's entries, each with what it was for."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext

from games.book.paging import Page
from games.book.people import People
from games.book.units import Unit
from games.engine.events import KITTY
from games.models import LedgerEntry, Reopening, Table
from games.storage import row_keys

Kind = LedgerEntry.Kind

LATELY, LOOK_BACK = timedelta(hours=24), 5000

# VOID matches the entries booked when a round was confirmed, if that round has since been reopened.
_LATER = Reopening.objects.filter(entries__gte=OuterRef("number"))
VOID = Q(kind__in=(Kind.DOUBLE, Kind.WIN, Kind.REFUND)) & (
    Q(Exists(_LATER.filter(round=OuterRef("round"))))
    | Q(Exists(_LATER.filter(game=OuterRef("pool__game"))), round=None)
)
TAKES_BACK = Q(kind=Kind.CORRECTION, round__isnull=False)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    at: datetime
    kind: str
    player: str
    name: str
    amount: int
    balance: int
    unit: Unit
    game: int | None
    round: int | None
    pool: str  # The kind of the pool that it was paid into or out of, if any.
    other_name: str
    recorded_by: str
    note: str
    corrects: int | None
    party: str  # The two sides as `pay` and `correct` name them.
    other_party: str
    void: bool
    corrected_by: int | None = None

    @property
    def can_be_corrected(self) -> bool:
        """Whether to offer a correction here.

        Only the side that gained has one, which takes the gain back.
        """
        mendable = self.kind in (Kind.WIN, Kind.PAYMENT, Kind.AWARD) or (
            self.kind == Kind.CORRECTION and not self.game
        )
        return mendable and self.amount > 0 and self.corrected_by is None and not self.void

    @property
    def purpose(self) -> str:
        return _wording(self) % {"game": self.game, "round": self.round, "other": self.other_name}


def latest(table: Table) -> tuple[int, Unit]:
    """The number of entries, and the unit of the last, which is the unit of every balance."""
    last = table.entries.order_by("-number").values_list("number", "unit", "decimals").first()
    return (last[0], Unit(last[1], last[2])) if last else (0, Unit())


def last_time(table: Table) -> datetime | None:
    return table.entries.order_by("-number").values_list("at", flat=True).first()


def page(table: Table, people: People, *, size: int, before: int | None = None, ref: str = "") -> Page[Line]:
    """The newest entries before that number: everyone's, or those of the player with this `ref`."""
    entries = table.entries.filter(player=row_keys.player(table.id, ref)) if ref else table.entries.all()
    found = lines(
        (entries.filter(number__lt=before) if before else entries).order_by("-number"), people, size + 1
    )
    shown = found[:size]
    newest, oldest = (shown[0].number, shown[-1].number) if shown else (0, 0)
    corrections = entries.filter(number__gt=oldest, corrects__range=(oldest, newest))
    mended = dict(corrections.order_by("-number").values_list("corrects", "number"))
    marked = [replace(line, corrected_by=mended.get(line.number)) for line in shown]
    return Page(marked, oldest if len(found) > size else None)


def lines(entries: QuerySet[LedgerEntry], people: People, most: int) -> list[Line]:
    rows = entries.annotate(
        game_number=Coalesce("pool__game__number", "round__game__number"),
        round_number=Coalesce("round__number", "pool__first_round"),
        pool_kind=F("pool__kind"),
        void=VOID,
    )
    return [
        _line(row, people, row.game_number, row.round_number, row.pool_kind or "", row.void)
        for row in rows[:most]
    ]


def _line(
    entry: LedgerEntry, people: People, game: int | None, round_: int | None, pool: str, void: bool
) -> Line:
    def name(player_id: str | None) -> str:
        if player_id is None:
            return ""
        # The House's payments are booked to one of the computer seats, but are shown as the House's.
        for_house = people[player_id].level and entry.kind in (Kind.PAYMENT, Kind.CORRECTION)
        return gettext("The House") if for_house else people[player_id].name

    return Line(
        number=entry.number,
        at=entry.at,
        kind=entry.kind,
        player=people[entry.player_id].ref,
        name=name(entry.player_id),
        amount=entry.amount,
        balance=entry.balance,
        unit=Unit(entry.unit, entry.decimals),
        game=None if pool == "night" else game,
        round=None if pool in ("game", "night") else round_,
        pool=pool,
        other_name=name(entry.other_id),
        recorded_by=name(entry.recorded_by_id),
        note=entry.note,
        corrects=entry.corrects,
        party=people.party(entry.player_id),
        other_party=people.party(entry.other_id) if entry.other_id else "",
        void=void,
    )


def _wording(line: Line) -> str:
    if line.pool == "night":
        return _night_wording(line)
    if line.game is None:
        return _transfer_wording(line)
    if line.kind == Kind.CORRECTION and line.recorded_by:
        return gettext("Taken back, as round %(round)s of game %(game)s was reopened")
    if line.kind == Kind.DOUBLE:
        return gettext("Double for a shut box in round %(round)s of game %(game)s")
    if line.kind == Kind.ANTE:
        if line.round:
            return gettext("Stake for round %(round)s of game %(game)s")
        return gettext("Stake for game %(game)s")
    if line.kind == Kind.WIN:
        return _win_wording(line)
    if line.round:
        return gettext("Stake returned for round %(round)s of game %(game)s")
    return gettext("Stake returned for game %(game)s")


def _win_wording(line: Line) -> str:
    if line.player == KITTY:
        return gettext("Share of the pool of game %(game)s")
    if line.round:
        return gettext("Winnings from round %(round)s of game %(game)s")
    return gettext("Winnings from game %(game)s")


def _night_wording(line: Line) -> str:
    if line.kind == Kind.ANTE:
        return gettext("Entry, into the night’s pool")
    if line.kind == Kind.REFUND:
        return gettext("Entry returned from the night’s pool")
    return (
        gettext("Share of the night’s pool")
        if line.player == KITTY
        else gettext("Prize from the night’s pool")
    )


def _transfer_wording(line: Line) -> str:
    gains = line.amount > 0
    match line.kind:
        case Kind.AWARD:
            return gettext("Award from %(other)s") if gains else gettext("Award to %(other)s")
        case Kind.CORRECTION if not line.note:  # Only an undo has no note.
            return (
                gettext("Payment from %(other)s undone") if gains else gettext("Payment to %(other)s undone")
            )
        case Kind.PAYMENT:
            return gettext("Paid %(other)s") if gains else gettext("Was paid by %(other)s")
        case Kind.CORRECTION:
            return gettext("Correction, from %(other)s") if gains else gettext("Correction, to %(other)s")
        case Kind.MERGE:
            return gettext("Balance moved as two entries for one person were merged")
    return gettext("Balance moved between the House’s seats, with %(other)s")


def same_payment(table: Table, people: People, payer: str, payee: str, amount: int) -> Line | None:
    """A recent, uncorrected payment with the same parties and amount: a likely duplicate."""
    recent = table.entries.filter(number__gt=latest(table)[0] - LOOK_BACK, at__gt=timezone.now() - LATELY)
    mended = recent.filter(corrects__isnull=False).values("corrects")
    alike = recent.filter(kind=Kind.PAYMENT, amount=amount).exclude(number__in=mended).order_by("-number")
    found = lines(alike, people, LOOK_BACK) if amount else []
    return next((line for line in found if (line.party, line.other_party) == (payer, payee)), None)
