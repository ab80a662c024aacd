"""Stakes that were handed back because a real box's only score of a round was undone."""

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.models import Game, LedgerEntry

_ANTE = Q(kind="ante", pool__kind__in=("round", "game"))


def recalled(games: QuerySet[Game]) -> Q:
    """A filter for those stakes in one table's ledger. The corrections that return them have no pool."""
    returns = LedgerEntry.objects.filter(kind="correction", recorded_by=None, round__game__in=games)
    # One commit pays in all of a round's stakes, and no other stake can come between it and the recall.
    earlier = LedgerEntry.objects.filter(_ANTE, table=OuterRef("table"), number__lt=OuterRef("number"))
    paid_in = returns.annotate(paid_in=Subquery(earlier.order_by("-number").values("version")[:1]))
    return _ANTE & Q(version__in=paid_in.values("paid_in"))
