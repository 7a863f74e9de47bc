"""Routes for contributors: upload a capture, follow it and correct it."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.parsers import BaseParser, FormParser, JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ReadOnlyModelViewSet

from accounts.access import signed_in_user
from accounts.api.base import SignedInView
from measurements.engine.refusal import Refusal
from measurements.engine.setup.file import marks_from_mapping, setup_from_mapping
from measurements.models import Run
from measurements.services import batches, corrections, frames, marking, runs, viewing
from measurements.services.details import RunDetails, finds_marks_unasked
from measurements.workbench.api import run_serializers as fields
from measurements.workbench.api.correction_serializers import (
    ChangeSerializer,
    FlipsSerializer,
    TimelineSerializer,
)
from measurements.workbench.middleware import note_run


class RunViewSet(SignedInView, ReadOnlyModelViewSet[Run]):
    """Your own runs. Editors see everyone's that have been sent."""

    parser_classes = [MultiPartParser]
    filterset_fields = ["state", "protocol", "sha256", "is_private"]

    def get_queryset(self) -> QuerySet[Run]:
        return Run.objects.visible_to(self.request.user)

    def get_parsers(self) -> list[BaseParser]:
        is_deletion = getattr(self.request, "method", "") == "DELETE"
        return [JSONParser(), FormParser(), MultiPartParser()] if is_deletion else super().get_parsers()

    def get_object(self) -> Run:
        return note_run(self.request, super().get_object())

    def get_serializer_class(self) -> type[BaseSerializer[Run]]:
        return fields.RunSerializer if self.action == "list" else fields.RunDetailSerializer

    @extend_schema(
        request=fields.UploadSerializer,
        responses={201: fields.RunDetailSerializer, 207: fields.ClipOutcomeSerializer(many=True)},
    )
    def create(self, request: Request) -> Response:
        """Upload a capture in one request. Poll `Location` until `state` is neither probing nor measuring.

        Several videos are answered with 207, and what became of each.
        """
        data, user = self.given(fields.UploadSerializer), signed_in_user(request)
        setup = data.get("setup")
        data.setdefault("find_marks", finds_marks_unasked(data, has_setup=setup is not None))
        details = RunDetails.from_fields(data)
        if len(videos := request.FILES.getlist("video")) > 1:
            taken = batches.upload_clips(contributor=user, videos=videos, details=details, setup_file=setup)
            context = self.get_serializer_context()
            return Response(fields.ClipOutcomeSerializer(taken, many=True, context=context).data, 207)
        run = runs.upload_run(contributor=user, video=data["video"], details=details, setup_file=setup)
        location = reverse("api-run-detail", [run.pk], request=request)
        return Response(self.get_serializer(run).data, 201, headers={"Location": location})

    @extend_schema(parameters=[fields.DeletionSerializer])
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a run that no editor has reviewed."""
        runs.delete_run(run=self.get_object(), user=signed_in_user(request), reason=self._reason())
        return Response(status=204)

    @extend_schema(request=fields.NewDetailsSerializer)
    @action(detail=True, methods=["put"], parser_classes=[JSONParser])
    def details(self, request: Request, pk: str) -> Response:
        """Change the run's details. Another protocol, case, variant or rate measures it again."""
        run = self.get_object()
        details = RunDetails.from_fields(self.given(fields.NewDetailsSerializer))
        runs.change_details(run=run, details=details, user=signed_in_user(request))
        return self._show()

    @extend_schema(request=OpenApiTypes.OBJECT, parameters=[fields.FindMarksSerializer])
    @action(detail=True, methods=["put"], parser_classes=[JSONParser], url_path="setup")
    def put_setup(self, request: Request, pk: str) -> Response:
        """Measure the capture with this setup."""
        run = self.get_object()
        if self.given(fields.FindMarksSerializer, request.query_params.dict())["find_marks"]:
            marking.find_marks(run=run, given=marks_from_mapping(request.data))
        else:
            marking.set_setup(run=run, setup=setup_from_mapping(request.data))
        return self._show()

    @extend_schema(request=fields.CaptureRateSerializer)
    @action(detail=True, methods=["put"], parser_classes=[JSONParser])
    def rate(self, request: Request, pk: str) -> Response:
        """Say how fast slow motion was filmed."""
        marking.state_capture_rate(run=self.get_object(), **self.given(fields.CaptureRateSerializer))
        return self._show()

    @extend_schema(request=FlipsSerializer)
    @action(detail=True, methods=["put"], parser_classes=[JSONParser])
    def flips(self, request: Request, pk: str) -> Response:
        """For the case `changing`: say in which trials the direction flipped. No others then count."""
        marking.confirm_flips(run=self.get_object(), numbers=self.given(FlipsSerializer)["trials"])
        return self._show()

    @extend_schema(request=ChangeSerializer)
    @action(detail=True, methods=["post"], parser_classes=[JSONParser], url_path="corrections")
    def correct(self, request: Request, pk: str) -> Response:
        """Correct an event, add a trial or leave one out. The answer has the figures that follow."""
        run = self.get_object()
        corrections.apply(run=run, user=signed_in_user(request), **self.given(ChangeSerializer))
        return self._show()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop the work under way."""
        runs.cancel(run=self.get_object())
        return self._show()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Start a failed or cancelled run again."""
        runs.retry(run=self.get_object())
        return self._show()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="by-hand")
    def by_hand(self, request: Request, pk: str) -> Response:
        """Set the engine's trials aside, to add each as a correction."""
        marking.start_by_hand(run=self.get_object())
        return self._show()

    @extend_schema(request=fields.SubmissionSerializer)
    @action(detail=True, methods=["post"], parser_classes=[JSONParser, FormParser, MultiPartParser])
    def submit(self, request: Request, pk: str) -> Response:
        """Send the editors a run that is private, was timed by hand, or has the changes asked for."""
        run = self.get_object()
        # Only a private run's request is read: any other has always been taken whatever its body.
        runs.submit(run=run, **(self.given(fields.SubmissionSerializer) if run.is_private else {}))
        return self._show()

    @extend_schema(parameters=[fields.DeletionSerializer], responses={204: None})
    @action(detail=True, methods=["delete"])
    def video(self, request: Request, pk: str) -> Response:
        """Delete a reviewed run's video. Its trials and publications stay."""
        runs.delete_video(run=self.get_object(), user=signed_in_user(request), reason=self._reason())
        return Response(status=204)

    @extend_schema(responses=TimelineSerializer)
    @action(detail=True)
    def timeline(self, request: Request, pk: str) -> Response:
        """The tracked position and the button's signal."""
        run = self.get_object()
        if not run.has_trials:
            raise NotFound("This run has not been measured.")
        return Response(viewing.timeline(run))

    @extend_schema(
        parameters=[OpenApiParameter("index", int, OpenApiParameter.PATH)],
        responses={
            (200, "image/jpeg"): OpenApiTypes.BINARY,
            202: OpenApiResponse(description="A worker is fetching it. Ask again."),
        },
    )
    @action(detail=True, url_path="frames/(?P<index>[0-9]{1,9})")
    def frame(self, request: Request, pk: str, index: str) -> Any:
        """One capture frame, counted from 0."""
        try:
            picture = frames.picture(self.get_object(), int(index))
        except frames.NoSuchFrame as error:
            raise NotFound(str(error)) from error
        if picture is None:
            return Response(status=202, headers={"Retry-After": "1"})
        return HttpResponse(picture, content_type="image/jpeg")

    def handle_exception(self, exc: Exception) -> Response:
        error = ValidationError({"setup": [exc.message]}) if isinstance(exc, Refusal) else exc
        return super().handle_exception(error)

    def _reason(self) -> str:
        """In the query or the body, since not every client can give a DELETE a body."""
        query = self.request.query_params
        given = self.given(fields.DeletionSerializer, query if "reason" in query else None)
        return str(given.get("reason", ""))

    def _show(self) -> Response:
        return Response(self.get_serializer(self.get_object()).data)
