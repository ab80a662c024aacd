"""Stakes that were handed back because a real box's only score of a round was undone."""

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.models import Game, LedgerEntry

_ANTE = Q(kind="ante", pool__kind__in=("round", "game"))


def recalled(games: QuerySet[Game]) -> Q:
    """Matches those stakes among one table's entries. The corrections that return them are in no pool."""
    returns = LedgerEntry.objects.filter(kind="correction", recorded_by=None, round__game__in=games)
    # A round's stakes are all paid in by one command, and no others can come before it is recalled.
    earlier = LedgerEntry.objects.filter(_ANTE, table=OuterRef("table"), number__lt=OuterRef("number"))
    paid_in = returns.annotate(paid_in=Subquery(earlier.order_by("-number").values("version")[:1]))
    return _ANTE & Q(version__in=paid_in.values("paid_in"))
