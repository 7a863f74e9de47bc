"""Search, filter and sort the table of games."""

from typing import Any, get_args

from django import forms
from django.db.models import Exists, F, OuterRef, QuerySet
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from measurements.charts.words import CAUSES, FIGURES, STATUSES
from measurements.models import Issue
from measurements.public.index import SORTED_FIGURES
from measurements.public.keys import folded, platform_key
from measurements.public.models import Answer, FigureRow, FindingRow, IndexedPublication, Listing
from measurements.public.questions import QUESTIONS
from measurements.snapshot.values import Status

MAX_FRAMES = 100_000
SORTS = {"game": "title_key", "released": "released_at", **{name: name for name in SORTED_FIGURES}}


def matching(words: str) -> QuerySet[Listing]:
    listings = Listing.objects.all()
    for word in dict.fromkeys(folded(words).split()):
        listings = listings.filter(search_key__contains=word)
    return listings


def with_outlines(listings: QuerySet[Listing]) -> QuerySet[Listing]:
    """Fetched apart, or the database would carry every outline through the sort."""
    return listings.prefetch_related("indexed", "game")


class Menu(forms.Select):
    """Django's own renders a template for each option, which is a third of this page's time."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = self.choices
        options = ((key, " selected" if str(key) == value else "", label) for key, label in choices)
        markup = format_html_join("", '<option value="{}"{}>{}</option>', options)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), markup)


class Choice(forms.ChoiceField):
    widget = Menu


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Game",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Game or platform"}),
    )
    platform = forms.CharField(required=False, max_length=200)
    issue = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    shows = Choice(
        label="Games that",
        required=False,
        choices=[("", "do anything"), *((key, question.claim) for key, question in QUESTIONS.items())],
    )
    finding = Choice(required=False, choices=[("", "Any or none"), *CAUSES.items()])
    figure = Choice(
        required=False, choices=[("", "Any"), *((key, name) for key, (name, _) in FIGURES.items())]
    )
    status = Choice(
        required=False, choices=[("", "Any"), *((status, STATUSES[status]) for status in get_args(Status))]
    )
    at_least = forms.IntegerField(label="At least, frames", required=False, min_value=0, max_value=MAX_FRAMES)
    at_most = forms.IntegerField(label="At most, frames", required=False, min_value=0, max_value=MAX_FRAMES)
    sort = Choice(
        required=False,
        widget=forms.HiddenInput,
        choices=[(sign + key, key) for key in SORTS for sign in ("", "-")],
    )

    def __init__(self, data: Any, *, platforms: list[str]) -> None:
        super().__init__(data, label_suffix="")
        asked = data.get("platform", "")
        names = {platform_key(name): name for name in platforms} | {platform_key(asked): asked}
        issues = [(issue.number, str(issue)) for issue in Issue.objects.released()]
        self.fields["platform"].widget = Menu(
            choices=[("", "Any"), *((name, name) for name in names.values() if name)]
        )
        self.fields["issue"].widget = Menu(choices=[("", "Any"), *issues])

    def clean(self) -> None:
        low, high = self.cleaned_data.get("at_least"), self.cleaned_data.get("at_most")
        if (low, high) != (None, None) and self.cleaned_data.get("figure") == "":
            self.add_error("figure", "Choose the figure that these frames are of.")
        if low is not None and high is not None and low > high:
            self.add_error("at_most", f"This is below the least, {low}.")

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(name) for name in self.fields if name not in ("q", "sort"))

    def listings(self) -> QuerySet[Listing]:
        if not self.is_valid():
            return Listing.objects.none().order_by("pk")
        asked = self.cleaned_data
        found = matching(asked["q"])
        if asked["platform"]:
            found = found.filter(platform_key=platform_key(asked["platform"]))
        if asked["issue"] is not None:
            in_issue = IndexedPublication.objects.filter(issue__number=asked["issue"])
            found = found.filter(configuration__in=in_issue.values("configuration"))
        if asked["shows"]:
            yes = Answer.objects.filter(question=asked["shows"], is_yes=True)
            found = found.filter(pk__in=yes.values("listing"))
        own = {"indexed": OuterRef("indexed"), "pool_index": OuterRef("pool_index")}
        if asked["finding"]:
            found = found.filter(Exists(FindingRow.objects.filter(**own, cause=asked["finding"])))
        lookups = {"name": "figure", "status": "status", "min__gte": "at_least", "max__lte": "at_most"}
        if wanted := {lookup: asked[key] for lookup, key in lookups.items() if asked[key] not in (None, "")}:
            found = found.filter(Exists(FigureRow.objects.filter(**own, **wanted, part_index=None)))
        sort = asked["sort"] or "game"
        column = F(SORTS[sort.removeprefix("-")])
        first = column.desc(nulls_last=True) if sort.startswith("-") else column.asc(nulls_last=True)
        return found.order_by(first, "title_key", "configuration", "pool_index")
