"""The pages that explain the figures."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from measurements.charts.diagrams.listing import DIAGRAMS
from measurements.charts.templatetags.drawn import chart
from measurements.charts.words import CAUSES
from measurements.models import RigCheck
from measurements.public.views.shared import public_view


@public_view
def method(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "How we measure a jump",
        "description": "We film the screen and the jump button together in slow motion. Then we count the "
        "frames, which are the separate pictures that the game draws.",
        "diagrams": _diagrams(),
        "causes": CAUSES,
        "tally": RigCheck.objects.tally(),
    }
    return render(request, "measurements/public/method.html", context)


@cache
def _diagrams() -> dict[str, SafeString]:
    return {name: chart(diagram) for name, diagram in DIAGRAMS.items()}
