"""What the routes behind sign-in share."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.core.exceptions import ValidationError as ServiceError
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import JSONParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.access import IsEditor


class SignedInView(APIView):
    permission_classes: Any = [IsAuthenticated]
    parser_classes: Any = [JSONParser]
    lookup_value_regex = "[0-9]{1,18}"

    def given(
        self, serializer: type[Serializer[Any]], data: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        fields = serializer(
            data=self.request.data if data is None else data, context={"request": self.request}
        )
        fields.is_valid(raise_exception=True)
        return dict(fields.validated_data)

    def handle_exception(self, exc: Exception) -> Response:
        """A service's ValidationError is answered like a faulty field."""
        if isinstance(exc, ServiceError):
            by_field: dict[str, Any] = exc.message_dict if hasattr(exc, "error_dict") else {}
            exc = ValidationError(by_field if by_field and NON_FIELD_ERRORS not in by_field else exc.messages)
        return super().handle_exception(exc)

    def finalize_response(self, request: Any, response: Any, *args: Any, **options: Any) -> Response:
        response.setdefault("Cache-Control", "no-store")
        return super().finalize_response(request, response, *args, **options)


class EditorsView(SignedInView):
    permission_classes = [IsEditor]
