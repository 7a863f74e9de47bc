"""Figures and charts on other sites: the custom elements' script and markup, the iframe, and oEmbed."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from measurements.charts.catalogue import is_chart_name
from measurements.charts.words import FIGURES
from measurements.models import Issue
from measurements.public.chart_files import Style
from measurements.public.charting import Charted
from measurements.public.embed_markup import markup
from measurements.public.embeds import Embed, iframe
from measurements.public.lookup import Lookup, Missing
from measurements.public.playable import require_arcs
from measurements.public.references import BadReference, Reference
from measurements.public.row_builder import SiteUrls
from measurements.public.views.shared import keep_secret, public_view
from publishing import oembed as protocol
from publishing.responses import static_file

FONTS = {400: "Regular", 700: "Bold"}
FONT_SECONDS = 30 * 24 * 3600
COMPARISONS = ("compare", "compare-chart", "compare-file")
MEASUREMENTS = tuple(
    f"{page}{part}" for page in ("configuration", "publication") for part in ("", "-chart", "-file", "-play")
)


@public_view
def script(request: HttpRequest) -> HttpResponse:
    return static_file("measurements/public/embed.js")


@require_safe
@cache_control(public=True, max_age=FONT_SECONDS)
def font(request: HttpRequest, weight: int) -> HttpResponse:
    """A font on another site needs CORS, which whatever serves the static files may not give."""
    if weight not in FONTS:
        raise Http404
    return static_file(f"fonts/SourceSans3-{FONTS[weight]}.woff2", "font/woff2")


@public_view
def fragment(request: HttpRequest) -> HttpResponseBase:
    shown, status = _markup(request, is_framed=False)
    return _guarded(request, HttpResponse(shown) if status == 200 else protocol.refusal(shown, status))


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@public_view
def framed(request: HttpRequest) -> HttpResponseBase:
    shown, status = _markup(request, is_framed=True)
    page = render_to_string("measurements/public/embeds/frame.html", {"markup": shown})
    return _guarded(request, HttpResponse(page, status=status))


@public_view
def oembed(request: HttpRequest) -> HttpResponseBase:
    site = SiteUrls(request)
    try:
        embed = _embed_at(site, request.GET.get("url", ""))
        charted = _charted(request, embed)
        title = embed.title(charted)
    except (BadReference, Missing) as error:
        return protocol.refusal(str(error), 404 if isinstance(error, Missing) else 400)
    offer = protocol.Offer(
        title,
        charted.imprint,
        site.url("home"),
        embed.width,
        height_at=lambda width: embed.height(charted, width),
        iframe=lambda width, height: iframe(site, embed, charted, title, width, height),
    )
    response = protocol.answer(request, offer)
    return keep_secret(response) if embed.preview else response


def _markup(request: HttpRequest, *, is_framed: bool) -> tuple[str, int]:
    """Safe markup, or else the plain text of a refusal."""
    try:
        embed, size = Embed.asked_by(request.GET), Style.asked_by(request.GET).size
        return markup(embed, _charted(request, embed), "" if is_framed else size), 200
    except (BadReference, Missing) as error:
        return str(error), 404 if isinstance(error, Missing) else 400


def _charted(request: HttpRequest, embed: Embed) -> Charted:
    charted = Charted.of(request, _lookup(embed.preview), embed.references)
    if embed.layout == "play":
        require_arcs(charted)
    return charted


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
        raise BadReference("Give the address of a measurement, a comparison, a chart or an embed in `url`.")
    nothing = Missing("There is no measurement, comparison, chart or embed of this site at that address.")
    try:
        address = urlsplit(url)
        is_file = "." in address.path.rpartition("/")[2]
        route = resolve(address.path if is_file else f"{address.path.rstrip('/')}/")
    except (ValueError, Resolver404):
        raise nothing from None
    page = (route.url_name or "").removeprefix("preview-")
    if address.netloc.lower() != urlsplit(site.origin).netloc.lower():
        raise nothing
    query = QueryDict(address.query, mutable=True)
    if page in MEASUREMENTS:
        query["of"] = str(Reference(route.kwargs["pk"], route.kwargs.get("number"), query.get("variant", "")))
    elif page in COMPARISONS:
        query["layout"] = "table"
    elif page != "embed":
        raise nothing
    if "name" in route.kwargs:
        if not is_chart_name(route.kwargs["name"]):
            raise nothing
        query["layout"], query["chart"] = "chart", route.kwargs["name"]
    elif page.endswith("-play"):
        query["layout"] = "play"
        query.setlist("of", [*query.getlist("of"), *query.getlist("with")])
    elif address.fragment in FIGURES:
        query["figures"] = address.fragment
    embed = Embed.asked_by(query)
    return replace(embed, preview=route.kwargs.get("token", embed.preview))
