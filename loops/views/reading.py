from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from loops.forms.ball import MakerForm
from loops.layout import Layout
from loops.links import link_filter
from loops.models import Page, Section
from loops.pages import Article, article, published_pages
from loops.views.finders import find_made, page_article, public
from publishing.addresses import absolute_url
from publishing.imprints import get_imprint


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    cards = _cards(request, published_pages().order_by("section", "published_on", "pk"))
    return render(request, "loops/index.html", {"cards": cards})


@require_safe
def section(request: HttpRequest, section_slug: str) -> HttpResponse:
    chosen = get_object_or_404(Section, slug=section_slug)
    cards = _cards(request, published_pages().filter(section=chosen))
    return render(request, "loops/section.html", {"section": chosen, "cards": cards})


@require_safe
@public
def page(request: HttpRequest, page_slug: str) -> HttpResponse:
    shown = page_article(request, page_slug)
    stored, edition = shown.page, shown.edition
    chapters = list(stored.chapters.all())
    layout = Layout(edition)
    is_live = link_filter(edition.work.url)
    cards = _cards(request, published_pages().filter(section=stored.section).exclude(pk=stored.pk))
    context = {
        "page": stored,
        "edition": edition,
        "frame_card": shown.frame_card,
        "lead": layout.lead(chapters),
        "chapters": layout.chapters(chapters, is_live),
        "sources": [(text, url if url and is_live(url) else "") for text, url in edition.sources],
        "cards": cards,
        "next_page": _next_page(stored, [card.page for card in cards]),
    }
    return render(request, "loops/page.html", context)


@require_safe
def make(request: HttpRequest) -> HttpResponse:
    form = MakerForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        edition = find_made(request)
        names = ["loop", "seam-check", *["arch"] * bool(form.ball.travel), "spacing-chart", "table"]
        context |= {"edition": edition, "figures": list(map(Layout(edition).figure, names))}
    return render(request, "loops/make.html", context, status=200 if form.is_valid() else 400)


def _cards(request: HttpRequest, pages: QuerySet[Page]) -> list[Article]:
    origin, imprint = absolute_url(request, ""), get_imprint("loops").name
    return [article(each, origin=origin, imprint=imprint) for each in pages]


def _next_page(current: Page, siblings: list[Page]) -> Page | None:
    if current.next_page and current.next_page.is_published:
        return current.next_page
    if not current.published_on:
        return None
    return next((p for p in siblings if (p.published_on, p.pk) > (current.published_on, current.pk)), None)
