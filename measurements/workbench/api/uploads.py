"""tus 1.0, with its creation, termination and expiration extensions."""

import contextlib
import re
from base64 import b64decode
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError as ServiceError
from django.http import HttpRequest, HttpResponseBase, UnreadablePostError
from django.shortcuts import get_object_or_404
from django.utils.http import http_date
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import signed_in_user
from accounts.api.base import SignedInView
from measurements.engine.video.limits import MAX_BYTES
from measurements.models import Upload
from measurements.services import uploads
from measurements.services.details import finds_marks_unasked
from measurements.workbench.api.fields import optional_text
from measurements.workbench.api.run_serializers import NewRunSerializer

VERSION = "1.0.0"
PIECES = "application/offset+octet-stream"


class Problem(APIException):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status_code = status


class MetadataSerializer(NewRunSerializer):
    filename = optional_text(1000)
    fingerprint = optional_text(100)
    sha256 = s.RegexField(r"^[0-9a-fA-F]{64}\Z", required=False)


class UploadStateSerializer(s.ModelSerializer[Upload]):
    offset = s.IntegerField()

    class Meta:
        model = Upload
        fields = ["id", "file_name", "length", "offset", "run", "recognised"]


def header(name: str, meaning: str) -> OpenApiParameter:
    return OpenApiParameter(name, str, OpenApiParameter.HEADER, required=True, description=meaning)


TUS = header("Tus-Resumable", VERSION)


class TusView(SignedInView):
    def dispatch(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponseBase:
        method = request.headers.get("X-HTTP-Method-Override", "").upper()
        if request.method == "POST" and method in ("HEAD", "PATCH", "DELETE"):
            request.method = method
        return super().dispatch(request, *args, **options)

    def check_permissions(self, request: Request) -> None:
        if request.method == "OPTIONS":
            return
        super().check_permissions(request)
        if request.method != "GET" and request.headers.get("Tus-Resumable") != VERSION:
            raise Problem(412, f"Send the header “Tus-Resumable: {VERSION}”.")

    def options(self, request: HttpRequest, *args: Any, **options: Any) -> Response:
        offered = {"Tus-Extension": "creation,termination,expiration", "Tus-Max-Size": str(MAX_BYTES)}
        return Response(status=204, headers=offered)

    def finalize_response(self, request: Any, response: Any, *args: Any, **options: Any) -> Response:
        response["Tus-Resumable"] = response["Tus-Version"] = VERSION
        return super().finalize_response(request, response, *args, **options)


class UploadsView(TusView):
    @extend_schema(
        request=None,
        responses={201: UploadStateSerializer},
        parameters=[
            TUS,
            header("Upload-Length", "The file's size in bytes."),
            header(
                "Upload-Metadata",
                "The fields of POST /runs/ but `video`, each in base64, with `filename`. With `sha256`, a "
                "file that is already your run needs no bytes. With the `fingerprint` and length of an "
                "unfinished upload of yours, you get that one: ask for its offset.",
            ),
        ],
    )
    def post(self, request: Request) -> Response:
        """Begin a resumable upload, by tus 1.0."""
        length, metadata = _count(request, "Upload-Length"), _metadata(request)
        setup = metadata.pop("setup", None)
        try:
            fields = self.given(MetadataSerializer, {key: text.decode() for key, text in metadata.items()})
            fields.setdefault("find_marks", finds_marks_unasked(fields, has_setup=setup is not None))
            upload = uploads.begin(
                contributor=signed_in_user(request),
                length=length,
                file_name=fields.pop("filename", ""),
                fingerprint=fields.pop("fingerprint", ""),
                sha256=fields.pop("sha256", "").lower(),
                setup=setup,
                fields=fields,
                metadata=request.headers.get("Upload-Metadata", ""),
            )
        except UnicodeDecodeError as error:
            raise ValidationError("Upload-Metadata's values must be UTF-8.") from error
        except ServiceError as error:
            if "video" in getattr(error, "error_dict", {}):
                raise Problem(413, error.messages[0]) from error
            raise
        uploads.finish_if_whole(upload)
        location = {"Location": request.build_absolute_uri(upload.get_absolute_url())}
        return Response(UploadStateSerializer(upload).data, 201, headers=_progress(upload) | location)


class UploadView(TusView):
    throttle_classes = ()  # a client may choose small pieces

    @extend_schema(responses=UploadStateSerializer)
    def get(self, request: Request, pk: UUID) -> Response:
        """How far it has got. Once it is whole, `run` is the run that it became."""
        return Response(UploadStateSerializer(self._upload(pk)).data)

    @extend_schema(exclude=True)
    def head(self, request: Request, pk: UUID) -> Response:
        upload = self._upload(pk)
        uploads.finish_if_whole(upload)
        metadata = upload.details.get(uploads.METADATA)
        return Response(headers=_progress(upload) | ({"Upload-Metadata": metadata} if metadata else {}))

    @extend_schema(
        request={PIECES: OpenApiTypes.BINARY},
        responses={204: None},
        parameters=[TUS, header("Upload-Offset", "Where these bytes go. HEAD tells it.")],
    )
    def patch(self, request: Request, pk: UUID) -> Response:
        """Send the next bytes, with a Content-Length or chunked."""
        upload = self._upload(pk)
        if request.content_type.partition(";")[0] != PIECES:
            raise Problem(415, f"Send the bytes as {PIECES}.")
        offset = _count(request, "Upload-Offset")
        declared = _count(request, "Content-Length") if request.headers.get("Content-Length") else 0
        try:
            with contextlib.suppress(UnreadablePostError):  # the connection dropped
                uploads.receive(upload=upload, offset=offset, declared=declared, read=request._request.read)
        except uploads.TooLong as error:
            raise Problem(413, f"These bytes go past the upload's length of {upload.length}.") from error
        except uploads.WrongOffset as error:
            raise Problem(409, f"The upload is at offset {upload.offset}, not {offset}.") from error
        uploads.finish_if_whole(upload)
        return Response(status=204, headers=_progress(upload))

    @extend_schema(responses={204: None}, parameters=[TUS])
    def delete(self, request: Request, pk: UUID) -> Response:
        """Give it up. A run that it has become stays."""
        uploads.discard(self._upload(pk))
        return Response(status=204)

    def _upload(self, pk: UUID) -> Upload:
        return get_object_or_404(signed_in_user(self.request).uploads, pk=pk)


def _progress(upload: Upload) -> dict[str, str]:
    return {
        "Upload-Offset": str(upload.offset),
        "Upload-Length": str(upload.length),
        "Upload-Expires": http_date(uploads.expiry(upload).timestamp()),
    }


def _count(request: Request, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", value := request.headers.get(name, "")):
        raise ValidationError(f"The header {name} must be a number of bytes.")
    return int(value)


def _metadata(request: Request) -> dict[str, bytes]:
    pairs = (pair.strip().partition(" ") for pair in request.headers.get("Upload-Metadata", "").split(","))
    try:
        return {key: b64decode(value, validate=True) for key, _, value in pairs if key}
    except ValueError as error:
        raise ValidationError("Upload-Metadata must be pairs of a key and a value in base64.") from error
