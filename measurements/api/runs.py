"""Routes for contributors: upload a capture and follow it."""

from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.core.exceptions import ValidationError as Objection
from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ReadOnlyModelViewSet

from accounts.access import signed_in_user
from measurements.api.run_serializers import (
    FlipsSerializer,
    RunDetailSerializer,
    RunSerializer,
    UploadSerializer,
)
from measurements.engine.refusal import Refusal
from measurements.engine.setup_file import setup_from_mapping
from measurements.models import Run
from measurements.services import runs
from measurements.services.filing import Filing


class RunViewSet(ReadOnlyModelViewSet[Run]):
    """Your own runs. Editors see everyone's."""

    permission_classes = [IsAuthenticated]
    parser_classes = [MultiPartParser]
    filterset_fields = ["state", "protocol"]

    def get_queryset(self) -> QuerySet[Run]:
        return Run.objects.visible_to(self.request.user)

    def get_serializer_class(self) -> type[BaseSerializer[Run]]:
        return RunSerializer if self.action == "list" else RunDetailSerializer

    @extend_schema(request=UploadSerializer, responses={201: RunDetailSerializer})
    def create(self, request: Request) -> Response:
        """Upload a capture. Poll the address in `Location` until `state` is neither probing nor measuring."""
        upload = UploadSerializer(data=request.data, context={"request": request})
        upload.is_valid(raise_exception=True)
        data = upload.validated_data
        run = runs.upload_run(
            contributor=signed_in_user(request),
            video=data["video"],
            filing=Filing.from_fields(data),
            setup_file=data.get("setup"),
        )
        location = reverse("api-run-detail", [run.pk], request=request)
        return Response(
            self.get_serializer(run).data, status.HTTP_201_CREATED, headers={"Location": location}
        )

    @extend_schema(request=OpenApiTypes.OBJECT)
    @action(detail=True, methods=["put"], parser_classes=[JSONParser], url_path="setup")
    def put_setup(self, request: Request, pk: str) -> Response:
        """Measure the capture with this setup. Its `capture_fps` answers a run that needs a rate."""
        run = self.get_object()
        runs.set_setup(run=run, setup=setup_from_mapping(request.data))
        return Response(self.get_serializer(run).data)

    @extend_schema(request=FlipsSerializer)
    @action(detail=True, methods=["put"], parser_classes=[JSONParser])
    def flips(self, request: Request, pk: str) -> Response:
        """For the case `changing`: say in which trials the direction flipped. Only those count."""
        run = self.get_object()
        flips = FlipsSerializer(data=request.data)
        flips.is_valid(raise_exception=True)
        runs.confirm_flips(run=run, numbers=flips.validated_data["trials"])
        return Response(self.get_serializer(run).data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal):
            exc = ValidationError({"setup": [exc.message]})
        elif isinstance(exc, Objection):
            by_field: dict[str, Any] = exc.message_dict if hasattr(exc, "error_dict") else {}
            exc = ValidationError(by_field if by_field and NON_FIELD_ERRORS not in by_field else exc.messages)
        return super().handle_exception(exc)
