"""The page on which the check is played, and the two requests that its game makes."""

import json
import math

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.throttling import UserRateThrottle

from accounts.access import signed_in_user
from accounts.models import User
from measurements.models import RigCheck
from measurements.rig_check.log import MAX_FRAMES, MAX_PRESSES
from measurements.services import rig_checks

LOGS_AN_HOUR = 20  # an attempt takes a minute at the very least
LISTED = 50


class LogRate(UserRateThrottle):
    scope, rate = "rig-check-logs", f"{LOGS_AN_HOUR}/hour"


@never_cache
@require_safe
def play(request: HttpRequest) -> HttpResponse:
    own = request.user.rig_checks.all() if isinstance(request.user, User) else RigCheck.objects.none()
    checks = own.brief().select_related("clip").order_by("-pk")
    return render(request, "measurements/workbench/rig_check/play.html", {"checks": checks[:LISTED]})


@login_required
@require_POST
def draw(request: HttpRequest) -> JsonResponse:
    rules, drawn = rig_checks.draw(signed_in_user(request))
    limits = {"frames": MAX_FRAMES, "presses": MAX_PRESSES}
    return JsonResponse({"rules": rules.for_the_game(), "draw": drawn, "limits": limits})


@login_required
@require_POST
def hand_in(request: HttpRequest) -> JsonResponse:
    """Answers with `next`, or with `error` and whether sending it again could help."""
    if not (rate := LogRate()).allow_request(request, None):  # type: ignore[arg-type]
        seconds = math.ceil(rate.wait() or 1)
        error = f"You can hand in {LOGS_AN_HOUR} checks in an hour. Wait {math.ceil(seconds / 60)} min."
        return JsonResponse({"error": error}, status=429, headers={"Retry-After": str(seconds)})
    try:
        match json.loads(request.body):
            case {"draw": str(drawn), "log": log}:
                check = rig_checks.hand_in(user=signed_in_user(request), drawn=drawn, log=log)
                return JsonResponse({"next": check.get_absolute_url()})
        error = "A log must come with the rules that were drawn for it."
    except (ValueError, RecursionError):
        error = "The game’s log is not JSON."
    except ValidationError as refusal:
        error = " ".join(refusal.messages)
    return JsonResponse({"error": error, "is_final": True}, status=400)
