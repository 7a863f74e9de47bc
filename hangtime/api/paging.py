import re
from typing import Any

from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request

from publishing.addresses import absolute_url

BAD_CURSOR = "Use the `next` and `previous` addresses as they come, or leave the cursor out."


class Paging(CursorPagination):
    ordering = "pk"
    page_size_query_param = "page_size"
    max_page_size = 200

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        """A view whose records are large may set a smaller `page_size`."""
        self.page_size = getattr(view, "page_size", self.page_size)
        return super().paginate_queryset(queryset, request, view)

    def get_page_size(self, request: Request) -> int | None:
        size = request.query_params.get("page_size")
        if size and not re.fullmatch(r"[1-9][0-9]{0,8}", size):
            raise ValidationError({"page_size": [f"Give a whole number from 1 to {self.max_page_size}."]})
        return super().get_page_size(request)

    def decode_cursor(self, request: Request) -> Cursor | None:
        self.base_url = absolute_url(request, request.get_full_path())
        try:
            cursor = super().decode_cursor(request)
        except NotFound as error:
            raise ValidationError({"cursor": [BAD_CURSOR]}) from error
        # Only a cursor that runs back from the end of a list has no position.
        position = cursor and (cursor.position or ("0" if cursor.reverse else ""))
        if cursor and not re.fullmatch(r"[0-9]{1,18}", str(position)):
            raise ValidationError({"cursor": [BAD_CURSOR]})
        return cursor
