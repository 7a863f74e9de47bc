"""The lists' parameters. None is a choice of records, whose error would give unpublished ones away."""

from typing import Any, get_args

from django import forms
from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field

from measurements.display.words import FIGURES
from measurements.engine.results import Cause, Status, TrialKind
from readers.keys import platform_key
from readers.models import Change, Entry
from readers.search import matching

LARGEST = 2**31 - 1
Rows = QuerySet[Any]


@extend_schema_field({"type": "integer", "minimum": 0, "maximum": LARGEST})
class Whole(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, min_value=0, max_value=LARGEST, **options)


def text(field: str | None = None, **options: Any) -> Any:
    return extend_schema_field({"type": "string", "maxLength": 200})(
        filters.CharFilter(field, max_length=200, **options)
    )


def one_of(values: Any, field: str | None = None, **options: Any) -> Any:
    complaint = {"invalid_choice": f"Use one of: {', '.join(values)}."}
    choices = [(value, value) for value in values]
    return filters.ChoiceFilter(field, choices=choices, error_messages=complaint, **options)


class Filters(filters.FilterSet):  # type: ignore[misc]
    """Parameters with `method="later"` are applied together, in `filter_queryset`."""

    def later(self, rows: Rows, name: str, value: object) -> Rows:
        return rows


class EntryFilters(Filters):
    q = text(method="later", help_text="Words in the title, platform, version or variant.")
    game = text(method="later", help_text="A game's slug.")
    platform = text(method="later", help_text="A platform's whole name, in any letter case.")
    issue = Whole(method="later", help_text="An issue's number.")

    def conditions(self, entry: str = "") -> Q:
        """`entry` is the lookup from the list's model to an Entry."""
        asked = self.form.cleaned_data
        lookups = {
            "configuration__in": matching(asked["q"]).values("configuration") if asked["q"] else None,
            "game__slug": asked.get("game") or None,
            "platform_key": platform_key(asked["platform"]) or None,
            "issue__number": asked["issue"],
            "configuration": asked.get("configuration"),
            "pk": asked.get("publication"),
        }
        return Q(**{entry + lookup: value for lookup, value in lookups.items() if value is not None})


class GameFilters(EntryFilters):
    game = None

    def filter_queryset(self, queryset: Rows) -> Rows:
        wanted = self.conditions()
        return queryset.filter(pk__in=Entry.objects.filter(wanted).values("game")) if wanted else queryset


class ConfigurationFilters(EntryFilters):
    def filter_queryset(self, queryset: Rows) -> Rows:
        wanted = self.conditions()
        return (
            queryset.filter(pk__in=Entry.objects.filter(wanted).values("configuration"))
            if wanted
            else queryset
        )


class PublicationFilters(EntryFilters):
    configuration = Whole(method="later")
    number = Whole(help_text="The version's number.")
    versions = one_of(("all", "latest"), method="later", help_text="By default, all.")

    def filter_queryset(self, queryset: Rows) -> Rows:
        rows: Rows = super().filter_queryset(queryset).filter(self.conditions())
        return rows.filter(is_current=True) if self.form.cleaned_data["versions"] == "latest" else rows


class RowFilters(EntryFilters):
    configuration = Whole(method="later")
    publication = Whole(method="later")
    versions = one_of(
        ("all", "latest"),
        method="later",
        help_text="By default the latest, unless `publication` or `issue` is given.",
    )

    def filter_queryset(self, queryset: Rows) -> Rows:
        asked = self.form.cleaned_data
        rows: Rows = super().filter_queryset(queryset).filter(self.conditions("entry__"))
        is_pinned = asked["publication"] is not None or asked["issue"] is not None
        versions = asked["versions"] or ("all" if is_pinned else "latest")
        return rows.filter(entry__is_current=True) if versions == "latest" else rows


class FigureFilters(RowFilters):
    name = one_of(FIGURES)
    part = text(help_text="A window's speed or case, such as `changing`.")
    whole = one_of(("true", "false"), method="is_whole", help_text="Whole figures only, or parts only.")
    status = one_of(get_args(Status))
    discarded = one_of(("true", "false"), method="is_discarded")
    at_least = Whole("least", "gte", help_text="`min` is this many frames or more.")
    at_most = Whole("most", "lte", help_text="`max` is this many frames or fewer.")

    def is_whole(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(part_index__isnull=value == "true")

    def is_discarded(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(discarded=value == "true")


class FindingFilters(RowFilters):
    cause = one_of(get_args(Cause))


class TrialFilters(RowFilters):
    run = Whole("run_number")
    kind = one_of(get_args(TrialKind))


class ChangeFilters(Filters):
    after = Whole("id", "gt", help_text="The `id` of the last change that you have.")
    kind = one_of(Change.Kind.values)
