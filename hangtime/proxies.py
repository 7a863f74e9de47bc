"""Cope with a request that has come through fewer proxies than HANGTIME_PROXIES says."""

import functools
import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from hangtime.operations.outages import Handler

logger = logging.getLogger(__name__)


def complete_forwarded_for(get_response: Handler) -> Handler:
    """The farthest address then counts as the visitor's. Without this, allauth fails to sign anyone in."""

    def complete(request: HttpRequest) -> HttpResponseBase:
        addresses = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if addresses[0] and (missing := settings.PROXY_COUNT - len(addresses)) > 0:
            _warn_once(len(addresses))
            request.META["HTTP_X_FORWARDED_FOR"] = ",".join(addresses[:1] * missing + addresses)
            vars(request).pop("headers", None)  # Django's copy
        return get_response(request)

    return complete


@functools.cache
def _warn_once(count: int) -> None:
    logger.warning(
        "HANGTIME_PROXIES is %s, but a request's X-Forwarded-For lists only %s. If a proxy is dropping the "
        "header, all visitors share one address's limits. With Caddy, set HANGTIME_TRUSTED_PROXIES.",
        settings.PROXY_COUNT,
        count,
    )
