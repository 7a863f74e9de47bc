from typing import Any

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle


class RateLimit(UserRateThrottle):
    """Requests a minute, counted by account or else by address. A limit of 0 is none."""

    def get_rate(self) -> None:
        """The rate depends on who asks, so `allow_request` sets it."""

    def allow_request(self, request: Request, view: Any) -> bool:
        limit = settings.API_ACCOUNT_RATE if request.user.is_authenticated else settings.API_ANONYMOUS_RATE
        if not limit:
            return True
        self.rate = f"{limit}/minute"
        self.num_requests, self.duration = self.parse_rate(self.rate)
        return super().allow_request(request, view)
