"""The admin: everything that is stored, for reading only.

Rows follow from the log of commits, so an edit here would make the book disagree with its own history.
Each page names the fields that it shows, and the secret ones are never even fetched.
"""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst

from games import limits, models
from games.identity.codes import normalise
from games.protocol.errors import RateLimited
from games.refusals import explain
from games.storage.ownership import ways_to_table
from games.web import requester

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    CountingPaginator = Paginator[Any]
else:  # Django's own classes take no type arguments.
    ModelAdmin, CountingPaginator = admin.ModelAdmin, Paginator

MOST_LISTED = 10_000


class RationedLogin(AdminAuthenticationForm):
    """Refuses before it looks at the password, which is also the costly part."""

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        try:
            limits.GUESSES.spend((requester.address(self.request), "login"))
        except RateLimited as refusal:
            raise ValidationError(explain(refusal), refusal.code) from None
        return super().clean()


admin.site.site_header = admin.site.site_title = "Shutbox"
admin.site.login_form = RationedLogin


class BoundedPaginator(CountingPaginator):
    """Stops counting early, since counting a year of moves would take longer than showing them."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_LISTED].count()


class ReadOnlyAdmin(ModelAdmin):
    paginator = BoundedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    actions = None
    search_fields: ClassVar[tuple[str, ...]] = ("pk",)
    search_help_text = "A table's code."

    secrets: ClassVar[tuple[str, ...]] = ()
    details: ClassVar[tuple[str, ...]] = ()  # Shown on a row's own page, after the list's columns.
    children: ClassVar[tuple[tuple[type[Model], str], ...]] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model._base_manager.defer(*self.secrets)  # With deleted tables.
        return rows.defer("table__snapshot") if "table" in self.list_display else rows

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        relations = {field.name for field in self.opts.fields if field.is_relation}
        return [column for column in self.list_display if isinstance(column, str) and column in relations]

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[Any]:
        return [*self.list_display, *self.details, *(["see_also"] if self.children else [])]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term and self.model in ways_to_table():
            queryset = queryset.filter(**{f"{ways_to_table()[self.model]}code": normalise(search_term)})
        return queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would take any field from the address, and `?seed__startswith=` would spell one out."""
        links = [field.name for field in self.opts.fields if field.is_relation]
        return lookup.removesuffix("__exact") in (*links, *self.list_filter)

    @admin.display(description="See also")
    def see_also(self, row: Model) -> str:
        links = (
            (
                reverse(f"admin:games_{model._meta.model_name}_changelist", query={field: row.pk}),
                capfirst(model._meta.verbose_name_plural),
            )
            for model, field in self.children
        )
        return format_html_join(" · ", '<a href="{}">{}</a>', links)


@admin.register(models.Table)
class TableAdmin(ReadOnlyAdmin):
    secrets = ("snapshot",)
    list_display = ("code", "opened_at", "deleted_at", "book")
    ordering = ("-opened_at",)
    children = tuple(
        (model, "table") for model in (models.Player, models.Game, models.LedgerEntry, models.Commit)
    )

    @admin.display(description="Book")
    def book(self, table: models.Table) -> str:
        return format_html('<a href="{}">Open the book</a>', reverse("book", args=[table.code]))


@admin.register(models.Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("name", "table", "ref", "level", "status", "balance")
    list_filter = ("status",)
    details = ("merged_into",)
    children = tuple((model, "player") for model in (models.Seat, models.LedgerEntry, models.Key))


class DigestAdmin(ReadOnlyAdmin):
    """The row's id holds a digest, so there is no link to a page of its own."""

    list_display_links = None

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> None:
        return None


@admin.register(models.Key)
class KeyAdmin(DigestAdmin):
    secrets = ("digest",)
    list_display = ("player", "generation")
    ordering = ("player_id",)


@admin.register(models.RecoveryKey)
class RecoveryKeyAdmin(DigestAdmin):
    list_display = ("table", "number")
    ordering = ("table_id", "number")


@admin.register(models.PersonalLink)
class PersonalLinkAdmin(DigestAdmin):
    secrets = ("digest", "taken_by")
    list_display = ("expires_at",)
    ordering = ("-expires_at",)
    search_fields = ()  # A link belongs to a phone, and to no one table.


@admin.register(models.Commit)
class CommitAdmin(ReadOnlyAdmin):
    secrets = ("seed", "reply", "command")  # A reply can hold the pass to a seat.
    list_display = ("version", "table", "time")
    details = ("events",)

    @admin.display(description="Time")
    def time(self, commit: models.Commit) -> datetime:
        return datetime.fromtimestamp(commit.at / 1000, UTC)


@admin.register(models.Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("number", "table", "kind", "real_dice", "started_at", "ended_at", "ended_early")
    list_filter = ("real_dice", "ended_early")
    ordering = ("-table_id", "-number")
    details = ("settings", "limit", "commitment", "seed")  # This seed is stored only once it is revealed.
    children = tuple((model, "game") for model in (models.Seat, models.Round, models.Pool))


@admin.register(models.Seat)
class SeatAdmin(ReadOnlyAdmin):
    list_display = ("id", "game", "player", "result", "place", "total", "rounds_won", "luck", "choices")
    list_filter = ("result",)


@admin.register(models.Round)
class RoundAdmin(ReadOnlyAdmin):
    list_display = ("id", "game", "number", "winners", "tie_break", "finished", "ended_at")
    ordering = ("-game_id", "-number")
    details = ("seats",)
    children = ((models.Turn, "round"), (models.LedgerEntry, "round"))


@admin.register(models.Pool)
class PoolAdmin(ReadOnlyAdmin):
    list_display = ("id", "game", "kind", "first_round", "amount", "paid_at")
    list_filter = ("kind",)
    children = ((models.LedgerEntry, "pool"),)


@admin.register(models.LedgerEntry)
class LedgerEntryAdmin(ReadOnlyAdmin):
    list_display = ("number", "table", "at", "player", "kind", "amount", "balance", "unit", "note")
    list_filter = ("kind",)
    ordering = ("-table_id", "-number")
    details = ("decimals", "pool", "round", "other", "recorded_by", "corrects")


@admin.register(models.Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ("name", "table", "banker")
    details = ("said", "links")


@admin.register(models.Season)
class SeasonAdmin(ReadOnlyAdmin):
    list_display = ("number", "table", "name", "best_nights", "first_game")
    details = ("teams",)


@admin.register(models.Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ("number", "table", "at", "season", "best", "results", "taken_back")
    details = ("games",)


for model, columns in (
    (models.Alarm, ("id", "table", "at")),
    (models.Appraisal, ("id", "decisions", "at_stake", "given_up")),
    (models.Turn, ("id", "round", "player", "score", "open", "reason", "stand_in")),
    (models.TakenDown, ("id", "round", "ref", "by", "score")),
    (models.Intervention, ("id", "game", "round", "by", "act", "ref")),
    (models.Outage, ("until", "since")),
    (models.Uptime, ("id", "beat_at")),
    (models.Reopening, ("id", "game", "round", "by", "entries")),
):
    admin.site.register(model, ReadOnlyAdmin, list_display=columns)
