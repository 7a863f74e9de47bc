"""Figures on other sites: the custom elements' script and markup, the iframe, and oEmbed."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.decorators import csp_replace
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.views.decorators.clickjacking import xframe_options_exempt

from measurements.charts.words import FIGURES, UNLIKE_COUNTS, are_unlike, set_up
from measurements.models import Issue
from measurements.public.embeds import WIDTH, Embed, iframe
from measurements.public.lookup import Lookup, Missing, Subject
from measurements.public.references import BadReference, Reference
from measurements.public.row_builder import SiteUrls
from measurements.public.views.shared import keep_secret, public_view
from publishing.imprints import get_imprint
from publishing.licences import CC_BY

TEXT = "text/plain; charset=utf-8"
OEMBED_CACHE_SECONDS = 24 * 3600


@public_view
def script(request: HttpRequest) -> HttpResponse:
    """Other sites hold this address, so it cannot be a static file's, which may change with its content."""
    source = Path(str(finders.find("measurements/public/embed.js"))).read_bytes()
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@public_view
def fragment(request: HttpRequest) -> HttpResponseBase:
    markup, status = _markup(request)
    return _guarded(
        request, HttpResponse(markup, status=status, content_type=None if status == 200 else TEXT)
    )


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@public_view
def framed(request: HttpRequest) -> HttpResponseBase:
    markup, status = _markup(request)
    page = render_to_string("measurements/public/embeds/frame.html", {"markup": markup})
    return _guarded(request, HttpResponse(page, status=status))


@public_view
def oembed(request: HttpRequest) -> HttpResponse:
    if request.GET.get("format", "json") != "json":
        return HttpResponse("Only format=json is offered.", content_type=TEXT, status=501)
    site = SiteUrls(request)
    try:
        embed = _embed_at(site, request.GET.get("url", ""))
        subjects = Lookup().subjects(embed.references)
        width, height = _at_most(request, "maxwidth", WIDTH), _at_most(request, "maxheight", embed.height)
    except (BadReference, Missing) as error:
        return HttpResponse(str(error), content_type=TEXT, status=404 if isinstance(error, Missing) else 400)
    title = f"Jump measurements of {' and '.join(dict.fromkeys(subject.game for subject in subjects))}"
    return JsonResponse(
        {
            "version": "1.0",
            "type": "rich",
            "title": title,
            "provider_name": get_imprint("measurements").name,
            "provider_url": site.url("home"),
            "cache_age": OEMBED_CACHE_SECONDS,
            "html": iframe(site, embed, title, width, height),
            "width": width,
            "height": height,
        }
    )


def _markup(request: HttpRequest) -> tuple[str, int]:
    """Safe markup, or else the plain text of a refusal."""
    try:
        embed = Embed.asked_by(request.GET)
        subjects = _lookup(embed.preview).subjects(embed.references)
    except (BadReference, Missing) as error:
        return str(error), 404 if isinstance(error, Missing) else 400
    rows = [_row(embed, subject) for subject in subjects]
    context = {
        "rows": rows,
        "headings": next((row["cells"] for row in rows if row["cells"]), []),
        "unlike_counts": _has_unlike_counts(rows) and UNLIKE_COUNTS,
        "origin": SiteUrls(request).origin,
        "imprint": get_imprint("measurements").name,
        "licence": CC_BY,
    }
    return render_to_string(f"measurements/public/embeds/{embed.layout}.html", context), 200


def _has_unlike_counts(rows: list[dict[str, Any]]) -> bool:
    columns = zip(*(row["cells"] for row in rows if row["cells"]), strict=True)
    return any(are_unlike([getattr(cell, "counted", None) for cell in column]) for column in columns)


def _row(embed: Embed, subject: Subject) -> dict[str, Any]:
    if not (subject.snapshot and subject.pool):
        return {"subject": subject, "cells": []}
    return {
        "subject": subject,
        "cells": embed.cells(subject.pool),
        "set_up": set_up(subject.snapshot, subject.pool),
    }


def _lookup(token: str) -> Lookup:
    """A token that is out of date is ignored, so that a page which went out with it keeps working."""
    is_token = re.fullmatch(r"[\w-]+", token, re.ASCII)
    return Lookup(Issue.objects.coming().filter(preview_token=token).first() if is_token else None)


def _guarded(request: HttpRequest, response: HttpResponse) -> HttpResponseBase:
    response["X-Robots-Tag"] = "noindex"
    return keep_secret(response) if request.GET.get("preview") else response


def _embed_at(site: SiteUrls, url: str) -> Embed:
    """What stands for the page at `url`. It is only ever read as text, and never fetched."""
    if not url:
        raise BadReference("Give the address of a measurement, a comparison or an embed in `url`.")
    nothing = Missing("There is no measurement, comparison or embed of this site at that address.")
    try:
        address = urlsplit(url)
        route = resolve(f"{address.path.rstrip('/')}/")
    except (ValueError, Resolver404):
        raise nothing from None
    if address.netloc.lower() != urlsplit(site.origin).netloc.lower():
        raise nothing
    query = QueryDict(address.query, mutable=True)
    if route.url_name in ("configuration", "publication"):
        query["of"] = str(Reference(route.kwargs["pk"], route.kwargs.get("number")))
    elif route.url_name == "compare":
        query["layout"] = "table"
    elif route.url_name != "embed":
        raise nothing
    if address.fragment in FIGURES:
        query["figures"] = address.fragment
    return replace(Embed.asked_by(query), preview="")


def _at_most(request: HttpRequest, name: str, natural: int) -> int:
    if not (limit := request.GET.get(name)):
        return natural
    if not re.fullmatch(r"[1-9][0-9]{0,8}", limit):
        raise BadReference(f"`{name}` is a whole number of pixels.")
    return min(natural, int(limit))
