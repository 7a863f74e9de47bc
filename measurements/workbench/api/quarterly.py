"""Routes for editors: the quarterly's issues and its back catalogue."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from accounts.access import signed_in_user
from accounts.api.base import EditorsView
from measurements.models import Issue
from measurements.services import back_catalogue, issues
from measurements.services.spreadsheet.sheet import MAX_SHEET_BYTES, Sheet, SheetError, read_sheet
from measurements.workbench.api import review_serializers as fields


class PlannedIssueViewSet(EditorsView, ReadOnlyModelViewSet[Issue]):
    """Every issue, with its secret preview link."""

    serializer_class = fields.PlannedIssueSerializer
    queryset = Issue.objects.all()
    lookup_field = "number"

    @extend_schema(request=fields.NewIssueSerializer, responses={201: fields.PlannedIssueSerializer})
    def create(self, request: Request) -> Response:
        issue = issues.add_issue(editor=signed_in_user(request), **self.given(fields.NewIssueSerializer))
        return Response(self.get_serializer(issue).data, 201)

    @extend_schema(request=fields.IssueChangeSerializer)
    def update(self, request: Request, number: str) -> Response:
        issue, editor = self.get_object(), signed_in_user(request)
        issues.change_issue(issue=issue, editor=editor, **self.given(fields.IssueChangeSerializer))
        return Response(self.get_serializer(issue).data)

    def destroy(self, request: Request, number: str) -> Response:
        """Until something in it is released. The versions that wait for it are withdrawn unseen."""
        issues.delete_issue(issue=self.get_object(), editor=signed_in_user(request))
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, number: str) -> Response:
        """Release it now. That cannot be undone."""
        issue = self.get_object()
        issues.release_now(issue=issue, editor=signed_in_user(request))
        return Response(self.get_serializer(issue).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="new-preview-link")
    def new_preview_link(self, request: Request, number: str) -> Response:
        """The old link stops working."""
        issue = self.get_object()
        issues.replace_preview_link(issue=issue, editor=signed_in_user(request))
        return Response(self.get_serializer(issue).data)


class EntriesView(EditorsView):
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(request=fields.EntriesSerializer, responses=fields.BatchSerializer)
    def post(self, request: Request) -> Response:
        """Publish figures that have no video: all of them, or none. `errors` is by row."""
        data = self.given(fields.EntriesSerializer)
        if bool(data.get("rows")) == ("file" in data):
            raise ValidationError("Send either `rows` or `file`.")
        try:
            typed = dict(enumerate(data.get("rows", ()), 1))
            sheet = Sheet(typed) if typed else read_sheet(data["file"].read(MAX_SHEET_BYTES + 1))
        except SheetError as error:
            raise ValidationError({"file": [str(error)]}) from error
        batch = back_catalogue.enter(
            sheet=sheet,
            editor=signed_in_user(request),
            **{name: data[name] for name in ("counted", "day_first", "preview")},
        )
        if batch.faults:
            raise ValidationError({"rows": [str(fault) for fault in batch.faults]})
        outcome = {
            "kept": batch.kept,
            "ignored_columns": sheet.ignored,
            "skipped": batch.skipped,
            "publications": batch.steps,
        }
        return Response(fields.BatchSerializer(outcome).data)
