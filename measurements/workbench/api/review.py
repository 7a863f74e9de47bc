"""Routes for editors: the queue, proofs, approval and withdrawal."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from accounts.access import signed_in_user
from accounts.api.base import EditorsView
from measurements.charts.changes import differences
from measurements.models import Configuration, Publication, Run
from measurements.services import publications, queue, review, versions
from measurements.workbench.api import review_serializers as fields
from measurements.workbench.api.run_serializers import RunSerializer
from measurements.workbench.forms.review import QueueForm
from measurements.workbench.middleware import note_run


class QueueViewSet(EditorsView, ListModelMixin, GenericViewSet[Run]):
    serializer_class = RunSerializer
    queryset = Run.objects.filter(is_private=False)

    @extend_schema(
        parameters=[
            OpenApiParameter(name, str, enum=[key for key, _ in getattr(field, "choices", ()) if key] or None)
            for name, field in QueueForm.base_fields.items()
        ]
    )
    def list(self, request: Request) -> Response:
        """The runs that wait for an editor, or those in `state`."""
        return super().list(request)

    def get_object(self) -> Run:
        return note_run(self.request, super().get_object())

    def filter_queryset(self, queryset: QuerySet[Run]) -> QuerySet[Run]:  # type: ignore[override]
        if self.action != "list":
            return queryset
        filters = QueueForm(self.request.query_params)
        if not filters.is_valid():
            raise ValidationError({name: list(map(str, said)) for name, said in filters.errors.items()})
        return queue.filtered(**filters.cleaned_data)

    @extend_schema(request=fields.ReasonSerializer)
    @action(detail=True, methods=["post"], url_path="ask-for-changes")
    def ask_for_changes(self, request: Request, pk: str) -> Response:
        run = self.get_object()
        review.ask_for_changes(run=run, editor=signed_in_user(request), **self.given(fields.ReasonSerializer))
        return Response(self.get_serializer(run).data)

    @extend_schema(request=fields.ReasonSerializer)
    @action(detail=True, methods=["post"])
    def reject(self, request: Request, pk: str) -> Response:
        run = self.get_object()
        review.reject(run=run, editor=signed_in_user(request), **self.given(fields.ReasonSerializer))
        return Response(self.get_serializer(run).data)


class ProofView(EditorsView):
    @extend_schema(
        parameters=[OpenApiParameter("run", int, many=True, explode=True)], responses=fields.ProofSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        """What would be published if these runs were approved."""
        configuration = get_object_or_404(Configuration.objects.at_the_desk(), pk=pk)
        runs = self.given(fields.ChosenRunsSerializer, {"runs": request.query_params.getlist("run")})["runs"]
        if any(run.configuration_id != pk or run.state != Run.State.MEASURED for run in runs):
            raise ValidationError({"run": ["Choose runs of this configuration that wait for an editor."]})
        snapshot = versions.snapshot_with(configuration, runs)
        last = versions.last_version(configuration)
        changes = differences(last.snapshot if last else None, versions.as_proofed(snapshot, configuration))
        proof = {"shown": publications.fingerprint(snapshot), "changes": changes, "variants": snapshot.pools}
        return Response(fields.ProofSerializer(proof).data)

    @extend_schema(request=fields.ApprovalSerializer, responses={201: fields.PublicationSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Approve the runs, and freeze the configuration's next version."""
        publication = review.approve(
            configuration=get_object_or_404(Configuration.objects.at_the_desk(), pk=pk),
            editor=signed_in_user(request),
            **self.given(fields.ApprovalSerializer),
        )
        return Response(fields.PublicationSerializer(publication, context={"request": request}).data, 201)


class ReviewedPublicationViewSet(EditorsView, ReadOnlyModelViewSet[Publication]):
    """Every publication, with those under embargo and those withdrawn."""

    serializer_class = fields.PublicationSerializer
    queryset = Publication.objects.select_related("issue", "withdrawal")

    @extend_schema(request=fields.WithdrawSerializer)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        publication, editor = self.get_object(), signed_in_user(request)
        review.withdraw(publication=publication, editor=editor, **self.given(fields.WithdrawSerializer))
        return Response(self.get_serializer(self.get_object()).data)
