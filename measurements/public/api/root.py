from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from measurements.public.row_builder import SiteUrls

LISTS = ("game", "configuration", "publication", "figure", "trial", "finding", "issue", "change", "loop")


class Root(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="root",
        tags=["root"],
        responses={200: {"type": "object", "additionalProperties": {"type": "string"}}},
    )
    def get(self, request: Request) -> Response:
        """The address of each public list, and of the schema and the docs that describe every route."""
        site = SiteUrls(request)
        routes = {f"{name}s": f"api-{name}-list" for name in LISTS} | {
            "motion": "api-motion-list",
            "schema": "api-schema",
            "docs": "api-docs",
        }
        return Response({name: site.url(route) for name, route in routes.items()})
