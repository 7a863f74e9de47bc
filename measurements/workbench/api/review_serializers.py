from typing import Any

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers as s

from measurements.charts.changes import differences
from measurements.models import Entry, Issue, Publication, Run
from measurements.services.publications import Step
from measurements.services.spreadsheet.columns import COLUMNS
from measurements.services.spreadsheet.sheet import MAX_ROWS
from measurements.workbench.api.fields import IdField, PageField, optional_text
from measurements.workbench.api.values import PlainSerializer, PoolSerializer, RunTrialsSerializer
from publishing.addresses import absolute_url


class ReasonSerializer(PlainSerializer):
    reason = s.CharField(max_length=5000, help_text="The contributor is told this.")


class WithdrawSerializer(PlainSerializer):
    notice = s.CharField(max_length=5000, help_text="Readers see this in place of the figures.")


class ChosenRunsSerializer(PlainSerializer):
    runs = IdField(
        many=True,
        queryset=Run.objects.filter(is_private=False),
        default=list,
        help_text="Waiting runs. With none, the approved ones as they now stand.",
    )


class ApprovalSerializer(ChosenRunsSerializer):
    shown = s.CharField(
        max_length=64, help_text="From the proof. Figures that have changed since are refused."
    )
    issue = s.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=2**31 - 1, help_text="Its number."
    )
    note = optional_text(5000)
    explanation = optional_text(5000, "Needed where trials disagree.")
    speeds_note = optional_text(500, "That the game has fewer than three speeds.")
    own_runs = s.BooleanField(default=False, help_text="The site's only editor may approve their own runs.")

    def validate_issue(self, number: int | None) -> Issue | None:
        issue = None if number is None else Issue.objects.filter(number=number).first()
        if number is not None and issue is None:
            raise s.ValidationError(f"There is no issue {number}.")
        return issue


class ProofPoolSerializer(PoolSerializer):
    runs = RunTrialsSerializer(many=True)


class DifferenceSerializer(PlainSerializer):
    subject = s.CharField()
    before = s.CharField(help_text="In words. Empty for what is new.")
    after = s.CharField(help_text="In words. Empty for what is gone.")


class ProofSerializer(PlainSerializer):
    shown = s.CharField()
    changes = DifferenceSerializer(many=True, help_text="From the last version.")
    variants = ProofPoolSerializer(many=True)


@extend_schema_serializer(component_name="Version")
class PublicationSerializer(s.ModelSerializer[Publication]):
    page = PageField()
    game = s.CharField(source="snapshot.game")
    issue = s.IntegerField(source="issue.number", allow_null=True)
    is_withdrawn = s.BooleanField()
    variants = PoolSerializer(source="snapshot.pools", many=True)

    class Meta:
        model = Publication
        fields = [
            *("id", "page", "game", "configuration", "number", "issue", "published_at", "released_at"),
            *("is_withdrawn", "self_approved", "variants"),
        ]


class IssueChangeSerializer(PlainSerializer):
    title = s.CharField(max_length=200, allow_blank=True, default="")
    release_at = s.DateTimeField(allow_null=True, default=None)
    number = s.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, help_text="Until something in it is released."
    )
    lift_embargo = s.BooleanField(
        default=True, help_text="If false, a time in the past is refused while a version waits."
    )


class NewIssueSerializer(PlainSerializer):
    title = s.CharField(max_length=200, allow_blank=True, default="")
    release_at = s.DateTimeField(allow_null=True, default=None)
    number = s.IntegerField(min_value=0, max_value=2**31 - 1)


class PlannedIssueSerializer(s.ModelSerializer[Issue]):
    preview = s.SerializerMethodField()

    class Meta:
        model = Issue
        fields = ["number", "title", "release_at", "is_released", "preview", "preview_is_exposed"]

    def get_preview(self, issue: Issue) -> str:
        return absolute_url(self.context["request"], issue.preview_path)


class EntriesSerializer(PlainSerializer):
    rows = s.ListField(
        child=s.DictField(child=s.CharField(allow_blank=True, max_length=5000)),
        required=False,
        max_length=MAX_ROWS,
        help_text=f"Each as a spreadsheet's row, with these keys: {', '.join(COLUMNS)}.",
    )
    file = s.FileField(required=False, help_text="Or an Excel or CSV file.")
    counted = s.ChoiceField(
        Entry.Counted.choices,
        default=Entry.Counted.NOT_STATED,
        help_text="How windows were counted, where a row does not say.",
    )
    day_first = s.BooleanField(allow_null=True, default=None, help_text="For dates such as 01/02/2019.")
    preview = s.BooleanField(default=False, help_text="Check, and keep nothing.")

    def validate_rows(self, rows: list[dict[str, str]]) -> list[dict[str, str]]:
        if unknown := {key for row in rows for key in row} - set(COLUMNS):
            raise s.ValidationError(f"There is no column {min(unknown)!a}.")
        return rows


@extend_schema_serializer(component_name="EnteredVersion")
class StepSerializer(PlainSerializer):
    game = s.CharField(source="publication.snapshot.game")
    number = s.IntegerField(source="publication.number")
    issue = s.IntegerField(source="publication.issue.number", allow_null=True)
    changes = s.SerializerMethodField(help_text="From the last version.")
    variants = PoolSerializer(source="publication.snapshot.pools", many=True)

    @extend_schema_field(DifferenceSerializer(many=True))
    def get_changes(self, step: Step) -> Any:
        return DifferenceSerializer(differences(step.before, step.publication.snapshot), many=True).data


class BatchSerializer(PlainSerializer):
    kept = s.BooleanField()
    ignored_columns = s.ListField(child=s.CharField())
    skipped = s.ListField(child=s.CharField(), help_text="Rows that were published already.")
    publications = StepSerializer(many=True)
