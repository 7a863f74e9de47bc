from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from measurements.models import Issue, Publication, Run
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
        queryset=Run.objects.all(),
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


class ProofSerializer(PlainSerializer):
    shown = s.CharField()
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


class NewIssueSerializer(IssueChangeSerializer):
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
    file = s.FileField(required=False, help_text="Or a CSV file.")
    day_first = s.BooleanField(allow_null=True, default=None, help_text="For dates such as 01/02/2019.")
    preview = s.BooleanField(default=False, help_text="Check, and keep nothing.")

    def validate_rows(self, rows: list[dict[str, str]]) -> list[dict[str, str]]:
        if unknown := {key for row in rows for key in row} - set(COLUMNS):
            raise s.ValidationError(f"There is no column {min(unknown)!a}.")
        return rows


@extend_schema_serializer(component_name="EnteredVersion")
class EnteredPublicationSerializer(PlainSerializer):
    game = s.CharField(source="snapshot.game")
    number = s.IntegerField()
    variants = PoolSerializer(source="snapshot.pools", many=True)


class BatchSerializer(PlainSerializer):
    kept = s.BooleanField()
    ignored_columns = s.ListField(child=s.CharField())
    publications = EnteredPublicationSerializer(many=True)
