"""The lists' parameters. None is a choice of records, whose error would give unpublished ones away."""

from collections.abc import Collection
from typing import Any, get_args

from django import forms
from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field

from measurements.charts.words import FIGURES, MOTION
from measurements.public.keys import platform_key
from measurements.public.lookup import present_slug
from measurements.public.models import Change, IndexedPublication
from measurements.public.search import matching
from measurements.snapshot.values import Cause, Status, TrialKind

MAX_INTEGER = 2**31 - 1
MAX_LENGTH = 200
Rows = QuerySet[Any]


class IntegerFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField


def integer(meaning: str, *lookup: str, **options: Any) -> Any:
    schema = {"type": "integer", "minimum": 0, "maximum": MAX_INTEGER, "description": meaning}
    return extend_schema_field(schema)(IntegerFilter(*lookup, min_value=0, max_value=MAX_INTEGER, **options))


def text(meaning: str, **options: Any) -> Any:
    schema = {"type": "string", "maxLength": MAX_LENGTH, "description": meaning}
    return extend_schema_field(schema)(filters.CharFilter(max_length=MAX_LENGTH, **options))


def one_of(values: Collection[str], meaning: str, **options: Any) -> Any:
    schema = {"type": "string", "enum": list(values), "description": meaning}
    complaint = {"invalid_choice": f"Use one of: {', '.join(values)}."}
    choices = [(value, value) for value in values]
    return extend_schema_field(schema)(
        filters.ChoiceFilter(choices=choices, error_messages=complaint, **options)
    )


class Filters(filters.FilterSet):  # type: ignore[misc]
    """Parameters with `method="later"` are applied together, in `filter_queryset`."""

    def later(self, rows: Rows, name: str, value: object) -> Rows:
        return rows


class IndexFilters(Filters):
    q = text("Words in the title, platform, version or variant.", method="later")
    game = text("A game's slug, present or former.", method="later")
    platform = text("A platform's whole name, in any letter case.", method="later")
    issue = integer("An issue's number.", method="later")

    def conditions(self, indexed: str = "") -> Q:
        """`indexed` is the lookup from the list's model to the index's publication."""
        asked = self.form.cleaned_data
        lookups = {
            "configuration__in": matching(asked["q"]).values("configuration") if asked["q"] else None,
            "game__slug": (present_slug(slug) or slug) if (slug := asked.get("game")) else None,
            "platform_key": platform_key(asked["platform"]) or None,
            "issue__number": asked["issue"],
            "configuration": asked.get("configuration"),
            "pk": asked.get("publication"),
        }
        return Q(**{indexed + lookup: value for lookup, value in lookups.items() if value is not None})


class GameFilters(IndexFilters):
    game = None

    def filter_queryset(self, queryset: Rows) -> Rows:
        wanted = self.conditions()
        return (
            queryset.filter(pk__in=IndexedPublication.objects.filter(wanted).values("game"))
            if wanted
            else queryset
        )


class ConfigurationFilters(IndexFilters):
    def filter_queryset(self, queryset: Rows) -> Rows:
        wanted = self.conditions()
        return (
            queryset.filter(pk__in=IndexedPublication.objects.filter(wanted).values("configuration"))
            if wanted
            else queryset
        )


class PublicationFilters(IndexFilters):
    configuration = integer("A configuration's id.", method="later")
    number = integer("The version's number.")
    versions = one_of(("all", "latest"), "By default, all.", method="later")

    def filter_queryset(self, queryset: Rows) -> Rows:
        rows: Rows = super().filter_queryset(queryset).filter(self.conditions())
        return rows.filter(is_current=True) if self.form.cleaned_data["versions"] == "latest" else rows


class RowFilters(IndexFilters):
    configuration = integer("A configuration's id.", method="later")
    publication = integer("A publication's id.", method="later")
    versions = one_of(
        ("all", "latest"),
        "By default the latest, unless `publication` or `issue` is given.",
        method="later",
    )

    def filter_queryset(self, queryset: Rows) -> Rows:
        asked = self.form.cleaned_data
        rows: Rows = super().filter_queryset(queryset).filter(self.conditions("indexed__"))
        is_pinned = asked["publication"] is not None or asked["issue"] is not None
        versions = asked["versions"] or ("all" if is_pinned else "latest")
        return rows.filter(indexed__is_current=True) if versions == "latest" else rows


class FigureFilters(RowFilters):
    name = one_of(FIGURES, "Which figure.")
    part = text("A window's speed or case, such as `changing`.")
    whole = one_of(("true", "false"), "Whole figures only, or parts only.", method="is_whole")
    status = one_of(get_args(Status), "How sure the figure is.")
    discarded = one_of(
        ("true", "false"), "Buffer cases that drop their presses, or all else.", method="is_discarded"
    )
    at_least = integer("`min` is this many frames or more.", "min", "gte")
    at_most = integer("`max` is this many frames or fewer.", "max", "lte")

    def is_whole(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(part_index__isnull=value == "true")

    def is_discarded(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(discarded=value == "true")


class MotionFilters(RowFilters):
    name = one_of(MOTION, "Which quantity.")


class FindingFilters(RowFilters):
    cause = one_of(get_args(Cause), "The kind of finding.")


class TrialFilters(RowFilters):
    run = integer("A run's id.", "run_number")
    kind = one_of(get_args(TrialKind), "The kind of trial.")


class ChangeFilters(Filters):
    after = integer("The `id` of the last change that you have.", "id", "gt")
    kind = one_of(Change.Kind.values, "The kind of change.")
